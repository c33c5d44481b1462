#include "exact/forward_simulation.hpp"

#include "distributions/tails.hpp"
#include "math/error.hpp"
#include "math/log_space.hpp"

namespace bayes {
namespace {

constexpr int draws = 4000;
constexpr int curve_steps = 120;

Curve average_density(const std::vector<Gamma>& laws, double upper) {
  Curve average;
  for (int i = 1; i <= curve_steps; ++i) {
    const double x = upper * i / curve_steps;
    double total = 0;
    for (const Gamma& law : laws) {
      total += density(law, x);
    }
    average.x.push_back(x);
    average.y.push_back(total / static_cast<double>(laws.size()));
  }
  return average;
}

}  // namespace

ObservedSum observe_sum(double first_sd, double second_sd, double noise_sd, double sum,
                        std::uint32_t seed) {
  for (const double sd : {first_sd, second_sd, noise_sd}) {
    require_positive("A standard deviation", sd);
  }
  require_finite("The sum", sum);
  ObservedSum result{.correlation = -first_sd / std::hypot(first_sd, noise_sd) * second_sd /
                                    std::hypot(second_sd, noise_sd)};
  Random random(seed);
  for (int i = 0; i < draws; ++i) {
    const double first = first_sd * random.normal();
    const double second = second_sd * random.normal();
    result.proposed.x.push_back(first);
    result.proposed.y.push_back(second);
    if (random.exponential() > square((sum - first - second) / noise_sd) / 2) {
      result.kept.x.push_back(first);
      result.kept.y.push_back(second);
    }
  }
  return result;
}

RoundTrips round_trips(const Gamma& prior, int observations, int averaged, std::uint32_t seed) {
  require_positive("The number of observations", observations);
  require_between("The number of posteriors", averaged, 1, draws);
  RoundTrips trips{.correlation = observations / (prior.shape + observations + 1)};
  Random random(seed);
  for (int i = 0; i < draws; ++i) {
    const double theta = prior.draw(random);
    const double total_wait = random.gamma(observations) / theta;
    const auto posterior = Gamma::with_rate(prior.shape + observations, prior.rate + total_wait);
    trips.start.push_back(theta);
    trips.end.push_back(posterior.draw(random));
    if (i < averaged) {
      trips.posteriors.push_back(posterior);
    }
  }
  trips.average = average_density(trips.posteriors, quantile(prior, 0.999));
  return trips;
}

}  // namespace bayes
