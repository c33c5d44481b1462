#pragma once

#include "distributions/gamma.hpp"
#include "math/curve.hpp"

/// Choosing one number by its expected loss, when a Poisson rate has a gamma posterior.
namespace bayes {

struct LossProfile {
  /// The expected loss of each guess.
  Curve curve;
  double best;
  double least;
  /// The expected loss of the guess that was asked about.
  double of_guess;
};

LossProfile squared_loss(const Gamma& rate, double guess);

/// Each unit too low costs `shortfall`, and each unit too high costs 1.
LossProfile linear_loss(const Gamma& rate, double shortfall, double guess);

/// A guess within `tolerance` costs nothing, and any other costs 1.
LossProfile miss_loss(const Gamma& rate, double tolerance, double guess);

/// Linear loss for a whole-number guess at the next count.
LossProfile stock_loss(const Gamma& rate, double shortfall, double guess);

}  // namespace bayes
