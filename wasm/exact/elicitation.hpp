#pragma once

#include <boost/describe/enum.hpp>

#include "distributions/distribution.hpp"

namespace bayes {

enum class PriorFamily { normal, log_normal, gamma, beta };
BOOST_DESCRIBE_ENUM(PriorFamily, normal, log_normal, gamma, beta)

/// The belief that the unknown is at most `value` with this probability.
struct Belief {
  double value;
  double probability;

  void validate() const;
};

/// The one law of the family that holds both beliefs.
Distribution match_quantiles(PriorFamily family, const Belief& lower, const Belief& upper);

}  // namespace bayes
