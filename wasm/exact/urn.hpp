#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "distributions/beta.hpp"

/// Drawing from the Pólya urn of Blackwell and MacQueen (1973). Clusters are numbered from 0 in
/// order of appearance.
namespace bayes {

/// The chance that the draw after `drawn` others is fresh from the base distribution.
constexpr double fresh_chance(double concentration, int drawn) {
  return concentration / (concentration + drawn);
}

struct Urn {
  double concentration;
  Beta base;
  int length;

  void validate() const;
};

/// The two choices behind every draw but the first. A checker swaps one to imitate a bug.
struct UrnRule {
  std::function<double(int drawn, int distinct)> fresh;
  /// Which cluster a copy joins, given the cluster of each earlier draw.
  std::function<int(std::span<const int> clusters, int distinct, Random&)> copy;
};

UrnRule polya_rule(double concentration);

struct UrnSequence {
  /// For each draw.
  std::vector<double> values;
  std::vector<int> clusters;
  /// For each cluster.
  std::vector<double> atoms;
  std::vector<double> sizes;
};

/// A longer sequence from the same generator begins with the shorter one.
UrnSequence draw_urn(const Urn& urn, const UrnRule& rule, Random& random);

/// An entry for each of many independent sequences.
struct UrnRuns {
  std::vector<double> distinct;
  std::vector<double> first;
  std::vector<double> last;
};

UrnRuns repeat_urn(const Urn& urn, int runs, std::uint32_t seed);

/// Renumbers any labels from 0 in order of appearance.
std::vector<int> number_clusters(std::span<const double> labels);

/// How many of `runs` sequences are clustered as `labels` are.
int count_partition(double concentration, std::span<const double> labels, int runs,
                    std::uint32_t seed);

}  // namespace bayes
