#pragma once

#include "bugs/compiled_model.hpp"

namespace bayes::bugs {

/// A plan in words. `sweeps` is how many of its sweeps make an iteration.
std::vector<PlanStep> plan_steps(const CompiledModel& compiled, const Plan& plan, int sweeps = 1);

/// The full conditional of a relation's variable, in the model's own terms. It is general, with a
/// product over the children, where the text does not show the conjugate form.
std::string conditional_of(const SyntaxTree& tree, const Relation& relation, Method method);

}  // namespace bayes::bugs
