#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "math/curve.hpp"

/// Pictures of a distribution from its draws. `range` defaults to all of them. Draws outside it
/// still count in the total, so the picture stays comparable with an exact density.
namespace bayes {

struct Histogram {
  /// One more than there are bins.
  std::vector<double> edges;
  std::vector<double> density;
};

Histogram histogram(std::span<const double> values, int bins,
                    std::optional<std::array<double, 2>> range);

/// A normal kernel with Silverman's bandwidth, reflected at the smallest and the largest draw so
/// that no mass leaks out of a bounded support.
Curve kernel_density(std::span<const double> values, std::optional<std::array<double, 2>> range);

}  // namespace bayes
