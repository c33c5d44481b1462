#include "exact/wedge.hpp"

#include <algorithm>
#include <cmath>

#include "math/error.hpp"

namespace bayes {
namespace {

constexpr int steps = 160;

double constant(double power) {
  require_between("The power", power, 0, 20);
  return (power + 1) * (power + 2) / (std::exp2(power + 1) - 1);
}

/// The density is symmetric in its arguments, so one integral serves both directions.
double area_between(double power, double held, double from, double to) {
  return constant(power) * (std::pow(held + to, power + 1) - std::pow(held + from, power + 1)) /
         (power + 1);
}

double marginal(double power, bool of_x, double at) {
  return of_x ? area_between(power, at, at, 1) : area_between(power, at, 0, at);
}

double marginal_cdf(double power, bool of_x, double at) {
  const double corner = std::pow(at, power + 2);
  if (!of_x) {
    return corner;
  }
  return (std::pow(1 + at, power + 2) - 1 - std::exp2(power + 1) * corner) /
         (std::exp2(power + 1) - 1);
}

}  // namespace

double wedge_density(double power, double x, double y) {
  return 0 <= x && x <= y && y <= 1 ? constant(power) * std::pow(x + y, power) : 0;
}

WedgeSlice wedge_slice(double power, bool hold_x, double at, double limit) {
  require_between("The position of the slice", at, 0, 1);
  require_between("The limit", limit, 0, 1);
  const double from = hold_x ? at : 0;
  const double to = hold_x ? 1 : at;
  const double area = marginal(power, hold_x, at);
  require(area > 0, "The marginal density is 0 there, so there is no conditional density.");
  WedgeSlice slice{.area = area,
                   .below = area_between(power, at, from, std::clamp(limit, from, to)) / area,
                   .below_overall = marginal_cdf(power, !hold_x, limit)};
  for (int i = 0; i <= steps; ++i) {
    const double share = static_cast<double>(i) / steps;
    const double free = std::lerp(from, to, share);
    const double height = wedge_density(power, std::min(at, free), std::max(at, free));
    slice.joint.x.push_back(free);
    slice.joint.y.push_back(height);
    slice.conditional.y.push_back(height / area);
    slice.marginal.x.push_back(share);
    slice.marginal.y.push_back(marginal(power, hold_x, share));
  }
  slice.conditional.x = slice.joint.x;
  return slice;
}

std::vector<std::vector<double>> wedge_surface(double power) {
  std::vector<std::vector<double>> rows(steps + 1);
  for (int j = 0; j <= steps; ++j) {
    for (int i = 0; i <= steps; ++i) {
      rows[j].push_back(
          wedge_density(power, static_cast<double>(i) / steps, static_cast<double>(j) / steps));
    }
  }
  return rows;
}

}  // namespace bayes
