#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>

#include "math/error.hpp"
#include "math/random.hpp"

namespace bayes {

struct SliceInfo {
  double value;
  double log_density;
  int evaluations;
};

/// Where a scalar may lie. The bounds may be infinite; whole-number bounds are included.
struct SliceSupport {
  double lowest = -std::numeric_limits<double>::infinity();
  double highest = std::numeric_limits<double>::infinity();
  bool integer = false;
};

/// Univariate slice sampling by stepping out and shrinking (Neal 2003). It keeps only its width,
/// so the density and the support may change between steps.
class Slice {
 public:
  explicit Slice(double width = 1) : width_(require_positive("The width of a slice", width)) {}

  /// `current` is the log density at `value`. The density is never asked for outside the support,
  /// and its last evaluation is at the value returned.
  template <std::invocable<double> LogDensity>
  SliceInfo step(LogDensity&& log_density, double value, double current,
                 const SliceSupport& support, Random& random) const {
    SliceInfo info{value, current, 0};
    // A whole number k stands for the interval [k, k + 1).
    const double start = support.integer ? value + random.uniform() : value;
    const double end = support.integer ? support.highest + 1 : support.highest;
    const double width = support.integer ? std::max(width_, 2.0) : width_;
    const double level = current - random.exponential();
    const auto inside = [&](double x) {
      info.value = support.integer ? std::min(std::floor(x), support.highest) : x;
      info.log_density = log_density(info.value);
      ++info.evaluations;
      return info.log_density > level;
    };

    double left = start - width * random.uniform();
    double right = left + width;
    const int to_left = random.index(most_steps);
    for (int i = 0; i < to_left && left > support.lowest && inside(left); ++i) {
      left -= width;
    }
    for (int i = to_left + 1; i < most_steps && right < end && inside(right); ++i) {
      right += width;
    }
    left = std::max(left, support.lowest);
    right = std::min(right, end);

    for (int i = 0; i < most_shrinks; ++i) {
      const double x = left + (right - left) * random.uniform();
      if (inside(x)) {
        return info;
      }
      (x < start ? left : right) = x;
    }
    return {value, log_density(value), info.evaluations + 1};
  }

  /// For warm-up only: brings the width towards four times the recent distance moved, which is
  /// about where evaluations are fewest.
  void adapt(double from, double to) {
    ++adaptations_;
    const double gain = std::max(1.0 / (1 + adaptations_), 0.03);
    width_ = std::clamp(width_ + gain * (4 * std::abs(to - from) - width_), 1e-100, 1e100);
  }

  double width() const { return width_; }

 private:
  static constexpr int most_steps = 64;
  // Giving up and staying put is reversible too. It ends the search where the density is NaN.
  static constexpr int most_shrinks = 500;

  double width_;
  int adaptations_ = 0;
};

}  // namespace bayes
