#pragma once

#include <span>
#include <vector>

/// Bayes' theorem over a finite list of alternatives.
namespace bayes {

struct BayesTable {
  std::vector<double> prior;
  /// Prior times likelihood.
  std::vector<double> joint;
  std::vector<double> posterior;
  double evidence;
};

/// The prior `weights` need not add up to 1.
BayesTable bayes_rule(std::span<const double> weights, std::span<const double> likelihoods);

}  // namespace bayes
