#include "distributions/noncentral.hpp"

#include "distributions/counts.hpp"
#include "distributions/gamma.hpp"
#include "distributions/tails.hpp"

namespace bayes {
namespace {

constexpr double negligible = 1e-18;

/// Bounds the work for absurd parameters; a peak this wide has an sd above 100,000.
constexpr int most_terms = 1'000'000;

/// Visits the terms of a series with one peak, as multiples of the term at `peak`, until they are
/// negligible. `ratio(k)` is term k + 1 over term k. Returns their sum.
template <class Ratio, class Visit>
double sum_around(double peak, Support range, Ratio ratio, Visit visit) {
  double sum = 0;
  double term = 1;
  for (int i = 0; peak + i <= range.upper && term > negligible && i < most_terms; ++i) {
    sum += term;
    visit(peak + i, term);
    term *= ratio(peak + i);
  }
  term = 1;
  for (int i = 1; peak - i >= range.lower && term > negligible && i < most_terms; ++i) {
    term /= ratio(peak - i);
    sum += term;
    visit(peak - i, term);
  }
  return sum;
}

/// The non-central chi-square is a Poisson mixture of chi-squares with df + 2k degrees of freedom.
/// `visit` sees each k with its probability given x, up to a factor.
template <class Visit>
double log_poisson_mixture(const NoncentralChiSquare& law, double x, Visit visit) {
  const double half = law.df / 2;
  const double root = std::sqrt(law.noncentrality) * std::sqrt(x);
  const double length = std::hypot(half - 1, root);
  const double peak =
      std::floor((half > 1 ? root * (root / (length + half - 1)) : length - half + 1) / 2);
  const auto log_term = [&](double k) {
    return Poisson{law.noncentrality / 2}.log_density(k) + ChiSquare{law.df + 2 * k}.log_density(x);
  };
  // Across a wide peak, two terms to an sd stand for them all, as in the trapezoid rule.
  if (peak > 1000) {
    const double stride = std::floor(0.5 / std::sqrt(1 / peak + 1 / (half + peak)));
    const auto at = [&](double j) { return peak + j * stride; };
    const double sum = sum_around(
        0, {-24, 24}, [&](double j) { return std::exp(log_term(at(j + 1)) - log_term(at(j))); },
        [&](double j, double weight) { visit(at(j), weight); });
    return std::log(stride * (std::isfinite(sum) ? sum : 1)) + log_term(peak);
  }
  const double product = square(root / 2);
  const double sum = sum_around(
      peak, half_line, [&](double k) { return product / ((k + 1) * (half + k)); }, visit);
  return std::log(sum) + log_term(peak);
}

/// The non-central t is an average of normal densities over its denominator s, here by the
/// trapezoid rule in log s, which converges geometrically. `visit` sees each s with its weight.
template <class Visit>
double log_scale_mixture(const NoncentralT& law, double x, Visit visit) {
  // Past this the terms lose more digits than the law has left to change.
  const double df = std::min(law.df, 1e9);
  const double t = x / law.scale;
  const double shift = law.location / law.scale;
  const double length = std::hypot(std::sqrt(df), t);
  const double lean = t / length * shift;
  const double peak =
      std::sqrt(df + 1) * std::exp(std::asinh(lean / std::sqrt(4 * df + 4))) / length;
  const double step = std::min(0.1, 0.5 / std::sqrt(square(length * peak) + df + 1));
  const auto at = [&](double k) { return peak * std::exp(k * step); };
  const auto log_term = [&](double s) {
    return (df + 1) * std::log(s) - (df * (s * s - 1) + square(t * s - shift)) / 2;
  };
  const double sum = sum_around(
      0, {-600, 600}, [&](double k) { return std::exp(log_term(at(k + 1)) - log_term(at(k))); },
      [&](double k, double weight) { visit(at(k), weight); });
  return std::log(2 * step * sum / law.scale) + log_term(peak) - log_two_pi / 2 +
         Gamma{df / 2, df / 2}.log_density(1);
}

double term_ratio(const Hypergeometric& law, double k) {
  return law.odds * (law.marked - k) * (law.drawn - k) /
         ((k + 1) * (law.unmarked - law.drawn + k + 1));
}

double peak_of(const Hypergeometric& law) {
  return first_whole_where([&law](double k) { return term_ratio(law, k) < 1; }, law.support(),
                           law.support().lower);
}

/// The sum of f(k) times the mass at k over `range`, in units of the mass at `start`.
template <class Function>
double weighted_sum(const Hypergeometric& law, double start, Support range, Function f) {
  double sum = 0;
  sum_around(
      start, range, [&law](double k) { return term_ratio(law, k); },
      [&](double k, double weight) { sum += weight * f(k); });
  return sum;
}

double one(double /*k*/) { return 1; }

void ignore(double /*point*/, double /*weight*/) {}

}  // namespace

double NoncentralChiSquare::log_density(double x) const {
  if (x == 0) {
    return ChiSquare{df}.log_density(0) - noncentrality / 2;
  }
  return support().contains(x) ? log_poisson_mixture(*this, x, ignore) : -infinity;
}

Gradient<2> NoncentralChiSquare::gradient(double x) const {
  double sum = 0;
  Gradient<2> parts{};
  log_poisson_mixture(*this, x, [&](double k, double weight) {
    const Gradient<1> central = ChiSquare{df + 2 * k}.gradient(x);
    sum += weight;
    parts.x += weight * central.x;
    parts.parameters[0] += weight * central.parameters[0];
    parts.parameters[1] += weight * (x / (df + 2 * k) - 1) / 2;
  });
  return {parts.x / sum, {parts.parameters[0] / sum, parts.parameters[1] / sum}};
}

double NoncentralChiSquare::tail_mass(double x, Tail tail) const {
  return noncentral_chi_square_tail(df, noncentrality, x, tail);
}

double NoncentralChiSquare::draw(Random& random) const {
  return ChiSquare{df + 2 * Poisson{noncentrality / 2}.draw(random)}.draw(random);
}

Moments NoncentralChiSquare::moments() const {
  const double mean = df + noncentrality;
  const auto height = [this](double x) { return log_density(x); };
  return {mean, 2 * (df + 2 * noncentrality), df < 2 ? 0 : maximise(height, 0, mean).at};
}

double NoncentralT::log_density(double x) const {
  return std::isfinite(x) ? log_scale_mixture(*this, x, ignore) : -infinity;
}

Gradient<3> NoncentralT::gradient(double x) const {
  double sum = 0;
  Gradient<3> parts{};
  log_scale_mixture(*this, x, [&](double s, double weight) {
    const double z = (x * s - location) / scale;
    sum += weight;
    parts.x -= weight * z * s;
    parts.parameters[0] += weight * (2 * std::log(s) + 1 - s * s);
    parts.parameters[1] += weight * z;
    parts.parameters[2] += weight * (z * z - 1);
  });
  return {parts.x / sum / scale,
          {(parts.parameters[0] / sum + std::log(df / 2) - digamma(df / 2)) / 2,
           parts.parameters[1] / sum / scale, parts.parameters[2] / sum / scale}};
}

double NoncentralT::tail_mass(double x, Tail tail) const {
  return noncentral_t_tail(df, location / scale, x / scale, tail);
}

double NoncentralT::draw(Random& random) const {
  const double numerator = location + scale * random.normal();
  return numerator / std::sqrt(ChiSquare{df}.draw(random) / df);
}

Moments NoncentralT::moments() const {
  const auto height = [this](double x) { return log_density(x); };
  const double mode = maximise(height, std::min(location, 0.0), std::max(location, 0.0)).at;
  if (df <= 1) {
    return {.mode = mode};
  }
  const double mean =
      location * std::sqrt(df / 2 / std::numbers::pi) * std::exp(log_beta((df - 1) / 2, 0.5));
  const double second = df > 2 ? (square(location) + square(scale)) * df / (df - 2) : infinity;
  return {mean, second - square(mean), mode};
}

double Hypergeometric::log_density(double x) const {
  if (!support().contains_whole(x)) {
    return -infinity;
  }
  const auto log_ways = [this](double k) {
    return log_choose(marked, k) + log_choose(unmarked, drawn - k);
  };
  const double peak = peak_of(*this);
  return log_ways(x) - log_ways(peak) + (x - peak) * std::log(odds) -
         std::log(weighted_sum(*this, peak, support(), one));
}

Gradient<4> Hypergeometric::gradient(double x) const {
  return {0, {0, 0, 0, (x - moments().mean.value_or(x)) / odds}};
}

double Hypergeometric::tail_mass(double x, Tail tail) const {
  const Support range =
      tail == Tail::lower ? Support{support().lower, x} : Support{x + 1, support().upper};
  const double start = std::clamp(peak_of(*this), range.lower, range.upper);
  return std::min(density(*this, start) * weighted_sum(*this, start, range, one), 1.0);
}

double Hypergeometric::draw(Random& random) const {
  const double peak = peak_of(*this);
  double left = random.uniform() * weighted_sum(*this, peak, support(), one);
  double chosen = peak;
  sum_around(
      peak, support(), [this](double k) { return term_ratio(*this, k); },
      [&](double k, double weight) {
        chosen = left > 0 ? k : chosen;
        left -= weight;
      });
  return chosen;
}

Moments Hypergeometric::moments() const {
  const double peak = peak_of(*this);
  const auto average = [&](auto f) {
    return weighted_sum(*this, peak, support(), f) / weighted_sum(*this, peak, support(), one);
  };
  const double mean = average([](double k) { return k; });
  return {mean, average([mean](double k) { return square(k - mean); }), peak};
}

}  // namespace bayes
