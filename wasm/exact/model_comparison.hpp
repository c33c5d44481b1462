#pragma once

#include <span>
#include <vector>

namespace bayes {

struct ModelWeights {
  /// Of all the models together.
  double log_evidence;
  std::vector<double> probabilities;
  /// Each model's evidence over the first model's.
  std::vector<double> bayes_factors;
};

/// Bayes' theorem over models. `priors` need not add up to 1.
ModelWeights weigh_models(std::span<const double> log_evidences, std::span<const double> priors);

}  // namespace bayes
