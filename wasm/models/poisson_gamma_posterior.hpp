#pragma once

#include <optional>
#include <vector>

#include "models/marginal_rule.hpp"
#include "models/poisson_gamma.hpp"

/// The hierarchy's posterior without simulation. The θs integrate out in closed form, which leaves
/// one integral over β, and each θ is a mixture of its full conditionals over that. Parameters are
/// numbered from 0 as in a Gibbs draw: the θs, then β.
namespace bayes {

struct HierarchyPosterior {
  std::vector<ExactMarginal> marginals;
  /// For each unit, the mean of t / (t + 1/β): how much its own raw rate counts in its posterior
  /// mean.
  std::vector<double> data_weights;
  /// Of each θ with β. Absent if β has no variance.
  std::optional<std::vector<double>> correlations;
  /// The mean of a new unit's θ, which is the shape times the mean of β.
  std::optional<double> population_mean;
  /// All the counts over all the exposure.
  double pooled_rate;
  double log_evidence;
};

/// Takes at most 5,000 units.
HierarchyPosterior hierarchy_posterior(const PoissonGamma& model);

std::vector<double> hierarchy_density(const PoissonGamma& model, int parameter,
                                      const std::vector<double>& points);

/// The probability that the first unit's θ is larger than the second's.
double hierarchy_exceedance(const PoissonGamma& model, int first, int second);

}  // namespace bayes
