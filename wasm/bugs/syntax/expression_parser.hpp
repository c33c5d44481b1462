#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bugs/syntax/tokens.hpp"
#include "bugs/syntax/tree.hpp"

namespace bayes::bugs {

/// A cursor over a text's tokens that reads expressions, with R's precedence.
class ExpressionParser {
 public:
  /// One level of nesting, for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(ExpressionParser& parser, int levels = 1);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { *depth_ -= levels_; }

   private:
    int* depth_;
    int levels_;
  };

  explicit ExpressionParser(std::string_view source) : tokens_(tokenise(source)) {}

  const Token& peek(std::size_t ahead = 0) const;
  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text, std::string fix = "");
  [[noreturn]] void unexpected(std::string_view wanted, std::string fix = "") const;

  Expression expression();
  /// A number, a variable, a call or an expression in brackets.
  Expression primary();
  /// Arguments up to `closer`, which may be omitted if `optional`.
  std::vector<Expression> list(std::string_view closer, bool optional);
  /// The text from `first` to the last token taken.
  std::string_view text_since(const Token& first) const;

  void open_loop(std::string_view counter) { counters_.push_back(counter); }
  void close_loop() { counters_.pop_back(); }
  const std::vector<std::string_view>& names() const { return names_; }

 private:
  Expression binary(int weakest);
  Expression prefixed();
  Expression terms(const Token& first, Expression head);
  Expression named();
  Expression call(const Token& first, std::string_view name, Expression left, Expression right);
  Expression finish(const Token& first, Expression expression) const;
  int symbol_of(std::string_view name);

  std::vector<Token> tokens_;
  std::size_t position_ = 0;
  int depth_ = 0;
  std::vector<std::string_view> counters_;
  std::vector<std::string_view> names_;
  std::map<std::string_view, int> symbols_;
};

}  // namespace bayes::bugs
