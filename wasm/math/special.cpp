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

#include "math/calculus.hpp"
#include "math/log_space.hpp"

namespace bayes {
namespace {

/// The policy under which Boost's functions call each other. Any other would instantiate them
/// twice.
using Policy = boost::math::policies::policy<boost::math::policies::promote_float<false>>;

template <class Law>
double tail_of(const Law& law, double x, Tail tail) {
  return tail == Tail::lower ? cdf(law, x) : cdf(complement(law, x));
}

/// Past this shape Boost's series for the gamma tails are slow, and then stop before they converge.
constexpr double huge_shape = 1e8;

/// The start of Temme's uniform expansion (DLMF 8.12).
double huge_gamma_tail(double shape, double x, Tail tail) {
  const double excess = (x - shape) / shape;
  if (std::abs(excess) > 0.1) {
    return (excess > 0) == (tail == Tail::lower) ? 1 : 0;
  }
  const double eta = std::copysign(std::sqrt(-2 * boost::math::log1pmx(excess, Policy())), excess);
  const double z = eta * std::sqrt(shape);
  const double rest = std::exp(-(z * z + log_two_pi) / 2) / std::sqrt(shape) *
                      (1.0 / 3 - eta / 12 + 2 * eta * eta / 135 + 1 / (540 * shape));
  return normal_tail(z, tail) + (tail == Tail::lower ? rest : -rest);
}

/// The least x >= 0 at which a tail reaches p.
double search_tail(const RealFunction& mass, double p, Tail tail) {
  return first_where([&](double x) { return tail == Tail::lower ? mass(x) >= p : mass(x) <= p; }, 0,
                     infinity);
}

/// Boost's series for the non-central t has about ten terms for each unit of non-centrality.
constexpr double huge_noncentrality = 1000;

/// (Z + noncentrality) / S is below x if Z + noncentrality is below x S. This averages over the
/// narrower of those two sides, by the trapezoid rule on a normal score.
double huge_noncentral_t_tail(double df, double noncentrality, double x, Tail tail) {
  if (noncentrality < 0) {
    return huge_noncentral_t_tail(df, -noncentrality, -x, opposite(tail));
  }
  const auto given = [&](double z) {
    if (noncentrality > std::sqrt(2 * df)) {
      const double least = (z + noncentrality) / std::max(x, 0.0);
      return gamma_tail(df / 2, df / 2 * square(least), opposite(tail));
    }
    // With df above 500,000, Wilson and Hilferty's cube root is normal to about 1e-8.
    const double variance = 2 / (9 * df);
    const double s = std::pow(1 - variance + z * std::sqrt(variance), 1.5);
    return normal_tail(x * s - noncentrality, tail);
  };
  double sum = 0;
  for (int step = -24; step <= 24; ++step) {
    sum += std::exp(-(square(step / 2.0) + log_two_pi) / 2) * given(step / 2.0) / 2;
  }
  return std::min(sum, 1.0);
}

}  // namespace

double digamma(double x) { return boost::math::digamma(x, Policy()); }

double trigamma(double x) { return boost::math::trigamma(x, Policy()); }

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
  const double out = std::numbers::sqrt2 * boost::math::erfc_inv(2 * p, Policy());
  return tail == Tail::lower ? 0 - out : out;
}

double gamma_tail(double shape, double x, Tail tail) {
  if (std::isinf(x)) {
    return tail == Tail::lower ? 1 : 0;
  }
  if (shape > huge_shape) {
    return huge_gamma_tail(shape, x, tail);
  }
  return tail == Tail::lower ? boost::math::gamma_p(shape, x, Policy())
                             : boost::math::gamma_q(shape, x, Policy());
}

double gamma_tail_inverse(double shape, double p, Tail tail) {
  if (shape > huge_shape) {
    return search_tail([&](double x) { return gamma_tail(shape, x, tail); }, p, tail);
  }
  return tail == Tail::lower ? boost::math::gamma_p_inv(shape, p, Policy())
                             : boost::math::gamma_q_inv(shape, p, Policy());
}

double beta_tail(double a, double b, double x, Tail tail) {
  // Boost's closed form for these shapes loses half the digits of a tail that is close to 1.
  if (a == 0.5 && b == 0.5) {
    const double angle = tail == Tail::lower ? std::atan2(std::sqrt(x), std::sqrt(1 - x))
                                             : std::atan2(std::sqrt(1 - x), std::sqrt(x));
    return 2 * angle / std::numbers::pi;
  }
  return tail == Tail::lower ? boost::math::ibeta(a, b, x, Policy())
                             : boost::math::ibetac(a, b, x, Policy());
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
  const double x = tail == Tail::lower ? boost::math::ibeta_inv(a, b, p, &rest, Policy())
                                       : boost::math::ibetac_inv(a, b, p, &rest, Policy());
  const auto mass = [&](double odds) { return beta_odds_tail(a, b, odds, tail); };
  // Far out in a tail Boost's iteration can stop at a wrong point, and does not say so.
  return std::abs(mass(x / rest) - p) > 1e-12 * p ? search_tail(mass, p, tail) : x / rest;
}

double noncentral_chi_square_tail(double df, double noncentrality, double x, Tail tail) {
  // Boost's series has no useful bound on its length. Pearson's (1959) gamma with the same three
  // moments errs by less than 1 / (df + noncentrality).
  if (df + noncentrality > huge_shape) {
    const double half_variance = df + 2 * noncentrality;
    const double scale = 2 * (1 + noncentrality / half_variance);
    const double shape = 2 * (half_variance / square(scale));
    return gamma_tail(shape, std::max(shape + (x - df - noncentrality) / scale, 0.0), tail);
  }
  using Law = boost::math::non_central_chi_squared_distribution<double, Policy>;
  return tail_of(Law(df, noncentrality), x, tail);
}

double noncentral_t_tail(double df, double noncentrality, double x, Tail tail) {
  if (std::abs(noncentrality) > huge_noncentrality) {
    return huge_noncentral_t_tail(df, noncentrality, x, tail);
  }
  using Law = boost::math::non_central_t_distribution<double, Policy>;
  return tail_of(Law(df, noncentrality), x, tail);
}

}  // namespace bayes
