#pragma once

#include "distributions/family.hpp"
#include "math/calculus.hpp"

/// Probabilities and quantiles of any family, for any argument.
namespace bayes {

/// The least whole number in `support` at which `reached` holds, searching outwards from `guess`.
double first_whole_where(const std::function<bool(double)>& reached, Support support, double guess);

/// A quantile, for 0 < p < 1, from the tail probabilities alone. A discrete search starts at
/// `guess`.
double search_quantile(const std::function<double(double, Tail)>& probability, Support support,
                       bool discrete, double guess, double p, Tail tail);

/// The log of a tail too small for a double, from the log density, which must fall along it.
double log_far_tail(const RealFunction& log_density, Support support, bool discrete, double x,
                    Tail tail);

template <Family Law>
double density(const Law& law, double x) {
  return std::exp(law.log_density(x));
}

template <Family Law>
double tail_probability(const Law& law, double x, Tail tail) {
  const Support support = law.support();
  if (std::isnan(x)) {
    return x;
  }
  if (x >= support.upper) {
    return tail == Tail::lower ? 1 : 0;
  }
  if (Law::discrete ? x < support.lower : x <= support.lower) {
    return tail == Tail::lower ? 0 : 1;
  }
  return law.tail_mass(Law::discrete ? std::floor(x) : x, tail);
}

template <Family Law>
double log_tail_probability(const Law& law, double x, Tail tail) {
  const double p = tail_probability(law, x, tail);
  if (p > 0.99) {
    return std::log1p(-tail_probability(law, x, opposite(tail)));
  }
  if (p < 1e-290) {
    return log_far_tail([&law](double y) { return law.log_density(y); }, law.support(),
                        Law::discrete, x, tail);
  }
  return std::log(p);
}

/// P(X <= x).
template <Family Law>
double cdf(const Law& law, double x) {
  return tail_probability(law, x, Tail::lower);
}

/// P(X > x).
template <Family Law>
double upper_tail(const Law& law, double x) {
  return tail_probability(law, x, Tail::upper);
}

template <Family Law>
double log_upper_tail(const Law& law, double x) {
  return log_tail_probability(law, x, Tail::upper);
}

/// The least x with P(X <= x) >= p or, for the upper tail, with P(X > x) <= p.
template <Family Law>
double quantile(const Law& law, double p, Tail tail = Tail::lower) {
  const Support support = law.support();
  if (std::isnan(p)) {
    return p;
  }
  if (p <= 0 || p >= 1) {
    return (p <= 0) == (tail == Tail::lower) ? support.lower : support.upper;
  }
  if constexpr (requires { law.tail_point(p, tail); }) {
    return law.tail_point(p, tail);
  } else {
    const double guess = Law::discrete ? law.moments().mode.value_or(support.lower) : 0;
    return search_quantile([&law](double x, Tail side) { return tail_probability(law, x, side); },
                           support, Law::discrete, guess, p, tail);
  }
}

}  // namespace bayes
