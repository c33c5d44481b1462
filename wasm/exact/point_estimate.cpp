#include "exact/point_estimate.hpp"

#include "distributions/counts.hpp"
#include "distributions/tails.hpp"
#include "math/error.hpp"
#include "math/interval.hpp"
#include "math/log_space.hpp"

namespace bayes {
namespace {

constexpr int curve_steps = 120;
constexpr double outer_tail = 0.001;

/// Where most of the law lies, stretched to take in the best guess.
template <Family Law>
Interval guesses(const Law& law, double best) {
  return {std::min(best, quantile(law, outer_tail)), std::max(best, quantile(law, 1 - outer_tail))};
}

LossProfile profile(const RealFunction& loss, Interval range, double step, double best,
                    double guess) {
  LossProfile result{
      .best = best, .least = loss(best), .of_guess = loss(require_non_negative("A guess", guess))};
  for (int i = 0; i <= curve_steps && range.lower + (i - 0.5) * step <= range.upper; ++i) {
    result.curve.x.push_back(range.lower + i * step);
    result.curve.y.push_back(loss(result.curve.x.back()));
  }
  return result;
}

LossProfile rate_profile(const RealFunction& loss, const Gamma& rate, double best, double guess) {
  const Interval range = guesses(rate, best);
  return profile(loss, range, (range.upper - range.lower) / curve_steps, best, guess);
}

double critical_share(double shortfall) {
  return require_positive("The cost of falling short", shortfall) / (1 + shortfall);
}

/// `excess` is E max(X - guess, 0); the overshoot follows from it and the mean.
double linear_cost(double shortfall, double excess, double mean, double guess) {
  return shortfall * excess + (excess + guess - mean);
}

}  // namespace

LossProfile squared_loss(const Gamma& rate, double guess) {
  const double mean = rate.shape / rate.rate;
  return rate_profile([&](double a) { return mean / rate.rate + square(a - mean); }, rate, mean,
                      guess);
}

LossProfile linear_loss(const Gamma& rate, double shortfall, double guess) {
  const double mean = rate.shape / rate.rate;
  const Gamma size_biased{rate.shape + 1, rate.rate};
  const auto loss = [&](double a) {
    return linear_cost(shortfall, mean * upper_tail(size_biased, a) - a * upper_tail(rate, a), mean,
                       a);
  };
  return rate_profile(loss, rate, quantile(rate, critical_share(shortfall)), guess);
}

LossProfile miss_loss(const Gamma& rate, double tolerance, double guess) {
  require_positive("The tolerance", tolerance);
  // The best window has equally high ends, or starts at 0 if the density only falls.
  const double best =
      rate.shape > 1 ? tolerance / std::tanh(tolerance * rate.rate / (rate.shape - 1)) : tolerance;
  return rate_profile(
      [&](double a) { return cdf(rate, a - tolerance) + upper_tail(rate, a + tolerance); }, rate,
      best, guess);
}

LossProfile stock_loss(const Gamma& rate, double shortfall, double guess) {
  const double mean = rate.shape / rate.rate;
  const NegativeBinomial count{rate.shape, rate.rate / (1 + rate.rate)};
  const NegativeBinomial size_biased{count.size + 1, count.p};
  const auto loss = [&](double a) {
    return linear_cost(shortfall, mean * upper_tail(size_biased, a - 1) - a * upper_tail(count, a),
                       mean, a);
  };
  const double best = quantile(count, critical_share(shortfall));
  const Interval range = guesses(count, best);
  const double step = std::max(1.0, std::ceil((range.upper - range.lower) / curve_steps));
  return profile(loss, range, step, best, require_count("The stock", guess));
}

}  // namespace bayes
