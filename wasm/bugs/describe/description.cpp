#include <algorithm>

#include "bugs/describe/notes.hpp"
#include "bugs/describe/plan_steps.hpp"
#include "bugs/run/chain.hpp"
#include "bugs/run/monitors.hpp"
#include "bugs/run/observations.hpp"

namespace bayes::bugs {
namespace {

/// Loops over the same range in the same plate share a plate. Returns the plate of each loop.
std::vector<int> find_plates(const Block& block, std::vector<Plate>& plates) {
  std::vector<int> plate_of;
  for (const Loop& loop : block.loops) {
    const Plate plate{std::string(loop.counter) + " in " + std::string(loop.values.text),
                      loop.parent < 0 ? -1 : plate_of[loop.parent]};
    const auto same = std::ranges::find_if(plates, [&plate](const Plate& other) {
      return other.label == plate.label && other.parent == plate.parent;
    });
    plate_of.push_back(static_cast<int>(same - plates.begin()));
    if (same == plates.end()) {
      plates.push_back(plate);
    }
  }
  return plate_of;
}

VariableRole role_of(const Array& array) {
  const bool varies = !std::ranges::all_of(array.values, &Expr::constant);
  if (std::ranges::any_of(array.relations, &Relation::stochastic)) {
    return varies ? VariableRole::unknown : VariableRole::observed;
  }
  return varies ? VariableRole::deterministic : VariableRole::constant;
}

/// Data that only set the ranges of loops are not read by any relation, and are left out.
std::vector<ModelVariable> find_variables(const CompiledModel& compiled,
                                          const std::vector<int>& plate_of) {
  const std::vector<bool> monitored = default_monitors(compiled.model);
  std::vector<ModelVariable> variables;
  std::vector<int> place(compiled.model.arrays.size(), -1);
  const auto variable = [&](const Expression& use) -> ModelVariable& {
    const Array& array = compiled.model.arrays[use.symbol];
    if (place[use.symbol] < 0) {
      place[use.symbol] = length(variables);
      variables.push_back({.name = array.name,
                           .dims = array.scalar() ? std::vector<int>() : array.dims,
                           .role = role_of(array),
                           .monitored = monitored[use.symbol]});
    }
    return variables[place[use.symbol]];
  };
  for (const Relation& relation : compiled.tree.model.relations) {
    variable(relation.target).definitions.emplace_back(relation.text);
    if (!relation.loops.empty()) {
      variable(relation.target).plate = plate_of[relation.loops.back()];
    }
    visit_inputs(relation, [&](const Expression& use) {
      if (!use.is(Expression::Kind::variable)) {
        return;
      }
      ModelVariable& parent = variable(use);
      if (compiled.model.arrays[use.symbol].relations.empty()) {
        visit_parts(use, [&](const Expression& part) {
          parent.plate = part.is(Expression::Kind::counter)
                             ? std::max(parent.plate, plate_of[relation.loops[part.symbol]])
                             : parent.plate;
        });
      }
      std::vector<std::string>& parents = variable(relation.target).parents;
      if (std::ranges::count(parents, use.name) == 0) {
        parents.emplace_back(use.name);
      }
    });
  }
  return variables;
}

/// Before a chain has tried both, the Gibbs plan is shown if it has conjugate draws to show.
const Plan& likely_plan(const Plans& plans) {
  const auto conjugate = [](Method method) {
    return method != Method::none && method <= Method::gaussian_block;
  };
  if (plans.gibbs && (!plans.joint || is_exact(*plans.gibbs) ||
                      2 * std::ranges::count_if(plans.gibbs->methods, conjugate) >
                          std::ranges::count(plans.gibbs->methods, Method::slice))) {
    return *plans.gibbs;
  }
  static const Plan none;
  return plans.joint ? *plans.joint : none;
}

}  // namespace

ModelDescription describe_model(const CompiledModel& model) {
  ModelDescription description;
  description.variables = find_variables(model, find_plates(model.tree.model, description.plates));
  description.plan = plan_steps(model, likely_plan(model.plans));
  description.notes = find_notes(model.tree);
  description.unknowns = length(model.posterior.node_of);
  description.observations = length(observations_of(model));
  return description;
}

std::vector<PlanStep> chain_plan(const ModelChain& chain) {
  return plan_steps(chain.compiled(), chain.trial().current().plan(), chain.trial().sweeps());
}

}  // namespace bayes::bugs
