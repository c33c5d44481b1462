#pragma once

#include "distributions/family.hpp"

/// Families with a centre of symmetry.
namespace bayes {

struct Normal {
  static constexpr std::string_view kind = "normal";
  static constexpr bool discrete = false;
  double mean;
  double sd;

  auto parameters() const {
    return std::array{must_be::finite("mean", mean), must_be::positive("sd", sd)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return real_line; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

struct StudentT {
  static constexpr std::string_view kind = "studentT";
  static constexpr bool discrete = false;
  double df;
  double location;
  double scale;

  auto parameters() const {
    return std::array{must_be::positive("df", df), must_be::finite("location", location),
                      must_be::positive("scale", scale)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return real_line; }
  double log_density(double x) const;
  Gradient<3> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

struct Logistic {
  static constexpr std::string_view kind = "logistic";
  static constexpr bool discrete = false;
  double location;
  double scale;

  auto parameters() const {
    return std::array{must_be::finite("location", location), must_be::positive("scale", scale)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return real_line; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

/// Density proportional to exp(-|x - location| / scale).
struct DoubleExponential {
  static constexpr std::string_view kind = "doubleExponential";
  static constexpr bool discrete = false;
  double location;
  double scale;

  auto parameters() const {
    return std::array{must_be::finite("location", location), must_be::positive("scale", scale)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return real_line; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

struct Uniform {
  static constexpr std::string_view kind = "uniform";
  static constexpr bool discrete = false;
  double lower;
  double upper;

  auto parameters() const {
    return std::array{
        must_be::finite("lower", lower),
        Constrained{"upper", upper, upper > lower && std::isfinite(upper - lower), "above lower"}};
  }
  void validate() const { enforce(parameters()); }
  Support support() const { return {lower, upper}; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

}  // namespace bayes
