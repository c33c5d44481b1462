#include "exact/predictive_check.hpp"

#include "exact/likelihood.hpp"
#include "math/error.hpp"
#include "math/log_space.hpp"

namespace bayes {
namespace {

// Sums of whole numbers are exact, so reordered counts tie exactly.
double measure(std::span<const double> counts, CountStatistic statistic) {
  const auto n = static_cast<double>(counts.size());
  const auto [least, largest] = std::ranges::minmax(counts);
  double sum = 0;
  double squares = 0;
  double zeros = 0;
  for (const double count : counts) {
    sum += count - least;
    squares += square(count - least);
    zeros += count == 0 ? 1 : 0;
  }
  switch (statistic) {
    case CountStatistic::mean:
      return (sum + n * least) / n;
    case CountStatistic::variance:
      return (n * squares - square(sum)) / (n * (n - 1));
    case CountStatistic::zeros:
      return zeros;
    case CountStatistic::largest:
      break;
  }
  return largest;
}

}  // namespace

PredictiveCheck check_counts(const Gamma& prior, std::span<const double> counts,
                             CountStatistic statistic, int replicates, std::uint32_t seed) {
  require(counts.size() >= 2, "A check needs at least two counts.");
  require_between("The number of replicates", replicates, 1, 1e5);
  const Gamma posterior = PoissonLikelihood{}.posterior(prior, counts);
  PredictiveCheck check{.observed = measure(counts, statistic)};
  Random random(seed);
  std::vector<double> replicate(counts.size());
  double at_least = 0;
  for (int i = 0; i < replicates; ++i) {
    const Poisson day{posterior.draw(random)};
    std::ranges::generate(replicate, [&] { return day.draw(random); });
    check.replicated.push_back(measure(replicate, statistic));
    at_least += check.replicated.back() >= check.observed ? 1 : 0;
    if (i == 0) {
      check.example = replicate;
    }
  }
  check.share = at_least / replicates;
  check.error = std::sqrt(check.share * (1 - check.share) / replicates);
  return check;
}

}  // namespace bayes
