#include "bindings/eigen.hpp"
#include "bindings/expose.hpp"
#include "exact/model_comparison.hpp"
#include "exact/regression.hpp"
#include "exact/urn_law.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(evidence) {
  expose<weigh_models>("weighModels(logEvidences, priors)");
  expose<fit_regression>("fitRegression(model, at, precisions)");
  expose<evidence_profile>("evidenceProfile(model)");
  expose<evidence_surface>("evidenceSurface(model, alphas, betas)");
}

EMSCRIPTEN_BINDINGS(urn) {
  expose<[](const Urn& urn, std::uint32_t seed, std::uint32_t stream) {
    Random random(seed, stream);
    return draw_urn(urn, polya_rule(urn.concentration), random);
  }>("drawUrn(urn, seed, stream)");
  expose<repeat_urn>("repeatUrn(urn, runs, seed)");
  expose<count_partition>("countPartition(concentration, labels, runs, seed)");
  expose<cluster_law>("clusterLaw(urn)");
  expose<partition_chance>("partitionChance(concentration, labels)");
  expose<pair_chance>("pairChance(urn, first, second)");
}

}  // namespace bayes::bindings
