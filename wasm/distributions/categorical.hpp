#pragma once

#include "distributions/family.hpp"

namespace bayes {

/// Categories 1, 2, ... with probabilities proportional to `weights`, which the caller keeps alive.
struct Categorical {
  static constexpr std::string_view kind = "categorical";
  static constexpr bool discrete = true;
  std::span<const double> weights;

  std::array<Constrained, 2> parameters() const;
  void validate() const { enforce(parameters()); }
  Support support() const { return {1, static_cast<double>(weights.size())}; }
  double log_density(double x) const;
  /// Adds the derivative of the log density in each weight to `by_weight`.
  void add_gradient(double x, std::span<double> by_weight) const;
  double tail_mass(double x, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

}  // namespace bayes
