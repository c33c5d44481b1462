#pragma once

#include "distributions/family.hpp"

/// Shares of a whole and counts in categories. The caller keeps the parameters alive, and every
/// span has their length. `add_gradient` adds the log density's derivatives to its outputs, and
/// skips an empty one.
namespace bayes {

/// A category whose concentration is 0 always has share 0.
struct Dirichlet {
  std::span<const double> concentration;

  /// Minus infinity unless the shares add up to 1.
  double log_density(std::span<const double> x) const;
  void add_gradient(std::span<const double> x, std::span<double> by_x,
                    std::span<double> by_concentration) const;
  void draw(Random& random, std::span<double> x) const;
};

/// The probabilities are proportional to `weights`.
struct Multinomial {
  double trials;
  std::span<const double> weights;

  double log_density(std::span<const double> x) const;
  void add_gradient(std::span<const double> x, std::span<double> by_weight) const;
  void draw(Random& random, std::span<double> x) const;
};

/// What weights and concentrations must meet: none negative, and a positive, finite total.
std::array<Constrained, 2> weight_constraints(std::span<const double> weights);

double total(std::span<const double> values);

}  // namespace bayes
