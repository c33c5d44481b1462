#pragma once

#include <cstdint>

#include "exact/likelihood.hpp"

/// Maximum likelihood for the square-root law, and simulations that check its algebra.
namespace bayes {

struct SquareRootFit {
  double root_total;
  double estimate;
  /// From the Fisher information, at the estimate.
  double standard_error;
  /// Its quantiles are exact confidence limits for the rate.
  Gamma confidence;
};

SquareRootFit fit_square_root(Sample data);

struct SquareRootEstimates {
  std::vector<double> estimates;
  InverseGamma exact;
  Normal approximate;
};

/// The estimates from `count` simulated samples of `size`, and the laws that they should follow.
SquareRootEstimates repeat_square_root_fit(const SquareRoot& truth, int size, int count,
                                           std::uint32_t seed);

/// Draws a rate from `belief` and then an observation with that rate, `count` times.
std::vector<double> draw_square_root_in_stages(const Gamma& belief, int count, std::uint32_t seed);

}  // namespace bayes
