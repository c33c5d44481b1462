#include "math/special.hpp"

#include "math/quiet_policy.hpp"
// The policy must come first.
#include <boost/math/distributions/non_central_chi_squared.hpp>
#include <boost/math/distributions/non_central_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>

#include "math/log_space.hpp"

namespace bayes {
namespace {

template <class Law>
double tail_of(const Law& law, double x, Tail tail) {
  return tail == Tail::lower ? cdf(law, x) : cdf(complement(law, x));
}

}  // namespace

double digamma(double x) { return boost::math::digamma(x); }

double trigamma(double x) { return boost::math::trigamma(x); }

double normal_tail(double z, Tail tail) {
  return std::erfc((tail == Tail::lower ? -z : z) / std::numbers::sqrt2) / 2;
}

double log_normal_tail(double z, Tail tail) {
  const double out = tail == Tail::lower ? -z : z;
  if (out < 0) {
    return std::log1p(-normal_tail(out));
  }
  if (out < 37) {
    return std::log(normal_tail(-out));
  }
  // Abramowitz and Stegun 26.2.12.
  const double r = 1 / square(out);
  return -(square(out) + log_two_pi) / 2 - std::log(out) +
         std::log1p(-r * (1 - 3 * r * (1 - 5 * r * (1 - 7 * r * (1 - 9 * r)))));
}

double normal_tail_inverse(double p, Tail tail) {
  const double out = std::numbers::sqrt2 * boost::math::erfc_inv(2 * p);
  return tail == Tail::lower ? 0 - out : out;
}

double gamma_tail(double shape, double x, Tail tail) {
  if (std::isinf(x)) {
    return tail == Tail::lower ? 1 : 0;
  }
  return tail == Tail::lower ? boost::math::gamma_p(shape, x) : boost::math::gamma_q(shape, x);
}

double gamma_tail_inverse(double shape, double p, Tail tail) {
  return tail == Tail::lower ? boost::math::gamma_p_inv(shape, p)
                             : boost::math::gamma_q_inv(shape, p);
}

double beta_tail(double a, double b, double x, Tail tail) {
  return tail == Tail::lower ? boost::math::ibeta(a, b, x) : boost::math::ibetac(a, b, x);
}

double beta_tail_inverse(double a, double b, double p, Tail tail) {
  return 1 / (1 + 1 / beta_odds_tail_inverse(a, b, p, tail));
}

double beta_odds_tail(double a, double b, double odds, Tail tail) {
  return odds <= 1 ? beta_tail(a, b, odds / (1 + odds), tail)
                   : beta_tail(b, a, 1 / (1 + odds), opposite(tail));
}

double beta_odds_tail_inverse(double a, double b, double p, Tail tail) {
  if (a == b && p == 0.5) {
    return 1;
  }
  double rest = 0;
  const double x = tail == Tail::lower ? boost::math::ibeta_inv(a, b, p, &rest)
                                       : boost::math::ibetac_inv(a, b, p, &rest);
  return x / rest;
}

double noncentral_chi_square_tail(double df, double noncentrality, double x, Tail tail) {
  using Law = boost::math::non_central_chi_squared_distribution<double>;
  return tail_of(Law(df, noncentrality), x, tail);
}

double noncentral_t_tail(double df, double noncentrality, double x, Tail tail) {
  using Law = boost::math::non_central_t_distribution<double>;
  return tail_of(Law(df, noncentrality), x, tail);
}

}  // namespace bayes
