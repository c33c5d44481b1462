#pragma once

#include "distributions/distribution.hpp"

/// Where a density rises and falls.
namespace bayes {

/// The ends of the support and, between them in order, the peaks and troughs. The density is
/// monotone from each point to the next.
std::vector<double> turning_points(const Distribution& law);

/// Finite points in order, close together wherever the law or a component of it has mass.
std::vector<double> landmarks(const Distribution& law);

/// The log density as it is just short of `end`, when that is approached from `from`.
double log_density_towards(const Distribution& law, double end, double from);

/// The mode of a mixture is its highest peak, and is absent if two tie.
Moments moments(const Distribution& law);

}  // namespace bayes
