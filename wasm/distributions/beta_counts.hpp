#pragma once

#include "distributions/family.hpp"

/// Counts whose chance of success is drawn from Beta(a, b).
namespace bayes {

struct BetaBinomial {
  static constexpr std::string_view kind = "betaBinomial";
  static constexpr bool discrete = true;
  double trials;
  double a;
  double b;

  auto parameters() const {
    return std::array{Constrained{"trials", trials, Support{0, 1e9}.contains_whole(trials),
                                  "a whole number from 0 to a billion"},
                      must_be::positive("a", a), must_be::positive("b", b)};
  }
  void validate() const { enforce(parameters()); }
  Support support() const { return {0, trials}; }
  double log_density(double x) const;
  Gradient<3> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

struct BetaNegativeBinomial {
  static constexpr std::string_view kind = "betaNegativeBinomial";
  static constexpr bool discrete = true;
  double size;
  double a;
  double b;

  auto parameters() const {
    return std::array{must_be::positive("size", size), must_be::positive("a", a),
                      must_be::positive("b", b)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<3> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

}  // namespace bayes
