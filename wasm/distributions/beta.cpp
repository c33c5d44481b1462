#include "distributions/beta.hpp"

#include "math/calculus.hpp"

namespace bayes {
namespace {

/// The log odds of a Beta(a, b) draw. Tiny shapes would give 0 / 0 as a ratio of gammas.
double draw_log_odds(double a, double b, Random& random) {
  const double numerator = random.log_gamma(a);
  return numerator - random.log_gamma(b);
}

double log_odds_variance(const Beta& law) { return trigamma(law.a) + trigamma(law.b); }

/// The density of the log odds, taken from the nearer end of (0, 1).
double log_odds_density(const Beta& law, double z) {
  const Beta near = z < 0 ? law : Beta{law.b, law.a};
  const double distance = std::abs(z);
  if (distance > 700) {
    return std::exp(-near.a * distance - log_beta(law.a, law.b));
  }
  return std::exp(near.log_density(inverse_logit(-distance)) - distance - 2 * softplus(-distance));
}

/// A tail of the log odds. Past the range of doubles the leading term of its series is exact.
double log_odds_tail(const Beta& law, double z, Tail tail) {
  if (std::abs(z) <= 700) {
    return beta_odds_tail(law.a, law.b, std::exp(z), tail);
  }
  const double beyond = log_odds_density(law, z) / (z < 0 ? law.a : law.b);
  return (z < 0) == (tail == Tail::lower) ? beyond : 1 - beyond;
}

BetaPrime as_beta_prime(const FisherF& law) {
  return {law.numerator_df / 2, law.denominator_df / 2, law.denominator_df / law.numerator_df};
}

}  // namespace

double Beta::log_density(double x) const {
  if (!support().contains(x)) {
    return -infinity;
  }
  if (std::min(a, b) > 256) {
    return std::log(a + b - 1) + log_binomial_term(a - 1, b - 1, x);
  }
  return xlogy(a - 1, x) + xlog1py(b - 1, -x) - log_beta(a, b);
}

Gradient<2> Beta::gradient(double x) const {
  const double both = digamma(a + b);
  return {xdivy(a - 1, x) - xdivy(b - 1, 1 - x),
          {std::log(x) + both - digamma(a), std::log1p(-x) + both - digamma(b)}};
}

double Beta::tail_mass(double x, Tail tail) const { return beta_tail(a, b, x, tail); }

double Beta::tail_point(double p, Tail tail) const { return beta_tail_inverse(a, b, p, tail); }

double Beta::draw(Random& random) const {
  if (std::min(a, b) < 1) {
    return inverse_logit(draw_log_odds(a, b, random));
  }
  const double part = random.gamma(a);
  return part / (part + random.gamma(b));
}

Moments Beta::moments() const {
  const double sum = a + b;
  Moments result{a / sum, (a / sum) * (b / sum) / (sum + 1)};
  if (a > 1 && b > 1) {
    result.mode = (a - 1) / (sum - 2);
  } else if (a != b && std::max(a, b) >= 1) {
    result.mode = a < b ? 0 : 1;
  }
  return result;
}

double BetaPrime::log_density(double x) const {
  if (!support().contains(x)) {
    return -infinity;
  }
  const Beta near = x <= scale ? Beta{a, b} : Beta{b, a};
  return near.log_density(std::min(x, scale) / (x + scale)) + std::log(scale) -
         2 * std::log(x + scale);
}

Gradient<3> BetaPrime::gradient(double x) const {
  const double both = digamma(a + b);
  const double pull = (a + b) / (x + scale);
  return {xdivy(a - 1, x) - pull,
          {both - digamma(a) - std::log1p(scale / x), both - digamma(b) - std::log1p(x / scale),
           b / scale - pull}};
}

double BetaPrime::tail_mass(double x, Tail tail) const {
  return beta_odds_tail(a, b, x / scale, tail);
}

double BetaPrime::tail_point(double p, Tail tail) const {
  return scale * beta_odds_tail_inverse(a, b, p, tail);
}

double BetaPrime::draw(Random& random) const {
  return scale * std::exp(draw_log_odds(a, b, random));
}

Moments BetaPrime::moments() const {
  const double mean = b > 1 ? scale * a / (b - 1) : infinity;
  return {mean, b > 2 ? mean * (mean + scale) / (b - 2) : infinity,
          scale * std::max(a - 1, 0.0) / (b + 1)};
}

double FisherF::log_density(double x) const { return as_beta_prime(*this).log_density(x); }

Gradient<2> FisherF::gradient(double x) const {
  const BetaPrime law = as_beta_prime(*this);
  const auto [by_x, by] = law.gradient(x);
  return {by_x, {by[0] / 2 - by[2] * law.scale / numerator_df, by[1] / 2 + by[2] / numerator_df}};
}

double FisherF::tail_mass(double x, Tail tail) const {
  return as_beta_prime(*this).tail_mass(x, tail);
}

double FisherF::tail_point(double p, Tail tail) const {
  return as_beta_prime(*this).tail_point(p, tail);
}

double FisherF::draw(Random& random) const { return as_beta_prime(*this).draw(random); }

Moments FisherF::moments() const { return as_beta_prime(*this).moments(); }

// Averages the wider law's tail over the narrower law, on the log odds, where both are smooth.
double probability_below(const Beta& x, const Beta& y) {
  const bool over_x = log_odds_variance(x) < log_odds_variance(y);
  const Beta& narrow = over_x ? x : y;
  const Beta& wide = over_x ? y : x;
  const double centre = std::log(narrow.a / narrow.b);
  const double scale = 3 * std::sqrt(log_odds_variance(narrow));
  const auto weighted_tail = [&](double u) {
    const double z = centre + scale * u;
    const double weight = scale * log_odds_density(narrow, z);
    return weight > 0 ? weight * log_odds_tail(wide, z, over_x ? Tail::upper : Tail::lower) : 0;
  };
  return std::min(integrate(weighted_tail, -infinity, infinity, 1e-8), 1.0);
}

}  // namespace bayes
