#include "exact/comparison.hpp"

#include <algorithm>

#include "diagnostics/pooled.hpp"
#include "distributions/distribution.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

std::vector<double> subtract(std::vector<double> first, const std::vector<double>& second) {
  for (std::size_t i = 0; i < first.size(); ++i) {
    first[i] -= second[i];
  }
  return first;
}

}  // namespace

BetaComparison compare_betas(const Beta& first, const Beta& second, int draws, std::uint32_t seed) {
  require_between("The number of draws", draws, 1, 1e6);
  Random random(seed);
  BetaComparison result{.probability = probability_below(second, first),
                        .first = draw(first, draws, random),
                        .second = draw(second, draws, random)};
  result.differences = subtract(result.first, result.second);
  result.share = share_above(result.first, result.second);
  result.error = std::sqrt(result.probability * (1 - result.probability) / draws);
  return result;
}

SortingTrial try_sorting(const Normal& first, const Normal& second, int draws, int runs,
                         std::uint32_t seed) {
  require_between("The number of draws", draws, 1, 1e5);
  require_between("The number of runs", runs, 1, 1000);
  Random random(seed);
  SortingTrial trial;
  for (int run = 0; run < runs; ++run) {
    std::vector<double> a = draw(first, draws, random);
    std::vector<double> b = draw(second, draws, random);
    trial.differences = subtract(a, b);
    trial.shares.push_back(share_above(a, b));
    std::ranges::sort(a);
    std::ranges::sort(b);
    trial.sorted_differences = subtract(a, b);
    trial.sorted_shares.push_back(share_above(a, b));
  }
  return trial;
}

Normal normal_difference(const Normal& first, const Normal& second) {
  return {first.mean - second.mean, std::hypot(first.sd, second.sd)};
}

}  // namespace bayes
