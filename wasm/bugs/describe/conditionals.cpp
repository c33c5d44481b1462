// Full conditionals in the model's own terms, from the syntax tree. They are for reading: the
// draws come from plan/conjugacy.cpp.

#include <algorithm>
#include <map>
#include <optional>

#include "bugs/describe/plan_steps.hpp"

namespace bayes::bugs {
namespace {

using Kind = Expression::Kind;
using Text = std::string;

Text bracketed(const Text& text) {
  int depth = 0;
  for (const char c : text) {
    depth += c == '(' || c == '[' ? 1 : 0;
    depth -= c == ')' || c == ']' ? 1 : 0;
    if (depth == 0 && (c == '+' || c == '-' || c == '/' || c == '\xE2')) {
      return "(" + text + ")";
    }
  }
  return text;
}

Text times(const Text& a, const Text& b) {
  if (a == "1" || b == "1") {
    return a == "1" ? b : a;
  }
  return a == "0" || b == "0" ? "0" : bracketed(a) + "·" + bracketed(b);
}

Text minus(const Text& a, const Text& b) { return b == "0" ? a : a + " − " + bracketed(b); }

Text plus(const Text& a, const Text& b) {
  if (a == "0" || b == "0") {
    return a == "0" ? b : a;
  }
  return a + " + " + b;
}

/// An expression as slope · variable + offset.
struct Line {
  Text slope = "1";
  Text offset = "0";
  /// Where the variable appears.
  const Expression* use = nullptr;
};

/// Reads the children of one variable.
class Writer {
 public:
  Writer(const Block& block, const Relation& prior, Method method)
      : block_(&block), prior_(&prior), method_(method) {}

  Text write() {
    std::optional<std::array<Text, 2>> sums = from_prior();
    Text children;
    for (const Relation& child : block_->relations) {
      if (!child.stochastic || !involves(child.source, 0)) {
        continue;
      }
      children += " × p(" + Text(child.target.text) + " | " + Text(prior_->target.name) + ", rest)";
      const auto parts = sums && &child != prior_ ? from_child(child) : std::nullopt;
      sums = sums && parts ? std::optional(std::array{plus((*sums)[0], (*parts)[0]),
                                                      plus((*sums)[1], (*parts)[1])})
                           : std::nullopt;
    }
    const Text left = Text(prior_->target.text) + " | rest ";
    return sums ? left + "~ " + law((*sums)[0], (*sums)[1])
                : left + "∝ " + Text(prior_->source.text) + children;
  }

 private:
  static Text argument(const Relation& relation, int index) {
    return Text(relation.source.arguments[index].text);
  }

  /// The one formula behind a variable, if there is such.
  const Relation* formula_of(const Expression& variable) const {
    const auto defines = [&](const Relation& r) { return r.target.name == variable.name; };
    const auto found = std::ranges::find_if(block_->relations, defines);
    const bool one =
        variable.is(Kind::variable) && std::ranges::count_if(block_->relations, defines) == 1;
    return one && !found->stochastic && !found->link ? &*found : nullptr;
  }

  bool involves(const Expression& expression, int depth) {
    bool found = false;
    visit_parts(expression, [&](const Expression& part) {
      found = found || (part.is(Kind::variable) && follows_from_it(part.name, depth));
    });
    return found;
  }

  bool follows_from_it(std::string_view name, int depth) {
    const auto [entry, added] = follows_.try_emplace(name, name == prior_->target.name);
    for (const Relation& relation : block_->relations) {
      if (added && depth < deepest && !entry->second && !relation.stochastic &&
          relation.target.name == name) {
        entry->second = involves(relation.source, depth + 1);
      }
    }
    return entry->second;
  }

  std::optional<Line> line(const Expression& expression, int depth = 0) {
    if (expression.is(Kind::variable) && expression.name == prior_->target.name) {
      return Line{.use = &expression};
    }
    if (const Relation* formula = formula_of(expression); formula != nullptr && depth < deepest) {
      const bool same_indices = formula->target.text == expression.text;
      return same_indices ? line(formula->source, depth + 1) : std::nullopt;
    }
    const auto& parts = expression.arguments;
    const auto varies = [this](const Expression& part) { return involves(part, 0); };
    if (!(expression.calls("+") || expression.calls("*")) ||
        std::ranges::count_if(parts, varies) != 1) {
      return std::nullopt;
    }
    std::optional<Line> result = line(*std::ranges::find_if(parts, varies), depth + 1);
    for (const Expression& part : parts) {
      if (!result || varies(part)) {
        continue;
      }
      const Text text(part.text);
      *result = expression.calls("+")
                    ? Line{result->slope, plus(result->offset, text), result->use}
                    : Line{times(result->slope, text), times(result->offset, text), result->use};
    }
    return result;
  }

