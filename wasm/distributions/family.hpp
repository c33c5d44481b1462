#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <optional>
#include <span>
#include <string_view>

#include "math/log_space.hpp"
#include "math/random.hpp"
#include "math/special.hpp"

/// What every univariate family offers. distributions/tails.hpp builds CDFs and quantiles on it.
namespace bayes {

/// The ends belong to the support if they are finite.
struct Support {
  double lower;
  double upper;

  bool contains(double x) const { return x >= lower && x <= upper && std::isfinite(x); }
  bool contains_whole(double x) const { return contains(x) && x == std::floor(x); }
};

inline constexpr Support real_line{-infinity, infinity};
inline constexpr Support half_line{0, infinity};
inline constexpr Support unit_interval{0, 1};

/// A moment that diverges is infinite. One that is undefined is absent, and so is the mode of a
/// flat or U-shaped density.
struct Moments {
  std::optional<double> mean;
  std::optional<double> variance;
  std::optional<double> mode;
};

/// Derivatives of the log density, with the parameters in the order of the family's fields. One
/// with respect to a whole number is 0.
template <std::size_t Count>
struct Gradient {
  double x;
  std::array<double, Count> parameters;
};

/// A parameter's value, and whether it meets what its family requires.
struct Constrained {
  std::string_view name;
  double value;
  bool met;
  std::string_view requirement;
};

namespace must_be {

inline Constrained finite(std::string_view name, double value) {
  return {name, value, std::isfinite(value), "a finite number"};
}
inline Constrained positive(std::string_view name, double value) {
  return {name, value, value > 0 && value < infinity, "positive"};
}
inline Constrained non_negative(std::string_view name, double value) {
  return {name, value, half_line.contains(value), "zero or more"};
}
inline Constrained count(std::string_view name, double value) {
  return {name, value, half_line.contains_whole(value), "a whole number, zero or more"};
}
inline Constrained probability(std::string_view name, double value) {
  return {name, value, unit_interval.contains(value), "between 0 and 1"};
}
inline Constrained positive_probability(std::string_view name, double value) {
  return {name, value, value > 0 && value <= 1, "above 0 and at most 1"};
}

}  // namespace must_be

/// Throws an InputError that names the first parameter whose requirement is not met.
void enforce(std::span<const Constrained> parameters);

/// The members assume valid parameters. `log_density` takes any x, and is minus infinity outside
/// the support; `gradient` takes an x of positive density. `tail_mass` takes lower <= x < upper,
/// whole if the family is discrete. A family may add its inverse, `tail_point`, for 0 < p < 1.
template <class Law>
concept Family = requires(const Law law, double x, Random& random) {
  { Law::kind } -> std::convertible_to<std::string_view>;
  { Law::discrete } -> std::convertible_to<bool>;
  { law.parameters()[0] } -> std::convertible_to<Constrained>;
  law.validate();
  { law.support() } -> std::same_as<Support>;
  { law.log_density(x) } -> std::same_as<double>;
  { law.tail_mass(x, Tail::lower) } -> std::same_as<double>;
  { law.draw(random) } -> std::same_as<double>;
  { law.moments() } -> std::same_as<Moments>;
};

template <Family Law>
bool is_valid(const Law& law) {
  return std::ranges::all_of(law.parameters(), &Constrained::met);
}

/// A tail of a law whose upper tail is exp(-hazard).
inline double tail_from_hazard(double hazard, Tail tail) {
  return tail == Tail::lower ? -std::expm1(-hazard) : std::exp(-hazard);
}

inline double hazard_from_tail(double p, Tail tail) {
  return tail == Tail::lower ? -std::log1p(-p) : -std::log(p);
}

}  // namespace bayes
