#include "math/calculus.hpp"

#include "math/quiet_policy.hpp"
// The policy must come first.
#include <bit>
#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cstdint>
#include <numeric>

namespace bayes {
namespace {

constexpr std::uintmax_t most_iterations = 200;

/// Numbers the doubles in increasing order.
std::int64_t rank_of(double x) {
  const auto magnitude = std::bit_cast<std::int64_t>(std::abs(x));
  return x < 0 ? -magnitude : magnitude;
}

double with_rank(std::int64_t rank) {
  return rank < 0 ? -std::bit_cast<double>(-rank) : std::bit_cast<double>(rank);
}

}  // namespace

double integrate(const RealFunction& f, double lower, double upper, double tolerance) {
  constexpr unsigned deepest = 12;
  using Rule = boost::math::quadrature::gauss_kronrod<double, 31>;
  return Rule::integrate([&f](double x) { return f(x); }, lower, upper, deepest, tolerance);
}

double find_root(const RealFunction& f, double lower, double upper) {
  const double at_lower = f(lower);
  const double at_upper = f(upper);
  if (lower >= upper || (at_lower < 0) == (at_upper < 0)) {
    return std::abs(at_lower) <= std::abs(at_upper) ? lower : upper;
  }
  std::uintmax_t iterations = most_iterations;
  const auto [left, right] =
      boost::math::tools::toms748_solve(std::cref(f), lower, upper, at_lower, at_upper,
                                        boost::math::tools::eps_tolerance<double>(), iterations);
  return std::midpoint(left, right);
}

double first_where(const std::function<bool(double)>& reached, double lower, double upper) {
  std::int64_t first = rank_of(lower);
  std::int64_t last = rank_of(upper);
  while (first < last) {
    const std::int64_t middle = std::midpoint(first, last);
    if (reached(with_rank(middle))) {
      last = middle;
    } else {
      first = middle + 1;
    }
  }
  return with_rank(last);
}

Maximum maximise(const RealFunction& f, double lower, double upper) {
  std::uintmax_t iterations = most_iterations;
  const auto [at, value] =
      boost::math::tools::brent_find_minima([&f](double x) { return -f(x); }, lower, upper,
                                            std::numeric_limits<double>::digits / 2, iterations);
  return {at, -value};
}

}  // namespace bayes