  /// A child's term, summed over the loops that the variable's indices do not pin down.
  Text summed(const Relation& child, const Expression& use, const Text& term) const {
    Text over;
    Text conditions;
    for (int level = 0; level < length(child.loops); ++level) {
      const auto pins = [level](const Expression& index) {
        return index.is(Kind::counter) && index.symbol == level;
      };
      if (std::ranges::none_of(use.arguments, pins)) {
        over += (over.empty() ? "" : ", ") + Text(block_->loops[child.loops[level]].counter);
      }
    }
    for (int d = 0; d < length(use.arguments) && d < length(prior_->target.arguments); ++d) {
      const Expression& own = prior_->target.arguments[d];
      if (use.arguments[d].text != own.text && !own.is(Kind::omitted) && !own.calls(":") &&
          !use.arguments[d].is(Kind::omitted)) {
        conditions +=
            (conditions.empty() ? "" : ", ") + Text(use.arguments[d].text) + " = " + Text(own.text);
      }
    }
    const Text range = over + (over.empty() || conditions.empty() ? "" : ": ") + conditions;
    return range.empty() || term == "0" ? term : "Σ{" + range + "} " + bracketed(term);
  }

  std::optional<std::array<Text, 2>> from_prior() const {
    const std::string_view name = prior_->source.name;
    if (prior_->bounds) {
      return std::nullopt;
    }
    if (name == "dgamma" || name == "dbeta" || name == "dwish") {
      return {{argument(*prior_, 0), argument(*prior_, 1)}};
    }
    if (name == "dnorm") {
      return {{argument(*prior_, 1), times(argument(*prior_, 1), argument(*prior_, 0))}};
    }
    if (name == "dexp" || name == "ddirch" || name == "ddirich") {
      return name == "dexp" ? std::array<Text, 2>{"1", argument(*prior_, 0)}
                            : std::array<Text, 2>{argument(*prior_, 0), "0"};
    }
    if (method_ == Method::conjugate_beta && name == "dunif" &&
        argument(*prior_, 0) + argument(*prior_, 1) == "01") {
      return {{"1", "1"}};
    }
    return std::nullopt;
  }

  std::optional<std::array<Text, 2>> from_child(const Relation& child) {
    const auto& arguments = child.source.arguments;
    const auto varies = [this](const Expression& part) { return involves(part, 0); };
    const auto where = std::ranges::find_if(arguments, varies);
    const std::optional<Line> at = where == arguments.end() ? std::nullopt : line(*where);
    if (!at || std::ranges::count_if(arguments, varies) != 1 || child.bounds) {
      return std::nullopt;
    }
    const Text role = Text(child.source.name) + std::to_string(where - arguments.begin() + 1);
    const Text other = argument(child, where == arguments.begin() ? length(arguments) - 1 : 0);
    const auto parts = terms(role, Text(child.target.text), other, *at);
    return parts ? std::optional(std::array{summed(child, *at->use, (*parts)[0]),
                                            summed(child, *at->use, (*parts)[1])})
                 : std::nullopt;
  }

  /// What a child y adds to the two parameters. `role` is its distribution and the variable's
  /// place.
  static std::optional<std::array<Text, 2>> terms(const Text& role, const Text& y,
                                                  const Text& other, const Line& at) {
    const Text slope_squared = at.slope == "1" ? "1" : bracketed(at.slope) + "²";
    const Text residual = "(" + minus(y, other) + ")";
    const std::map<Text, std::array<Text, 2>> known{
        {"dnorm1",
         {times(other, slope_squared), times(times(other, at.slope), minus(y, at.offset))}},
        {"dnorm2", {"½", times("½", times(at.slope, residual + "²"))}},
        {"dpois1", {y, at.slope}},
        {"dexp1", {"1", times(at.slope, y)}},
        {"dgamma2", {other, times(at.slope, y)}},
        {"dweib2", {"1", times(at.slope, y + "^" + bracketed(other))}},
        {"dbern1", {times(at.slope, y), times(at.slope, minus("1", y))}},
        {"dbin1", {times(at.slope, y), times(at.slope, minus(other, y))}},
        {"dnegbin1", {other, y}},
        {"dcat1", {"indicators of " + y, "0"}},
        {"dmulti1", {y, "0"}},
        {"dmnorm2", {residual + residual + "ᵀ", "1"}},
    };
    const auto found = known.find(role);
    return found == known.end() ? std::nullopt : std::optional(found->second);
  }

  Text law(const Text& first, const Text& second) const {
    switch (method_) {
      case Method::conjugate_gamma:
        return "Gamma(shape " + first + ", rate " + second + ")";
      case Method::conjugate_beta:
        return "Beta(" + first + ", " + second + ")";
      case Method::conjugate_dirichlet:
        return "Dirichlet(" + first + ")";
      case Method::conjugate_wishart:
        return "Wishart(R " + first + ", degrees of freedom " + second + ")";
      default:
        return "Normal(mean " + bracketed(second) + " / P, precision P = " + first + ")";
    }
  }

  static constexpr int deepest = 20;

  const Block* block_;
  const Relation* prior_;
  Method method_;
  std::map<std::string_view, bool> follows_;
};

}  // namespace

std::string conditional_of(const SyntaxTree& tree, const Relation& relation, Method method) {
  return Writer(tree.model, relation, method).write();
}

}  // namespace bayes::bugs
