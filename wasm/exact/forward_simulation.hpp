#pragma once

#include <cstdint>
#include <vector>

#include "distributions/gamma.hpp"
#include "math/curve.hpp"

/// Facts about posteriors, shown by simulating forwards from the prior.
namespace bayes {

struct ObservedSum {
  /// Pairs from the prior, and those that survive rejection by the likelihood: posterior draws.
  Curve proposed;
  Curve kept;
  /// The exact posterior correlation.
  double correlation;
};

/// Two independent normal parameters with mean 0, of which only the sum is seen, with normal noise.
ObservedSum observe_sum(double first_sd, double second_sd, double noise_sd, double sum,
                        std::uint32_t seed);

struct RoundTrips {
  /// Each trip's draw from the prior, and its draw from the posterior.
  std::vector<double> start;
  std::vector<double> end;
  /// The first trips' posteriors, and the mean of their densities.
  std::vector<Gamma> posteriors;
  Curve average;
  /// The exact correlation of start and end.
  double correlation;
};

/// Draws a rate from the prior, `observations` exponential waits at that rate, and a rate from
/// their posterior, 4,000 times. The first `averaged` posteriors are kept.
RoundTrips round_trips(const Gamma& prior, int observations, int averaged, std::uint32_t seed);

}  // namespace bayes
