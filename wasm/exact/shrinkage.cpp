#include "exact/shrinkage.hpp"

#include "math/error.hpp"
#include "math/log_space.hpp"

namespace bayes {

Gamma gamma_like(std::span<const double> rates) {
  const auto count = static_cast<double>(rates.size());
  require(!rates.empty() && std::ranges::min(rates) < std::ranges::max(rates),
          "At least two different rates are needed to tell how much rates vary.");
  double mean = 0;
  for (const double rate : rates) {
    mean += require_non_negative("A rate", rate) / count;
  }
  double variance = 0;
  for (const double rate : rates) {
    variance += square(rate - mean) / (count - 1);
  }
  return Gamma::with_rate(square(mean) / variance, mean / variance);
}

ShrunkRate shrink_rate(const Gamma& prior, double raw_rate, double exposure) {
  require_non_negative("The raw rate", raw_rate);
  require_positive("The exposure", exposure);
  const auto posterior = Gamma::with_rate(prior.shape + raw_rate * exposure, prior.rate + exposure);
  return {posterior, posterior.shape / posterior.rate, exposure / posterior.rate};
}

}  // namespace bayes
