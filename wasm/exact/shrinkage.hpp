#pragma once

#include <span>

#include "distributions/gamma.hpp"

/// Estimating one area's rate with the help of its neighbours'.
namespace bayes {

/// The gamma with the mean and the sample variance (divisor n - 1) of `rates`.
Gamma gamma_like(std::span<const double> rates);

struct ShrunkRate {
  Gamma posterior;
  double estimate;
  /// The raw rate's share in the estimate; the prior mean has the rest.
  double data_weight;
};

/// A Poisson count of `raw_rate` times `exposure`, which need not be whole.
ShrunkRate shrink_rate(const Gamma& prior, double raw_rate, double exposure);

}  // namespace bayes
