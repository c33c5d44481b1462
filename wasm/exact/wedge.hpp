#pragma once

#include <vector>

#include "math/curve.hpp"

/// The joint density proportional to (x + y)^power on the triangle 0 <= x <= y <= 1.
namespace bayes {

struct WedgeSlice {
  /// The joint density along the slice, against the free variable.
  Curve joint;
  Curve conditional;
  /// The marginal density of the variable that is held, over its whole range.
  Curve marginal;
  /// The area under `joint`, which is the marginal density where the slice is cut.
  double area;
  /// The chance that the free variable is at most `limit`, on the slice and overall.
  double below;
  double below_overall;
};

/// Cuts the density where x, or else y, equals `at`.
WedgeSlice wedge_slice(double power, bool hold_x, double at, double limit);

double wedge_density(double power, double x, double y);

/// The density on an even grid over the unit square, with a row for each y.
std::vector<std::vector<double>> wedge_surface(double power);

}  // namespace bayes
