#include "exact/hurdle.hpp"

#include "math/error.hpp"

namespace bayes {
namespace {

double mean_of(const Beta& law) { return law.a / (law.a + law.b); }

LogT next_amount(const Hurdle& belief) {
  return std::get<LogT>(update_log_normal(belief.logs, {}).predictive);
}

std::vector<double> zeros(int count) {
  require_between("The number of draws", count, 1, 1e7);
  return std::vector<double>(count);
}

}  // namespace

HurdleUpdate update_hurdle(const Hurdle& prior, Sample data) {
  require_each(data, must_be::non_negative);
  std::vector<double> positive(data.begin(), data.end());
  const auto empty = static_cast<double>(std::erase(positive, 0.0));
  const NormalUpdate amounts = update_log_normal(prior.logs, positive);
  const Beta chance{prior.chance.a + positive.size(), prior.chance.b + empty};
  return {.posterior = {chance, amounts.posterior},
          .positives = static_cast<int>(positive.size()),
          .next_chance = mean_of(chance),
          .next_amount = std::get<LogT>(amounts.predictive),
          .typical = {amounts.mean.df, amounts.mean.location, amounts.mean.scale}};
}

double hurdle_exceedance(const Hurdle& belief, double threshold) {
  return mean_of(belief.chance) *
         upper_tail(next_amount(belief), require_non_negative("The threshold", threshold));
}

std::vector<double> draw_hurdle_total(const std::vector<Hurdle>& parts, int count,
                                      std::uint32_t seed, std::uint32_t stream) {
  std::vector<double> totals = zeros(count);
  Random random(seed, stream);
  for (const Hurdle& part : parts) {
    const double chance = mean_of(part.chance);
    const LogT amount = next_amount(part);
    for (double& sum : totals) {
      sum += random.uniform() < chance ? amount.draw(random) : 0;
    }
  }
  return totals;
}

void GammaHurdle::validate() const {
  require_positive("The shape of the amounts", shape);
  require(rate.shape > 1, "The expected amount is infinite unless the rate's shape is above 1.");
}

ExpectedTotal expected_total(const std::vector<GammaHurdle>& parts, int count, std::uint32_t seed,
                             std::uint32_t stream) {
  ExpectedTotal result{0, zeros(count)};
  Random random(seed, stream);
  for (const auto& [chance, shape, rate] : parts) {
    result.mean += mean_of(chance) * shape * rate.rate / (rate.shape - 1);
    for (double& sum : result.draws) {
      const double p = chance.draw(random);
      sum += p * shape / rate.draw(random);
    }
  }
  return result;
}

}  // namespace bayes
