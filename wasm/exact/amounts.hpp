#pragma once

#include <span>
#include <vector>

/// Summaries of amounts, observed or simulated, that may be zero and span many powers of ten.
namespace bayes {

std::vector<double> row_totals(const std::vector<std::vector<double>>& columns);

struct MagnitudeShares {
  double zero;
  std::vector<double> shares;
};

/// The share of `values` whose base-10 logarithm is within `width` / 2 of each of `centres`.
/// Windows that meet give a histogram, and windows that overlap a smooth curve on the same scale.
MagnitudeShares share_by_magnitude(std::vector<double> values, std::span<const double> centres,
                                   double width);

struct Proportion {
  double value;
  /// The standard error, for independent draws.
  double error;
};

/// How often `first` is above `second`, which is one threshold or has a value for each.
Proportion proportion_above(std::span<const double> first, std::vector<double> second);

}  // namespace bayes
