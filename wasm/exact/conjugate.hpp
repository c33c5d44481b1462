#pragma once

#include "exact/likelihood.hpp"

namespace bayes {

struct Update {
  Distribution posterior;
  /// The law of one more observation.
  Distribution predictive;
  /// The log of the joint density of the observations, in their order, under the prior.
  double log_evidence;
  /// The likelihood as a function of theta, scaled to area 1. Absent without data, or if its area
  /// is infinite.
  std::optional<Distribution> likelihood;
};

/// `prior` is of the likelihood's conjugate family, or a mixture of such laws. Without data the
/// result is the prior and its predictive.
Update update(const Distribution& prior, const Likelihood& likelihood, Sample data);

/// The law of one observation when the unknown is `theta`.
Distribution sampling_law(const Likelihood& likelihood, double theta);

}  // namespace bayes
