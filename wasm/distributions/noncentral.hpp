#pragma once

#include "distributions/family.hpp"

/// Families whose density is itself a sum or an integral.
namespace bayes {

struct NoncentralChiSquare {
  static constexpr std::string_view kind = "noncentralChiSquare";
  static constexpr bool discrete = false;
  double df;
  double noncentrality;

  auto parameters() const {
    return std::array{must_be::positive("df", df),
                      must_be::non_negative("noncentrality", noncentrality)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

/// A Normal(location, scale) variable divided by sqrt(chi-square / df).
struct NoncentralT {
  static constexpr std::string_view kind = "noncentralT";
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
  double draw(Random& random) const;
  Moments moments() const;
};

/// Fisher's non-central law of the number of marked items among those drawn, when a marked item has
/// `odds` times the odds of being drawn.
struct Hypergeometric {
  static constexpr std::string_view kind = "hypergeometric";
  static constexpr bool discrete = true;
  double marked;
  double unmarked;
  double drawn;
  double odds;

  auto parameters() const {
    return std::array{
        must_be::count("marked", marked), must_be::count("unmarked", unmarked),
        Constrained{"drawn", drawn,
                    Support{0, std::min(marked + unmarked, 1e9)}.contains_whole(drawn),
                    "a whole number from 0 to the number of items, and at most a billion"},
        must_be::positive("odds", odds)};
  }
  void validate() const { enforce(parameters()); }
  Support support() const { return {std::max(0.0, drawn - unmarked), std::min(marked, drawn)}; }
  double log_density(double x) const;
  Gradient<4> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

}  // namespace bayes
