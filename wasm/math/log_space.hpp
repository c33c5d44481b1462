#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>

/// Arithmetic on logarithms that neither overflows nor loses the small term.
namespace bayes {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double log_two_pi = 1.8378770664093454836;

constexpr double square(double x) { return x * x; }

/// log(1 + e^x).
inline double softplus(double x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); }

/// log(1 - e^x) for x <= 0 (Mächler 2012).
inline double log1mexp(double x) {
  return x > -std::numbers::ln2 ? std::log(-std::expm1(x)) : std::log1p(-std::exp(x));
}

inline double logit(double p) { return std::log(p / (1 - p)); }

inline double inverse_logit(double x) {
  const double small = std::exp(-std::abs(x));
  return (x < 0 ? small : 1) / (1 + small);
}

/// x log y, where 0 log 0 is 0.
inline double xlogy(double x, double y) { return x == 0 ? 0 : x * std::log(y); }

/// x log(1 + y), where 0 log 0 is 0.
inline double xlog1py(double x, double y) { return x == 0 ? 0 : x * std::log1p(y); }

/// x / y where 0 / 0 is 0: the derivative of `xlogy` in y.
inline double xdivy(double x, double y) { return x == 0 ? 0 : x / y; }

/// log(e^a + e^b).
inline double log_sum_exp(double a, double b) {
  const double largest = std::max(a, b);
  return std::isinf(largest) ? largest : largest + std::log1p(std::exp(-std::abs(a - b)));
}

/// The log of an empty sum is minus infinity.
double log_sum_exp(std::span<const double> logs);

/// Turns log weights into probabilities, in place, and returns the log of their total.
double normalise_logs(std::span<double> logs);

double log_factorial(double n);
double log_beta(double a, double b);

/// Minus infinity unless 0 <= k <= n.
double log_choose(double n, double k);

// These two take real counts, so they also give the gamma and beta densities. They keep their
// digits for huge counts, where the textbook sum of log gammas cancels (Loader 2000).

/// log(mean^k e^-mean / k!) for k > -1.
double log_poisson_term(double k, double mean);

/// log((s + f)! / (s! f!) p^s (1 - p)^f) for s, f >= 0.
double log_binomial_term(double successes, double failures, double p);

}  // namespace bayes
