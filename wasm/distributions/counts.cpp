#include "distributions/counts.hpp"

#include <boost/random/binomial_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>

namespace bayes {
namespace {

/// Past this mean the exact methods lose their digits, and a count's skewness is below 1e-6.
constexpr double normal_from = 1e12;

double draw_rounded_normal(double mean, double variance, Random& random) {
  return std::isfinite(mean) ? std::round(mean + std::sqrt(variance) * random.normal()) : mean;
}

}  // namespace

double Bernoulli::log_density(double x) const {
  if (x == 1) {
    return std::log(p);
  }
  return x == 0 ? std::log1p(-p) : -infinity;
}

Gradient<1> Bernoulli::gradient(double x) const { return {0, {1 / (x == 1 ? p : p - 1)}}; }

double Bernoulli::tail_mass(double /*x*/, Tail tail) const {
  return tail == Tail::lower ? 1 - p : p;
}

double Bernoulli::draw(Random& random) const { return random.uniform() < p ? 1 : 0; }

Moments Bernoulli::moments() const { return Binomial{1, p}.moments(); }

double Binomial::log_density(double x) const {
  return support().contains_whole(x) ? log_binomial_term(x, trials - x, p) : -infinity;
}

Gradient<2> Binomial::gradient(double x) const {
  return {0, {0, xdivy(x, p) - xdivy(trials - x, 1 - p)}};
}

double Binomial::tail_mass(double x, Tail tail) const {
  return beta_tail(x + 1, trials - x, p, opposite(tail));
}

double Binomial::draw(Random& random) const {
  if (p > 0.5) {
    return trials - Binomial{trials, 1 - p}.draw(random);
  }
  if (trials < normal_from && p > 1e-9) {
    using Law = boost::random::binomial_distribution<std::int64_t>;
    return static_cast<double>(Law(static_cast<std::int64_t>(trials), p)(random));
  }
  return p < 1e-6 ? std::min(Poisson{trials * p}.draw(random), trials)
                  : draw_rounded_normal(trials * p, trials * p * (1 - p), random);
}

Moments Binomial::moments() const {
  return {trials * p, trials * p * (1 - p), std::min(std::floor((trials + 1) * p), trials)};
}

double Poisson::log_density(double x) const {
  return support().contains_whole(x) ? log_poisson_term(x, rate) : -infinity;
}

Gradient<1> Poisson::gradient(double x) const { return {0, {xdivy(x, rate) - 1}}; }

double Poisson::tail_mass(double x, Tail tail) const {
  return gamma_tail(x + 1, rate, opposite(tail));
}

double Poisson::draw(Random& random) const {
  if (rate > 0 && rate < normal_from) {
    return static_cast<double>(boost::random::poisson_distribution<std::int64_t>(rate)(random));
  }
  return draw_rounded_normal(rate, rate, random);
}

Moments Poisson::moments() const { return {rate, rate, std::floor(rate)}; }

double Geometric::log_density(double x) const {
  return support().contains_whole(x) ? std::log(p) + xlog1py(x, -p) : -infinity;
}

Gradient<1> Geometric::gradient(double x) const { return {0, {1 / p - xdivy(x, 1 - p)}}; }

double Geometric::tail_mass(double x, Tail tail) const {
  return tail_from_hazard(-(x + 1) * std::log1p(-p), tail);
}

double Geometric::draw(Random& random) const {
  return std::floor(random.exponential() / -std::log1p(-p));
}

Moments Geometric::moments() const { return NegativeBinomial{1, p}.moments(); }

double NegativeBinomial::log_density(double x) const {
  if (x == 0) {
    return size * std::log(p);
  }
  return support().contains_whole(x) ? std::log(size / (size + x)) + log_binomial_term(size, x, p)
                                     : -infinity;
}

Gradient<2> NegativeBinomial::gradient(double x) const {
  return {
      0,
      {std::log(p) + (x == 0 ? 0 : digamma(size + x) - digamma(size)), size / p - xdivy(x, 1 - p)}};
}

double NegativeBinomial::tail_mass(double x, Tail tail) const {
  return size == 0 ? tail_from_hazard(infinity, tail) : beta_tail(size, x + 1, p, tail);
}

double NegativeBinomial::draw(Random& random) const {
  return size == 0 ? 0 : Poisson{random.gamma(size) * (1 - p) / p}.draw(random);
}

Moments NegativeBinomial::moments() const {
  const double odds = (1 - p) / p;
  return {size * odds, size * odds / p, std::floor(std::max(size - 1, 0.0) * odds)};
}

}  // namespace bayes
