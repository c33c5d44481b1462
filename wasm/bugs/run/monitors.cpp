#include "bugs/run/monitors.hpp"

#include <algorithm>
#include <set>

#include "bugs/graph/substitution.hpp"
#include "bugs/language/names.hpp"
#include "bugs/lookup.hpp"
#include "bugs/run/observations.hpp"
#include "bugs/syntax/expression_parser.hpp"

namespace bayes::bugs {
namespace {

using Kind = Expression::Kind;

constexpr int most_fitted = 12;
constexpr int most_derived = 100;
constexpr int most_parameters = 2000;

Expression parse_monitor(const std::string& monitor) {
  try {
    ExpressionParser input(monitor);
    Expression parsed = input.primary();
    if (parsed.is(Kind::variable) && input.peek().kind == Token::Kind::end) {
      return parsed;
    }
  } catch (const ModelError&) {
    return {};
  }
  return {};
}

/// Whether an element lies within a monitor's indices.
bool covers(const Expression& monitor, const Array& array, int offset) {
  for (int d = 0; d < length(monitor.arguments); offset /= array.dims[d++]) {
    const Expression& index = monitor.arguments[d];
    const bool range = index.calls(":");
    const int position = offset % array.dims[d] + 1;
    if (!index.is(Kind::omitted) && (position < (range ? index.arguments[0] : index).number ||
                                     position > (range ? index.arguments[1] : index).number)) {
      return false;
    }
  }
  return true;
}

class Chooser {
 public:
  explicit Chooser(const CompiledModel& compiled) : compiled_(&compiled) {}

  void add_defaults() {
    const std::vector<bool> chosen = default_monitors(compiled_->model);
    std::set<int> listed;
    for (const Relation& relation : compiled_->tree.model.relations) {
      const int symbol = relation.target.symbol;
      const Array& array = compiled_->model.arrays[symbol];
      const bool wanted = chosen[symbol] && listed.insert(symbol).second;
      for (int offset = 0; wanted && offset < array.size(); ++offset) {
        if (!array.values[offset].constant()) {
          add(array.element_name(offset), array.values[offset]);
        }
      }
    }
    require(!columns.names.empty(), "The model has no unknowns, so there is nothing to draw.");
  }

  void add_monitor(const std::string& monitor) {
    const Expression parsed = parse_monitor(monitor);
    const Array* array = look_up(compiled_->model.arrays, parsed.name, &Array::name);
    if (array == nullptr || !array->exists()) {
      if (monitor == "deviance") {
        add(monitor, deviance(*compiled_));
        return;
      }
      fail({}, "The model has no variable " + monitor + " to monitor.",
           suggest(monitor, compiled_->tree.names));
    }
    bool found = false;
    const bool fits = parsed.arguments.empty() || parsed.arguments.size() == array->dims.size();
    for (int offset = 0; fits && offset < array->size(); ++offset) {
      if (covers(parsed, *array, offset) && !is_missing(array->at(offset))) {
        add(array->element_name(offset), array->at(offset));
        found = true;
      }
    }
    if (!found) {
      fail({}, "The monitor " + monitor + " names no element that the model defines.",
           array->size() > 0 ? "The last element is " + array->element_name(array->size() - 1) + "."
                             : "");
    }
  }

  Columns columns;

 private:
  void add(const std::string& name, const Expr& formula) {
    if (seen_.insert(name).second) {
      columns.names.push_back(name);
      columns.formulas.push_back(formula);
    }
  }

  const CompiledModel* compiled_;
  std::set<std::string> seen_;
};

/// By array. What an observation's distribution reads is most likely a fitted value for each row.
std::vector<int> most_elements_unless_parameter(const Model& model) {
  std::vector<int> most(model.arrays.size(), most_derived);
  for (const Array& array : model.arrays) {
    for (const Relation* relation : array.relations) {
      visit_parts(relation->source, [&](const Expression& part) {
        if (!array.data.empty() && part.is(Kind::variable)) {
          most[part.symbol] = most_fitted;
        }
      });
    }
  }
  return most;
}

/// Draws of the unknowns outside the chain that the formulas need.
Definitions forward_draws(const CompiledModel& compiled, ExprSpan formulas) {
  const Posterior& posterior = compiled.posterior;
  Definitions draws;
  for (Exprs pending(formulas.begin(), formulas.end()); !pending.empty();) {
    for (const int variable : variables_in(std::exchange(pending, {}))) {
      const RandomNode& node = *posterior.node_of[variable];
      const bool sampled = posterior.fates[node.index] == Fate::sampled;
      if (!sampled && draws.of(*compiled.model.graph->variable(variable).node).empty()) {
        const Exprs drawn = node.draw(*compiled.model.graph, posterior.bounds[variable]);
        define_variables(node, drawn, draws);
        pending.insert(pending.end(), drawn.begin(), drawn.end());
      }
    }
  }
  return draws;
}

}  // namespace

std::vector<bool> default_monitors(const Model& model) {
  const std::vector<int> most = most_elements_unless_parameter(model);
  std::vector<bool> chosen;
  std::vector<bool> unknown;
  for (const Array& array : model.arrays) {
    const auto varying = std::ranges::count_if(array.values, [](auto x) { return !x.constant(); });
    const bool random = std::ranges::any_of(array.relations, &Relation::stochastic);
    const bool parameter =
        random && array.data.empty() &&
        std::ranges::none_of(array.values, [](auto x) { return !x.constant() && x.range().whole; });
    chosen.push_back(varying > 0 && varying <= (parameter ? most_parameters : most[chosen.size()]));
    unknown.push_back(varying > 0 && random);
  }
  return std::ranges::count(chosen, true) > 0 ? chosen : unknown;
}

Columns monitored_columns(const CompiledModel& compiled,
                          const std::optional<std::vector<std::string>>& monitors) {
  Chooser chooser(compiled);
  if (monitors && !monitors->empty()) {
    std::ranges::for_each(*monitors,
                          [&](const std::string& monitor) { chooser.add_monitor(monitor); });
  } else {
    chooser.add_defaults();
  }
  Columns columns = std::move(chooser.columns);
  columns.formulas = substitute(columns.formulas, forward_draws(compiled, columns.formulas));
  return columns;
}

Columns predictive_columns(const CompiledModel& compiled) {
  Columns columns;
  for (const auto& [node, censored] : observations_of(compiled)) {
    const Array& array = compiled.model.array_of(*node);
    const Exprs drawn = censored ? Exprs() : node->draw(*compiled.model.graph, node->bounds);
    for (int i = 0; i < length(drawn); ++i) {
      if (node->value[i].constant()) {
        columns.names.push_back(
            array.element_name(node->offsets[i]).insert(array.name.size(), ".rep"));
        columns.formulas.push_back(drawn[i]);
      }
    }
  }
  return columns;
}

}  // namespace bayes::bugs
