#include "bugs/run/observations.hpp"

#include "bugs/graph/algebra.hpp"
#include "bugs/graph/terms.hpp"

namespace bayes::bugs {

std::vector<Observation> observations_of(const CompiledModel& compiled) {
  std::vector<Observation> observations;
  for (int i = 0; i < length(compiled.model.nodes); ++i) {
    const RandomNode& node = compiled.model.nodes[i];
    const bool censored = compiled.posterior.fates[i] == Fate::censored;
    if (censored || (node.observed && node.distribution->function == nullptr)) {
      observations.push_back({&node, censored});
    }
  }
  return observations;
}

Exprs log_likelihoods(const CompiledModel& compiled) {
  Exprs terms;
  for (const auto& [node, censored] : observations_of(compiled)) {
    terms.push_back(censored ? log_probability_of_censoring(compiled.posterior, *node)
                             : node->log_density);
  }
  return terms;
}

Expr deviance(const CompiledModel& compiled) {
  Exprs terms;
  for (const auto& [node, censored] : observations_of(compiled)) {
    terms.push_back(censored ? 0 : node->log_density);
  }
  return -2 * fused_sum(terms);
}

}  // namespace bayes::bugs
