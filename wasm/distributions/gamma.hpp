#pragma once

#include "distributions/family.hpp"

/// The gamma distribution and its powers.
namespace bayes {

/// Density proportional to x^(shape - 1) exp(-rate x).
struct Gamma {
  static constexpr std::string_view kind = "gamma";
  static constexpr bool discrete = false;
  double shape;
  double rate;

  static Gamma with_rate(double shape, double rate) { return {shape, rate}; }
  static Gamma with_scale(double shape, double scale) { return {shape, 1 / scale}; }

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

/// Density proportional to x^(-shape - 1) exp(-scale / x): 1 / X is gamma with rate `scale`.
struct InverseGamma {
  static constexpr std::string_view kind = "inverseGamma";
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

struct Exponential {
  static constexpr std::string_view kind = "exponential";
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

struct ChiSquare {
  static constexpr std::string_view kind = "chiSquare";
  static constexpr bool discrete = false;
  double df;

  auto parameters() const { return std::array{must_be::positive("df", df)}; }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<1> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

/// (rate X)^power is gamma with this shape and rate 1.
struct GeneralisedGamma {
  static constexpr std::string_view kind = "generalisedGamma";
  static constexpr bool discrete = false;
  double shape;
  double rate;
  double power;

  auto parameters() const {
    return std::array{must_be::positive("shape", shape), must_be::positive("rate", rate),
                      must_be::positive("power", power)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<3> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

}  // namespace bayes
