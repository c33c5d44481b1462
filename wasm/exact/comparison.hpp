#pragma once

#include <cstdint>
#include <vector>

#include "distributions/beta.hpp"
#include "distributions/symmetric.hpp"

/// The chance that one unknown exceeds another, when their posteriors are independent.
namespace bayes {

struct BetaComparison {
  /// P(first > second), by quadrature.
  double probability;
  std::vector<double> first;
  std::vector<double> second;
  std::vector<double> differences;
  /// The share of positive differences, and its standard error.
  double share;
  double error;
};

BetaComparison compare_betas(const Beta& first, const Beta& second, int draws, std::uint32_t seed);

struct SortingTrial {
  /// The last run's differences, as drawn and after sorting each sample, which is a mistake.
  std::vector<double> differences;
  std::vector<double> sorted_differences;
  /// Each run's share of positive differences.
  std::vector<double> shares;
  std::vector<double> sorted_shares;
};

SortingTrial try_sorting(const Normal& first, const Normal& second, int draws, int runs,
                         std::uint32_t seed);

/// The law of first - second.
Normal normal_difference(const Normal& first, const Normal& second);

}  // namespace bayes
