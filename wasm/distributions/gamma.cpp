#include "distributions/gamma.hpp"

namespace bayes {

double Gamma::log_density(double x) const {
  if (!support().contains(x)) {
    return -infinity;
  }
  if (shape > 256) {
    return std::log(rate) + log_poisson_term(shape - 1, rate * x);
  }
  return shape * std::log(rate) + xlogy(shape - 1, x) - rate * x - std::lgamma(shape);
}

Gradient<2> Gamma::gradient(double x) const {
  return {xdivy(shape - 1, x) - rate,
          {std::log(rate) + std::log(x) - digamma(shape), shape / rate - x}};
}

double Gamma::tail_mass(double x, Tail tail) const { return gamma_tail(shape, rate * x, tail); }

double Gamma::tail_point(double p, Tail tail) const {
  return gamma_tail_inverse(shape, p, tail) / rate;
}

double Gamma::draw(Random& random) const { return random.gamma(shape) / rate; }

Moments Gamma::moments() const {
  return {shape / rate, shape / rate / rate, std::max(shape - 1, 0.0) / rate};
}

double InverseGamma::log_density(double x) const {
  return x > 0 && x < infinity ? Gamma{shape, scale}.log_density(1 / x) - 2 * std::log(x)
                               : -infinity;
}

Gradient<2> InverseGamma::gradient(double x) const {
  return {(scale / x - shape - 1) / x, Gamma{shape, scale}.gradient(1 / x).parameters};
}

double InverseGamma::tail_mass(double x, Tail tail) const {
  return gamma_tail(shape, scale / x, opposite(tail));
}

double InverseGamma::tail_point(double p, Tail tail) const {
  return scale / gamma_tail_inverse(shape, p, opposite(tail));
}

double InverseGamma::draw(Random& random) const { return scale / random.gamma(shape); }

Moments InverseGamma::moments() const {
  const double mean = shape > 1 ? scale / (shape - 1) : infinity;
  return {mean, shape > 2 ? square(mean) / (shape - 2) : infinity, scale / (shape + 1)};
}

double Exponential::log_density(double x) const {
  return x >= 0 ? std::log(rate) - rate * x : -infinity;
}

Gradient<1> Exponential::gradient(double x) const { return {-rate, {1 / rate - x}}; }

double Exponential::tail_mass(double x, Tail tail) const {
  return tail_from_hazard(rate * x, tail);
}

double Exponential::tail_point(double p, Tail tail) const {
  return hazard_from_tail(p, tail) / rate;
}

double Exponential::draw(Random& random) const { return random.exponential() / rate; }

Moments Exponential::moments() const { return Gamma{1, rate}.moments(); }

double ChiSquare::log_density(double x) const { return Gamma{df / 2, 0.5}.log_density(x); }

Gradient<1> ChiSquare::gradient(double x) const {
  const Gradient<2> gamma = Gamma{df / 2, 0.5}.gradient(x);
  return {gamma.x, {gamma.parameters[0] / 2}};
}

double ChiSquare::tail_mass(double x, Tail tail) const { return gamma_tail(df / 2, x / 2, tail); }

double ChiSquare::tail_point(double p, Tail tail) const {
  return 2 * gamma_tail_inverse(df / 2, p, tail);
}

double ChiSquare::draw(Random& random) const { return 2 * random.gamma(df / 2); }

Moments ChiSquare::moments() const { return Gamma{df / 2, 0.5}.moments(); }

double GeneralisedGamma::log_density(double x) const {
  if (!support().contains(x)) {
    return -infinity;
  }
  return std::log(power * rate) + xlogy(shape * power - 1, rate * x) - std::pow(rate * x, power) -
         std::lgamma(shape);
}

Gradient<3> GeneralisedGamma::gradient(double x) const {
  const double log_scaled = std::log(rate * x);
  const double excess = shape - std::pow(rate * x, power);
  return {(power * excess - 1) / x,
          {power * log_scaled - digamma(shape), power * excess / rate,
           1 / power + log_scaled * excess}};
}

double GeneralisedGamma::tail_mass(double x, Tail tail) const {
  return gamma_tail(shape, std::pow(rate * x, power), tail);
}

double GeneralisedGamma::tail_point(double p, Tail tail) const {
  return std::pow(gamma_tail_inverse(shape, p, tail), 1 / power) / rate;
}

double GeneralisedGamma::draw(Random& random) const {
  return std::exp(random.log_gamma(shape) / power) / rate;
}

Moments GeneralisedGamma::moments() const {
  const auto raw = [this](double order) {
    return std::exp(std::lgamma(shape + order / power) - std::lgamma(shape) -
                    order * std::log(rate));
  };
  return {raw(1), raw(2) - square(raw(1)),
          std::pow(std::max(shape - 1 / power, 0.0), 1 / power) / rate};
}

}  // namespace bayes
