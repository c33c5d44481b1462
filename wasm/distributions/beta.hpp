#pragma once

#include "distributions/family.hpp"

/// The beta distribution and its odds.
namespace bayes {

struct Beta {
  static constexpr std::string_view kind = "beta";
  static constexpr bool discrete = false;
  double a;
  double b;

  auto parameters() const {
    return std::array{must_be::positive("a", a), must_be::positive("b", b)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return unit_interval; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

/// X / scale is the odds of a Beta(a, b) variable: a gamma whose rate is itself gamma.
struct BetaPrime {
  static constexpr std::string_view kind = "betaPrime";
  static constexpr bool discrete = false;
  double a;
  double b;
  double scale;

  auto parameters() const {
    return std::array{must_be::positive("a", a), must_be::positive("b", b),
                      must_be::positive("scale", scale)};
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

struct FisherF {
  static constexpr std::string_view kind = "fisherF";
  static constexpr bool discrete = false;
  double numerator_df;
  double denominator_df;

  auto parameters() const {
    return std::array{must_be::positive("numeratorDf", numerator_df),
                      must_be::positive("denominatorDf", denominator_df)};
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

/// P(X < Y) for independent X and Y.
double probability_below(const Beta& x, const Beta& y);

}  // namespace bayes
