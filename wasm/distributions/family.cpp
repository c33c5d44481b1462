#include "distributions/family.hpp"

#include "distributions/tails.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

/// Past the first few hundred terms, a tail that falls slowly is summed in ever longer stretches,
/// each as a geometric series.
double log_falling_sum(const RealFunction& log_term, double first, double step) {
  constexpr int single_terms = 400;
  constexpr int most_stretches = 1500;
  const double largest = log_term(first);
  double sum = 0;
  double here = largest;
  double offset = 0;
  double stride = 1;
  for (int i = 0; i < most_stretches && std::exp(here - largest) > 1e-17 * sum; ++i) {
    offset += stride;
    const double next = log_term(first + offset * step);
    const double fall = here - next;
    sum += std::exp(here - largest) *
           (fall > 0 ? std::expm1(-fall) / std::expm1(-fall / stride) : stride);
    here = next;
    if (i >= single_terms && fall < 0.05) {
      stride *= 2;
    }
  }
  return largest + std::log(sum);
}

}  // namespace

void enforce(std::span<const Constrained> parameters) {
  for (const Constrained& parameter : parameters) {
    if (!parameter.met) {
      reject(parameter.name,
             std::isfinite(parameter.value) ? parameter.requirement : "a finite number",
             parameter.value);
    }
  }
}

double first_whole_where(const std::function<bool(double)>& reached, Support support,
                         double guess) {
  // The answer is above `below` and at most `above`. Steps double, then square in a heavy tail.
  const auto grown = [](double step) { return step < 1e9 ? 2 * step : step * step; };
  double below = guess;
  double above = guess;
  double step = 1;
  if (reached(guess)) {
    do {
      above = below;
      below = std::max(guess - step, support.lower - 1);
      step = grown(step);
    } while (below >= support.lower && reached(below));
  } else {
    do {
      below = above;
      above = std::min(guess + step, support.upper);
      step = grown(step);
    } while (above < support.upper && !reached(above));
  }
  if (above > 1e15) {
    return std::floor(first_where([&](double x) { return reached(std::floor(x)); }, below, above));
  }
  while (above - below > 1) {
    const double middle = std::floor((below + above) / 2);
    (reached(middle) ? above : below) = middle;
  }
  return above;
}

double search_quantile(const std::function<double(double, Tail)>& probability, Support support,
                       bool discrete, double guess, double p, Tail tail) {
  if (p > 0.5) {
    return search_quantile(probability, support, discrete, guess, 1 - p, opposite(tail));
  }
  // A discrete CDF that equals p on paper must not miss it by a rounding error.
  const double slack = discrete ? 1e-12 * p : 0;
  const auto reached = [&](double x) {
    return tail == Tail::lower ? probability(x, tail) >= p - slack
                               : probability(x, tail) <= p + slack;
  };
  return discrete ? first_whole_where(reached, support, guess)
                  : first_where(reached, support.lower, support.upper);
}

double log_far_tail(const RealFunction& log_density, Support support, bool discrete, double x,
                    Tail tail) {
  const double outwards = tail == Tail::lower ? -1 : 1;
  if (discrete) {
    return log_falling_sum(log_density, std::floor(x) + (tail == Tail::upper ? 1 : 0), outwards);
  }
  const double room = tail == Tail::lower ? x - support.lower : support.upper - x;
  const double largest = log_density(x);
  if (!(room > 0) || !std::isfinite(largest)) {
    return -infinity;
  }
  const auto fall = [&](double distance) { return log_density(x + outwards * distance) - largest; };
  const double scale = first_where([&](double distance) { return fall(distance) < -1; }, 0, room);
  // A tail that falls this slowly is small only by an absurd parameter, and has no area to find.
  if (room / scale > 1000 && !(fall(1000 * scale) < -10)) {
    return -infinity;
  }
  const double area =
      integrate([&](double u) { return std::exp(fall(u * scale)); }, 0,
                room / scale > 1000 ? infinity : room / scale, 1e-9 * (1 + 1e-4 * -largest));
  return largest + std::log(scale) + std::log(area);
}

}  // namespace bayes
