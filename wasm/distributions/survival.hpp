#pragma once

#include "distributions/family.hpp"

/// Families that are defined by a simple upper tail.
namespace bayes {

/// P(X > x) = exp(-rate x^shape).
struct Weibull {
  static constexpr std::string_view kind = "weibull";
  static constexpr bool discrete = false;
  double shape;
  double rate;

  auto parameters() const {
    return std::array{must_be::positive("shape", shape), must_be::positive("rate", rate)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

/// P(X > x) = (minimum / x)^shape.
struct Pareto {
  static constexpr std::string_view kind = "pareto";
  static constexpr bool discrete = false;
  double shape;
  double minimum;

  auto parameters() const {
    return std::array{must_be::positive("shape", shape), must_be::positive("minimum", minimum)};
  }
  void validate() const { enforce(parameters()); }
  Support support() const { return {minimum, infinity}; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

/// P(X > x) = (1 + x / scale)^-shape: an exponential whose rate is Gamma(shape, rate `scale`).
struct Lomax {
  static constexpr std::string_view kind = "lomax";
  static constexpr bool discrete = false;
  double shape;
  double scale;

  auto parameters() const {
    return std::array{must_be::positive("shape", shape), must_be::positive("scale", scale)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

/// P(X > x) = exp(-rate sqrt(x)).
struct SquareRoot {
  static constexpr std::string_view kind = "squareRoot";
  static constexpr bool discrete = false;
  double rate;

  auto parameters() const { return std::array{must_be::positive("rate", rate)}; }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<1> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

/// P(X > x) = (1 + sqrt(x) / rate)^-shape: the square-root law whose rate is Gamma(shape, rate).
struct SquareRootMarginal {
  static constexpr std::string_view kind = "squareRootMarginal";
  static constexpr bool discrete = false;
  double shape;
  double rate;

  auto parameters() const {
    return std::array{must_be::positive("shape", shape), must_be::positive("rate", rate)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

}  // namespace bayes
