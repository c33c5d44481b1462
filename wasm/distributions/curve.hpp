#pragma once

#include "distributions/distribution.hpp"
#include "math/curve.hpp"
#include "math/interval.hpp"

/// Densities as a chart needs them.
namespace bayes {

/// The density from `from` to `to`, finite everywhere, with more points where it bends; it stops
/// just short of a pole. For a discrete law, the masses at the whole numbers of its support, or at
/// about a thousand of them if there are more.
Curve curve(const Distribution& law, double from, double to);

/// A finite range that shows the bulk of every law. It cuts a heavy tail short.
Interval plot_range(const std::vector<Distribution>& laws);

/// The height that a chart of these curves needs for every peak to fit. A pole runs off the top.
double plot_height(const std::vector<Distribution>& laws, double from, double to);

}  // namespace bayes
