#pragma once

#include <vector>

#include "distributions/gamma.hpp"

namespace bayes {

/// The hierarchy of Gaver and O'Muircheartaigh (1987):
///
///   counts[i] ~ Poisson(θᵢ exposures[i])
///   θᵢ ~ Gamma(shape, scale β)
///   1/β ~ Gamma(hyper_shape, scale hyper_scale)
struct PoissonGamma {
  std::vector<double> counts;
  std::vector<double> exposures;
  double shape;
  double hyper_shape;
  double hyper_scale;

  void validate() const;
  int units() const { return static_cast<int>(counts.size()); }

  /// The full conditional of θᵢ.
  Gamma theta_given(int unit, double inverse_beta) const {
    return Gamma::with_rate(counts[unit] + shape, exposures[unit] + inverse_beta);
  }

  /// The full conditional of β, which sees the θs only through their sum.
  InverseGamma beta_given(double total) const {
    return {.shape = units() * shape + hyper_shape, .scale = total + 1 / hyper_scale};
  }
};

/// The full conditional of each θ at this β.
std::vector<Gamma> theta_conditionals(const PoissonGamma& model, double beta);

/// The full conditional of β at these θs.
InverseGamma beta_conditional(const PoissonGamma& model, const std::vector<double>& thetas);

}  // namespace bayes
