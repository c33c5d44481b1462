#include "distributions/survival.hpp"

#include "distributions/beta.hpp"
#include "distributions/gamma.hpp"

namespace bayes {

double Weibull::log_density(double x) const {
  if (!support().contains(x)) {
    return -infinity;
  }
  return std::log(shape * rate) + xlogy(shape - 1, x) - rate * std::pow(x, shape);
}

Gradient<2> Weibull::gradient(double x) const {
  const double excess = 1 - rate * std::pow(x, shape);
  return {(shape * excess - 1) / x, {1 / shape + std::log(x) * excess, excess / rate}};
}

double Weibull::tail_mass(double x, Tail tail) const {
  return tail_from_hazard(rate * std::pow(x, shape), tail);
}

double Weibull::tail_point(double p, Tail tail) const {
  return std::pow(hazard_from_tail(p, tail) / rate, 1 / shape);
}

double Weibull::draw(Random& random) const {
  return std::pow(random.exponential() / rate, 1 / shape);
}

Moments Weibull::moments() const {
  return GeneralisedGamma{1, std::pow(rate, 1 / shape), shape}.moments();
}

double Pareto::log_density(double x) const {
  return x >= minimum ? std::log(shape) - std::log(x) - shape * std::log(x / minimum) : -infinity;
}

Gradient<2> Pareto::gradient(double x) const {
  return {-(shape + 1) / x, {1 / shape - std::log(x / minimum), shape / minimum}};
}

double Pareto::tail_mass(double x, Tail tail) const {
  return Lomax{shape, minimum}.tail_mass(x - minimum, tail);
}

double Pareto::tail_point(double p, Tail tail) const {
  return minimum * std::exp(hazard_from_tail(p, tail) / shape);
}

double Pareto::draw(Random& random) const {
  return minimum * std::exp(random.exponential() / shape);
}

Moments Pareto::moments() const {
  return {shape > 1 ? shape * minimum / (shape - 1) : infinity,
          Lomax{shape, minimum}.moments().variance, minimum};
}

double Lomax::log_density(double x) const {
  return x >= 0 ? std::log(shape / scale) - (shape + 1) * std::log1p(x / scale) : -infinity;
}

Gradient<2> Lomax::gradient(double x) const {
  const double pull = (shape + 1) / (x + scale);
  return {-pull, {1 / shape - std::log1p(x / scale), shape / scale - pull}};
}

double Lomax::tail_mass(double x, Tail tail) const {
  return tail_from_hazard(shape * std::log1p(x / scale), tail);
}

double Lomax::tail_point(double p, Tail tail) const {
  return scale * std::expm1(hazard_from_tail(p, tail) / shape);
}

double Lomax::draw(Random& random) const {
  return scale * std::expm1(random.exponential() / shape);
}

Moments Lomax::moments() const { return BetaPrime{1, shape, scale}.moments(); }

double SquareRoot::log_density(double x) const { return Weibull{0.5, rate}.log_density(x); }

Gradient<1> SquareRoot::gradient(double x) const {
  const Gradient<2> weibull = Weibull{0.5, rate}.gradient(x);
  return {weibull.x, {weibull.parameters[1]}};
}

double SquareRoot::tail_mass(double x, Tail tail) const {
  return tail_from_hazard(rate * std::sqrt(x), tail);
}

double SquareRoot::tail_point(double p, Tail tail) const {
  return square(hazard_from_tail(p, tail) / rate);
}

double SquareRoot::draw(Random& random) const { return square(random.exponential() / rate); }

Moments SquareRoot::moments() const { return {2 / square(rate), 20 / square(square(rate)), 0}; }

double SquareRootMarginal::log_density(double x) const {
  if (x < 0) {
    return -infinity;
  }
  return Lomax{shape, rate}.log_density(std::sqrt(x)) - std::log(2 * std::sqrt(x));
}

Gradient<2> SquareRootMarginal::gradient(double x) const {
  const Gradient<2> root = Lomax{shape, rate}.gradient(std::sqrt(x));
  return {(root.x * std::sqrt(x) - 1) / (2 * x), root.parameters};
}

double SquareRootMarginal::tail_mass(double x, Tail tail) const {
  return Lomax{shape, rate}.tail_mass(std::sqrt(x), tail);
}

double SquareRootMarginal::tail_point(double p, Tail tail) const {
  return square(Lomax{shape, rate}.tail_point(p, tail));
}

double SquareRootMarginal::draw(Random& random) const {
  return square(Lomax{shape, rate}.draw(random));
}

Moments SquareRootMarginal::moments() const {
  const double mean = shape > 2 ? 2 * rate / (shape - 1) * rate / (shape - 2) : infinity;
  return {mean, shape > 4 ? mean * (12 * rate / (shape - 3) * rate / (shape - 4) - mean) : infinity,
          0};
}

}  // namespace bayes
