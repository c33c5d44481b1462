#include "exact/urn_law.hpp"

#include <algorithm>
#include <cmath>

#include "math/error.hpp"

namespace bayes {
namespace {

constexpr double negligible = 1e-30;

double mass_in(const Beta& base, Interval range) {
  const auto below = [&](double x) {
    return beta_tail(base.a, base.b, std::clamp(require_finite("An end", x), 0.0, 1.0),
                     Tail::lower);
  };
  return std::max(0.0, below(range.upper) - below(range.lower));
}

}  // namespace

// The count is a sum of independent Bernoulli variables, which are convolved one at a time.
ClusterLaw cluster_law(const Urn& urn) {
  ClusterLaw law{};
  std::vector<double> chances(urn.length + 1);
  chances[0] = 1;
  int fewest = 0;
  int most = 0;
  double variance = 0;
  for (int drawn = 0; drawn < urn.length; ++drawn) {
    const double fresh = fresh_chance(urn.concentration, drawn);
    for (int k = most; k >= fewest; --k) {
      chances[k + 1] += fresh * chances[k];
      chances[k] *= 1 - fresh;
    }
    most += static_cast<int>(chances[most + 1] > negligible);
    fewest += static_cast<int>(chances[fewest] < negligible);
    law.mean += fresh;
    variance += fresh * (1 - fresh);
    law.growth.push_back(law.mean);
  }
  law.sd = std::sqrt(variance);
  double below = 0;
  for (int k = fewest; k <= most; ++k) {
    law.probabilities.x.push_back(k);
    law.probabilities.y.push_back(chances[k]);
    law.central.lower = below < 0.025 ? k : law.central.lower;
    law.central.upper = below < 0.975 ? k : law.central.upper;
    below += chances[k];
  }
  return law;
}

PartitionChance partition_chance(double concentration, std::span<const double> labels) {
  require_positive("The concentration", concentration);
  PartitionChance result{.probability = 1};
  std::vector<int> sizes(labels.size());
  int drawn = 0;
  for (const int cluster : number_clusters(labels)) {
    const int earlier = sizes[cluster]++;
    result.numerators.push_back(earlier == 0 ? concentration : earlier);
    result.probability *= result.numerators.back() / (concentration + drawn++);
  }
  return result;
}

PairChance pair_chance(const Urn& urn, Interval first, Interval second) {
  const double independent = mass_in(urn.base, first) * mass_in(urn.base, second);
  const double copied =
      mass_in(urn.base, {std::max(first.lower, second.lower), std::min(first.upper, second.upper)});
  return {std::lerp(independent, copied, tie_chance(urn.concentration)), independent, copied};
}

}  // namespace bayes
