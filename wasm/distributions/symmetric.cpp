#include "distributions/symmetric.hpp"

namespace bayes {
namespace {

/// How far `z` lies into the given tail of a law that is symmetric about 0, and back again.
double outwards(double z, Tail tail) { return tail == Tail::lower ? -z : z; }

/// A tail of a symmetric law, from the mass beyond |z| on one side.
double symmetric_tail(double beyond, double z, Tail tail) {
  return outwards(z, tail) > 0 ? beyond : 1 - beyond;
}

/// The inverse, from the distance beyond which lies the smaller of p and 1 - p.
double symmetric_point(double distance, double p, Tail tail) {
  return outwards(p < 0.5 ? distance : -distance, tail);
}

/// log(1 + z^2), also where the square overflows.
double log1p_square(double z) {
  return std::abs(z) < 1e150 ? std::log1p(z * z) : 2 * std::log(std::abs(z));
}

}  // namespace

double Normal::log_density(double x) const {
  return -(square((x - mean) / sd) + log_two_pi) / 2 - std::log(sd);
}

Gradient<2> Normal::gradient(double x) const {
  const double z = (x - mean) / sd;
  return {-z / sd, {z / sd, (z * z - 1) / sd}};
}

double Normal::tail_mass(double x, Tail tail) const { return normal_tail((x - mean) / sd, tail); }

double Normal::tail_point(double p, Tail tail) const {
  return mean + sd * normal_tail_inverse(p, tail);
}

double Normal::draw(Random& random) const { return mean + sd * random.normal(); }

Moments Normal::moments() const { return {mean, square(sd), mean}; }

double StudentT::log_density(double x) const {
  const double width = scale * std::sqrt(df);
  return -(df + 1) / 2 * log1p_square((x - location) / width) - log_beta(df / 2, 0.5) -
         std::log(width);
}

Gradient<3> StudentT::gradient(double x) const {
  const double z = (x - location) / scale;
  const double pull = (df + 1) * z / (df + z * z);
  const double by_df =
      digamma((df + 1) / 2) - digamma(df / 2) - std::log1p(z * z / df) + (pull * z - 1) / df;
  return {-pull / scale, {by_df / 2, pull / scale, (pull * z - 1) / scale}};
}

double StudentT::tail_mass(double x, Tail tail) const {
  const double z = (x - location) / scale;
  return symmetric_tail(beta_odds_tail(0.5, df / 2, z * z / df, Tail::upper) / 2, z, tail);
}

double StudentT::tail_point(double p, Tail tail) const {
  const double odds = beta_odds_tail_inverse(0.5, df / 2, 2 * std::min(p, 1 - p), Tail::upper);
  return location + scale * symmetric_point(std::sqrt(df * odds), p, tail);
}

double StudentT::draw(Random& random) const {
  const double z = random.normal();
  return location + scale * z / std::sqrt(random.gamma(df / 2) * 2 / df);
}

Moments StudentT::moments() const {
  if (df <= 1) {
    return {.mode = location};
  }
  return {location, df > 2 ? square(scale) * df / (df - 2) : infinity, location};
}

double Logistic::log_density(double x) const {
  const double distance = std::abs(x - location) / scale;
  return -distance - 2 * softplus(-distance) - std::log(scale);
}

Gradient<2> Logistic::gradient(double x) const {
  const double z = (x - location) / scale;
  const double pull = std::tanh(z / 2);
  return {-pull / scale, {pull / scale, (pull * z - 1) / scale}};
}

double Logistic::tail_mass(double x, Tail tail) const {
  return inverse_logit(-outwards((x - location) / scale, tail));
}

double Logistic::tail_point(double p, Tail tail) const {
  return location - scale * outwards(logit(p), tail);
}

double Logistic::draw(Random& random) const { return tail_point(random.uniform(), Tail::lower); }

Moments Logistic::moments() const {
  return {location, square(std::numbers::pi * scale) / 3, location};
}

double DoubleExponential::log_density(double x) const {
  return -std::abs(x - location) / scale - std::log(2 * scale);
}

Gradient<2> DoubleExponential::gradient(double x) const {
  const double z = (x - location) / scale;
  const double pull = z == 0 ? 0 : std::copysign(1.0, z);
  return {-pull / scale, {pull / scale, (pull * z - 1) / scale}};
}

double DoubleExponential::tail_mass(double x, Tail tail) const {
  const double z = (x - location) / scale;
  return symmetric_tail(std::exp(-std::abs(z)) / 2, z, tail);
}

double DoubleExponential::tail_point(double p, Tail tail) const {
  return location + scale * symmetric_point(-std::log(2 * std::min(p, 1 - p)), p, tail);
}

double DoubleExponential::draw(Random& random) const {
  return tail_point(random.uniform(), Tail::lower);
}

Moments DoubleExponential::moments() const { return {location, 2 * square(scale), location}; }

double Uniform::log_density(double x) const {
  return support().contains(x) ? -std::log(upper - lower) : -infinity;
}

Gradient<2> Uniform::gradient(double /*x*/) const {
  return {0, {1 / (upper - lower), -1 / (upper - lower)}};
}

double Uniform::tail_mass(double x, Tail tail) const {
  return (tail == Tail::lower ? x - lower : upper - x) / (upper - lower);
}

double Uniform::tail_point(double p, Tail tail) const {
  return tail == Tail::lower ? lower + p * (upper - lower) : upper - p * (upper - lower);
}

double Uniform::draw(Random& random) const { return tail_point(random.uniform(), Tail::lower); }

Moments Uniform::moments() const { return {(lower + upper) / 2, square(upper - lower) / 12}; }

}  // namespace bayes
