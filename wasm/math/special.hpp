#pragma once

/// Boost's special functions, compiled once. None throws or aborts: an argument outside the domain
/// gives NaN, and a result too large gives infinity. The log gamma function is `std::lgamma`.
namespace bayes {

/// The lower tail is P(X <= x) and the upper is P(X > x). Each is computed directly, so a tiny one
/// keeps its digits.
enum class Tail { lower, upper };

constexpr Tail opposite(Tail tail) { return tail == Tail::lower ? Tail::upper : Tail::lower; }

double digamma(double x);
double trigamma(double x);

/// The standard normal distribution.
double normal_tail(double z, Tail tail = Tail::lower);
double log_normal_tail(double z, Tail tail = Tail::lower);
double normal_tail_inverse(double p, Tail tail = Tail::lower);

/// The regularised incomplete gamma function: a tail of the gamma distribution with rate 1.
double gamma_tail(double shape, double x, Tail tail);
double gamma_tail_inverse(double shape, double p, Tail tail);

/// The regularised incomplete beta function: a tail of the beta distribution.
double beta_tail(double a, double b, double x, Tail tail);
double beta_tail_inverse(double a, double b, double p, Tail tail);

/// The same in terms of the odds x / (1 - x), which keep their digits when x is close to 1.
double beta_odds_tail(double a, double b, double odds, Tail tail);
double beta_odds_tail_inverse(double a, double b, double p, Tail tail);

double noncentral_chi_square_tail(double df, double noncentrality, double x, Tail tail);
double noncentral_t_tail(double df, double noncentrality, double x, Tail tail);

}  // namespace bayes
