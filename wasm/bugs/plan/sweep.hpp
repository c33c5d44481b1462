#pragma once

#include "bugs/engine.hpp"
#include "bugs/plan/plan.hpp"
#include "bugs/plan/posterior.hpp"

namespace bayes::bugs {

/// Adds updates that take each of some variables in turn, given all the rest. Those that share no
/// term of the density are updated as one batch.
void add_sweep(const Posterior& posterior, Graph& graph, std::span<const int> variables,
               SamplerChoice choice, Plan& plan);

}  // namespace bayes::bugs
