#pragma once

#include <boost/describe/enum.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "distributions/gamma.hpp"

/// Posterior predictive checks of the Poisson model (Gelman, Meng and Stern 1996).
namespace bayes {

enum class CountStatistic { mean, variance, zeros, largest };
BOOST_DESCRIBE_ENUM(CountStatistic, mean, variance, zeros, largest)

struct PredictiveCheck {
  double observed;
  std::vector<double> replicated;
  /// The share of replicates whose statistic is at least the observed one, and its standard error.
  double share;
  double error;
  /// The first replicate in full.
  std::vector<double> example;
};

PredictiveCheck check_counts(const Gamma& prior, std::span<const double> counts,
                             CountStatistic statistic, int replicates, std::uint32_t seed);

}  // namespace bayes
