#include "exact/urn.hpp"

#include <algorithm>

#include "math/error.hpp"

namespace bayes {
namespace {

constexpr int longest_sequence = 20'000;
constexpr int largest_partition = 100;
constexpr double most_draws = 2e8;

/// `distinct` itself stands for a new cluster.
int next_cluster(const UrnRule& rule, std::span<const int> clusters, int distinct, Random& random) {
  const int drawn = static_cast<int>(clusters.size());
  return drawn == 0 || random.uniform() < rule.fresh(drawn, distinct)
             ? distinct
             : rule.copy(clusters, distinct, random);
}

void require_runs(int runs, int length) {
  require_between("The number of runs", runs, 1, std::min(5e6, std::floor(most_draws / length)));
}

}  // namespace

void Urn::validate() const {
  require_positive("The concentration", concentration);
  base.validate();
  require_between("The number of draws", length, 1, longest_sequence);
}

UrnRule polya_rule(double concentration) {
  return {[concentration](int drawn, int) { return fresh_chance(concentration, drawn); },
          [](std::span<const int> clusters, int, Random& random) {
            return clusters[random.index(static_cast<int>(clusters.size()))];
          }};
}

UrnSequence draw_urn(const Urn& urn, const UrnRule& rule, Random& random) {
  UrnSequence result;
  result.values.reserve(urn.length);
  result.clusters.reserve(urn.length);
  for (int i = 0; i < urn.length; ++i) {
    const int distinct = static_cast<int>(result.atoms.size());
    const int cluster = next_cluster(rule, result.clusters, distinct, random);
    if (cluster == distinct) {
      result.atoms.push_back(urn.base.draw(random));
      result.sizes.push_back(0);
    }
    result.values.push_back(result.atoms[cluster]);
    result.clusters.push_back(cluster);
    ++result.sizes[cluster];
  }
  return result;
}

UrnRuns repeat_urn(const Urn& urn, int runs, std::uint32_t seed) {
  require_runs(runs, urn.length);
  const UrnRule rule = polya_rule(urn.concentration);
  Random random(seed);
  UrnRuns result;
  for (int run = 0; run < runs; ++run) {
    const UrnSequence sequence = draw_urn(urn, rule, random);
    result.distinct.push_back(static_cast<double>(sequence.atoms.size()));
    result.first.push_back(sequence.values.front());
    result.last.push_back(sequence.values.back());
  }
  return result;
}

std::vector<int> number_clusters(std::span<const double> labels) {
  require_between("The number of draws in a partition", static_cast<double>(labels.size()), 1,
                  largest_partition);
  std::vector<int> result;
  int distinct = 0;
  for (const double label : labels) {
    const auto first = static_cast<std::size_t>(
        std::ranges::find(labels, require_finite("A label", label)) - labels.begin());
    result.push_back(first < result.size() ? result[first] : distinct++);
  }
  return result;
}

int count_partition(double concentration, std::span<const double> labels, int runs,
                    std::uint32_t seed) {
  const std::vector<int> wanted = number_clusters(labels);
  require_runs(runs, static_cast<int>(wanted.size()));
  const UrnRule rule = polya_rule(require_positive("The concentration", concentration));
  Random random(seed);
  const auto matches = [&] {
    int distinct = 0;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (next_cluster(rule, std::span(wanted).first(i), distinct, random) != wanted[i]) {
        return false;
      }
      distinct = std::max(distinct, wanted[i] + 1);
    }
    return true;
  };
  int hits = 0;
  for (int run = 0; run < runs; ++run) {
    hits += static_cast<int>(matches());
  }
  return hits;
}

}  // namespace bayes
