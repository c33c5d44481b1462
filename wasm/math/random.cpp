#include "math/random.hpp"

#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/splitmix64.hpp>

#include "math/error.hpp"

namespace bayes {

Random::Random(std::uint32_t seed, std::uint32_t stream) {
  boost::random::splitmix64 mixer((std::uint64_t{stream} << 32U) | seed);
  for (auto& word : words_) {
    word = mixer();
  }
}

Random::Random(const RandomState& state) : words_(std::bit_cast<decltype(words_)>(state)) {
  require(state != RandomState{}, "A random state cannot be all zeros.");
}

RandomState Random::state() const { return std::bit_cast<RandomState>(words_); }

double Random::normal() { return boost::random::normal_distribution<double>()(*this); }

double Random::exponential() { return boost::random::exponential_distribution<double>()(*this); }

// Marsaglia and Tsang (2000). Their method needs a shape of at least 1.
double Random::gamma(double shape) {
  if (shape < 1) {
    return std::exp(log_gamma(shape));
  }
  const double d = shape - (1.0 / 3);
  const double c = 1 / std::sqrt(9 * d);
  while (true) {
    const double z = normal();
    const double root = 1 + (c * z);
    if (root <= 0) {
      continue;
    }
    const double v = root * root * root;
    const double u = uniform();
    const double z2 = z * z;
    // Written as a rejection, so that a NaN shape gives NaN and not an endless loop.
    const bool rejected =
        u >= 1 - (0.0331 * z2 * z2) && std::log(u) >= (z2 / 2) + (d * (1 - v + std::log(v)));
    if (!rejected) {
      return d * v;
    }
  }
}

// Gamma(a) is Gamma(a + 1) times U^(1/a).
double Random::log_gamma(double shape) {
  if (shape >= 1) {
    return std::log(gamma(shape));
  }
  const double boosted = std::log(gamma(shape + 1));
  return boosted - (exponential() / shape);
}

}  // namespace bayes
