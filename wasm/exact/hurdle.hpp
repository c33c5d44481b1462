#pragma once

#include <cstdint>

#include "exact/joint_conjugate.hpp"

/// Amounts that are either exactly zero or positive, such as a day's takings.
namespace bayes {

/// A belief about the chance of a positive amount, and about the lognormal law of such amounts.
struct Hurdle {
  Beta chance;
  NormalInverseGamma logs;
};

struct HurdleUpdate {
  Hurdle posterior;
  int positives;
  /// The next amount is positive with probability `next_chance`, and then has law `next_amount`.
  double next_chance;
  LogT next_amount;
  /// The posterior of the median positive amount.
  LogT typical;
};

HurdleUpdate update_hurdle(const Hurdle& prior, Sample data);

/// The probability that the next amount is more than `threshold`.
double hurdle_exceedance(const Hurdle& belief, double threshold);

/// Predictive draws of the sum of independent parts. It has no mean.
std::vector<double> draw_hurdle_total(const std::vector<Hurdle>& parts, int count,
                                      std::uint32_t seed, std::uint32_t stream);

/// A belief about a hurdle whose positive amounts are gamma, with a known `shape`.
struct GammaHurdle {
  Beta chance;
  double shape;
  Gamma rate;

  void validate() const;
};

struct ExpectedTotal {
  /// Exact.
  double mean;
  std::vector<double> draws;
};

/// The distribution of the long-run average of the sum of the parts.
ExpectedTotal expected_total(const std::vector<GammaHurdle>& parts, int count, std::uint32_t seed,
                             std::uint32_t stream);

}  // namespace bayes
