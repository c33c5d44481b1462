#pragma once

#include "distributions/family.hpp"

/// Counts of successes, failures and events.
namespace bayes {

struct Bernoulli {
  static constexpr std::string_view kind = "bernoulli";
  static constexpr bool discrete = true;
  double p;

  auto parameters() const { return std::array{must_be::probability("p", p)}; }
  void validate() const { enforce(parameters()); }
  static Support support() { return unit_interval; }
  double log_density(double x) const;
  Gradient<1> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

struct Binomial {
  static constexpr std::string_view kind = "binomial";
  static constexpr bool discrete = true;
  double trials;
  double p;

  auto parameters() const {
    return std::array{must_be::count("trials", trials), must_be::probability("p", p)};
  }
  void validate() const { enforce(parameters()); }
  Support support() const { return {0, trials}; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

struct Poisson {
  static constexpr std::string_view kind = "poisson";
  static constexpr bool discrete = true;
  double rate;

  auto parameters() const { return std::array{must_be::non_negative("rate", rate)}; }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<1> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

/// The number of failures before the first success.
struct Geometric {
  static constexpr std::string_view kind = "geometric";
  static constexpr bool discrete = true;
  double p;

  auto parameters() const { return std::array{must_be::positive_probability("p", p)}; }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<1> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

/// The number of failures before success number `size`, which need not be whole.
struct NegativeBinomial {
  static constexpr std::string_view kind = "negativeBinomial";
  static constexpr bool discrete = true;
  double size;
  double p;

  auto parameters() const {
    return std::array{must_be::non_negative("size", size), must_be::positive_probability("p", p)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

}  // namespace bayes
