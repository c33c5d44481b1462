#pragma once

#include <boost/describe/enum.hpp>

#include "distributions/distribution.hpp"
#include "math/curve.hpp"
#include "math/interval.hpp"

/// The same belief about a positive, continuous unknown, on another scale.
namespace bayes {

/// Increasing functions. `log_odds` and `angle`, arcsin(sqrt(x)), are for a probability.
enum class Rescaling { square, log, log_odds, angle };
BOOST_DESCRIBE_ENUM(Rescaling, square, log, log_odds, angle)

double rescale(Rescaling scale, double x);

/// The density of the rescaled unknown, between two points on the new scale.
Curve rescaled_curve(const Distribution& law, Rescaling scale, double from, double to);

/// The interval with this mass that is shortest on the new scale, in the original units.
Interval shortest_when_rescaled(const Distribution& law, Rescaling scale, double mass);

}  // namespace bayes
