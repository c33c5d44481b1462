#include "distributions/log_scale.hpp"

#include "distributions/symmetric.hpp"

namespace bayes {
namespace {

/// The gradient for X, from the gradient for log X.
template <std::size_t Count>
Gradient<Count> exponentiated(const Gradient<Count>& of_log, double x) {
  return {(of_log.x - 1) / x, of_log.parameters};
}

}  // namespace

double LogNormal::log_density(double x) const {
  const double log_x = std::log(x);
  return x > 0 ? Normal{mean_log, sd_log}.log_density(log_x) - log_x : -infinity;
}

Gradient<2> LogNormal::gradient(double x) const {
  return exponentiated(Normal{mean_log, sd_log}.gradient(std::log(x)), x);
}

double LogNormal::tail_mass(double x, Tail tail) const {
  return Normal{mean_log, sd_log}.tail_mass(std::log(x), tail);
}

double LogNormal::tail_point(double p, Tail tail) const {
  return std::exp(Normal{mean_log, sd_log}.tail_point(p, tail));
}

double LogNormal::draw(Random& random) const {
  return std::exp(Normal{mean_log, sd_log}.draw(random));
}

Moments LogNormal::moments() const {
  const double variance_log = square(sd_log);
  const double mean = std::exp(mean_log + variance_log / 2);
  return {mean, square(mean) * std::expm1(variance_log), std::exp(mean_log - variance_log)};
}

double LogT::log_density(double x) const {
  const double log_x = std::log(x);
  return x > 0 ? StudentT{df, location, scale}.log_density(log_x) - log_x : -infinity;
}

Gradient<3> LogT::gradient(double x) const {
  return exponentiated(StudentT{df, location, scale}.gradient(std::log(x)), x);
}

double LogT::tail_mass(double x, Tail tail) const {
  return StudentT{df, location, scale}.tail_mass(std::log(x), tail);
}

double LogT::tail_point(double p, Tail tail) const {
  return std::exp(StudentT{df, location, scale}.tail_point(p, tail));
}

double LogT::draw(Random& random) const {
  return std::exp(StudentT{df, location, scale}.draw(random));
}

// With u = log x - location, the density is level where u^2 + (df + 1) u + df scale^2 = 0.
Moments LogT::moments() const {
  const double product = df * square(scale);
  const double discriminant = square(df + 1) - 4 * product;
  if (discriminant <= 0) {
    return {infinity, infinity, 0};
  }
  return {infinity, infinity,
          std::exp(location - 2 * product / (df + 1 + std::sqrt(discriminant)))};
}

}  // namespace bayes
