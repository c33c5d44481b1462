#include "bugs/syntax/parser.hpp"

#include <utility>

#include "bugs/syntax/expression_parser.hpp"

namespace bayes::bugs {
namespace {

using Kind = Expression::Kind;

class BlockParser {
 public:
  explicit BlockParser(ExpressionParser& input) : input_(&input) {}

  Block parse() && {
    braces();
    return std::move(block_);
  }

 private:
  void braces() {
    const ExpressionParser::Nesting nesting(*input_);
    const TextSpan opening = input_->peek().span;
    input_->expect("{");
    while (!input_->accept("}")) {
      if (input_->peek().kind == Token::Kind::end) {
        fail(opening, "This brace is never closed.", "Add a } where its block ends.");
      }
      if (!input_->accept(";")) {
        statement();
      }
    }
  }

  void statement() {
    const Token& first = input_->peek();
    if (first.text == "{") {
      braces();
    } else if (input_->accept("for")) {
      loop();
    } else if ((first.text == "if" || first.text == "while") && input_->peek(1).text == "(") {
      fail(first.span, "A model has no " + std::string(first.text) + " statement.",
           "Choose between values with ifelse(condition, a, b).");
    } else {
      relation();
    }
  }

  void loop() {
    const ExpressionParser::Nesting nesting(*input_);
    const char* form = "A loop reads: for (i in 1:N) { ... }";
    input_->expect("(", form);
    if (input_->peek().kind != Token::Kind::name) {
      input_->unexpected("the name of a counter", form);
    }
    const std::string_view counter = input_->take().text;
    input_->expect("in", form);
    block_.loops.push_back({counter, input_->expression(), open_.empty() ? -1 : open_.back()});
    input_->expect(")", form);
    open_.push_back(static_cast<int>(block_.loops.size()) - 1);
    input_->open_loop(counter);
    statement();
    input_->close_loop();
    open_.pop_back();
  }

  void relation() {
    const Token& first = input_->peek();
    if (first.kind != Token::Kind::name) {
      input_->unexpected("the name of a variable");
    }
    Relation result{.target = input_->primary(), .loops = open_};
    if (result.target.is(Kind::call) && result.target.arguments.size() == 1) {
      result.link = result.target;
      result.target = result.link->arguments.front();
    }
    if (!result.target.is(Kind::variable)) {
      fail(result.target.span, std::string(result.target.text) + " cannot be defined.",
           "The left of a relation is a variable, and not a loop's counter or a formula.");
    }
    result.stochastic = input_->accept("~");
    if (result.stochastic) {
      distribution(result);
    } else if (input_->accept("<-") || input_->accept("=")) {
      result.source = input_->expression();
    } else {
      input_->unexpected("~ or <- after " + std::string(result.target.text),
                         "Use ~ for a distribution and <- for a formula.");
    }
    result.text = input_->text_since(first);
    block_.relations.push_back(std::move(result));
  }

  void distribution(Relation& result) {
    if (result.link) {
      fail(result.link->span, "A link function cannot stand before ~.",
           "Give a new variable the distribution, and define this one from it with <-.");
    }
    if (input_->peek().kind != Token::Kind::name || input_->peek(1).text != "(") {
      input_->unexpected("a distribution, such as dnorm(0, 1),", "Use <- for a formula.");
    }
    result.source = input_->primary();
    const Token& mark = input_->peek();
    if ((mark.text == "T" || mark.text == "I" || mark.text == "C") && input_->peek(1).text == "(") {
      input_->take();
      input_->take();
      std::vector<Expression> ends = input_->list(")", true);
      if (ends.size() != 2) {
        fail(mark.span, std::string(mark.text) + " takes a lower and an upper bound.",
             "Leave out either but keep the comma: T(0, ).");
      }
      result.bounds = Bounds{mark.text != "T", std::move(ends[0]), std::move(ends[1])};
    }
  }

  ExpressionParser* input_;
  Block block_;
  std::vector<int> open_;
};

void parse_declarations(ExpressionParser& input, std::vector<Expression>& declarations) {
  do {
    declarations.push_back(input.primary());
    if (!declarations.back().is(Kind::variable)) {
      fail(declarations.back().span, "var declares variables and their sizes.",
           "For example: var x[N], y[N, 2];");
    }
  } while (input.accept(","));
  input.accept(";");
}

}  // namespace

SyntaxTree parse_model(std::string_view text) {
  SyntaxTree tree{.source = std::make_unique<const std::string>(text)};
  ExpressionParser input(*tree.source);
  while (input.accept("var")) {
    parse_declarations(input, tree.declarations);
  }
  if (input.accept("data")) {
    tree.data = BlockParser(input).parse();
  }
  input.expect("model", "A model reads: model { ... }");
  input.accept(";");
  tree.model = BlockParser(input).parse();
  if (input.peek().kind != Token::Kind::end) {
    input.unexpected("nothing after the model's closing brace",
                     "Look for a } too many. Data and initial values are given apart.");
  }
  tree.names = input.names();
  return tree;
}

}  // namespace bayes::bugs
