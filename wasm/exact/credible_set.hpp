#pragma once

#include "distributions/distribution.hpp"
#include "math/interval.hpp"

namespace bayes {

struct CredibleSet {
  /// In order, and apart from each other.
  std::vector<Interval> pieces;
  /// For a discrete law this is at least the mass that was asked for.
  double mass;
  /// For a discrete law, the number of values.
  double length;
  /// The density is at least this on the set, and at most this off it.
  std::optional<double> height;

  bool contains(double x) const;
};

/// The interval with `mass` inside it and `below` beneath it.
CredibleSet interval_above(const Distribution& law, double mass, double below);

CredibleSet equal_tailed(const Distribution& law, double mass);

/// The shortest set with this mass. Where the density is flat there are many, and this is one.
CredibleSet highest_density(const Distribution& law, double mass);

/// Where the density is at least `height`. It has no pieces if the density never is.
CredibleSet set_above_height(const Distribution& law, double height);

}  // namespace bayes
