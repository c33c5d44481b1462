#pragma once

#include "exact/urn.hpp"
#include "math/curve.hpp"
#include "math/interval.hpp"

/// Exact probabilities for the Pólya urn.
namespace bayes {

/// The chance that any two given draws are equal.
constexpr double tie_chance(double concentration) { return 1 / (concentration + 1); }

/// The law of the number of distinct values.
struct ClusterLaw {
  /// Without the counts whose probability is negligible.
  Curve probabilities;
  double mean;
  double sd;
  /// The 2.5% and 97.5% quantiles.
  Interval central;
  /// The mean after 1, 2, ... draws.
  std::vector<double> growth;
};

ClusterLaw cluster_law(const Urn& urn);

/// A partition's probability, with the weight in the urn of what each draw took.
struct PartitionChance {
  double probability;
  std::vector<double> numerators;
};

/// Draws with equal labels share a cluster.
PartitionChance partition_chance(double concentration, std::span<const double> labels);

/// The chance that one draw falls in an interval and another in a second.
struct PairChance {
  double joint;
  /// If the later draw is fresh, and if it is a copy of the earlier.
  double independent;
  double copied;
};

PairChance pair_chance(const Urn& urn, Interval first, Interval second);

}  // namespace bayes
