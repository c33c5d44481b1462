#include "distributions/shape.hpp"

namespace bayes {
namespace {

/// Log densities that differ by less than this are level, up to rounding.
constexpr double level = 1e-11;

void put_in_order(std::vector<double>& points) {
  std::ranges::sort(points);
  points.erase(std::ranges::unique(points).begin(), points.end());
}

/// The peaks and troughs of a family: its mode, unless it is one of the three that have a trough.
std::vector<double> extremes_of_family(const Distribution& law) {
  const std::optional<double> mode = moments(law).mode;
  if (const auto* log_t = std::get_if<LogT>(&law); log_t != nullptr && mode && *mode > 0) {
    // The two roots of the quadratic that gives the mode add up to -(df + 1).
    return {std::exp(2 * log_t->location - (log_t->df + 1) - std::log(*mode)), *mode};
  }
  if (mode) {
    return {*mode};
  }
  if (const auto* beta = std::get_if<Beta>(&law); beta != nullptr && beta->a < 1) {
    return {(1 - beta->a) / (2 - beta->a - beta->b)};
  }
  if (const auto* count = std::get_if<BetaBinomial>(&law); count != nullptr && count->a < 1) {
    return {std::floor((count->trials + 1) * (1 - count->a) / (2 - count->a - count->b))};
  }
  return {};
}

/// The peak (`sign` 1) or trough (-1) that lies between the neighbours of a point of the grid.
double refine(const Distribution& law, double before, double at, double after, double sign) {
  const auto height = [&](double x) { return sign * log_density(law, x); };
  if (is_discrete(law)) {
    return first_whole_where([&](double k) { return height(k + 1) <= height(k); }, {before, after},
                             at);
  }
  const auto between = [=](double share) { return std::lerp(before, after, share); };
  const Maximum best = maximise([&](double share) { return height(between(share)); }, 0, 1);
  return best.value > height(at) ? between(best.at) : at;
}

/// The landmarks, with more points between each and the next.
std::vector<double> search_grid(const Distribution& law) {
  constexpr int divisions = 4;
  const std::vector<double> marks = landmarks(law);
  std::vector<double> grid = marks;
  for (std::size_t i = 1; i < marks.size(); ++i) {
    for (int j = 1; j < divisions; ++j) {
      const double x = std::lerp(marks[i - 1], marks[i], static_cast<double>(j) / divisions);
      grid.push_back(is_discrete(law) ? std::floor(x) : x);
    }
  }
  put_in_order(grid);
  return grid;
}

std::vector<double> extremes_of_mixture(const Distribution& law) {
  const std::vector<double> grid = search_grid(law);
  std::vector<double> extremes;
  double direction = 0;
  double previous = grid.empty() ? 0 : log_density(law, grid.front());
  for (std::size_t i = 1; i < grid.size(); ++i) {
    const double height = log_density(law, grid[i]);
    if (!(std::abs(height - previous) > level)) {
      continue;
    }
    const double now = height > previous ? 1 : -1;
    if (now == -direction) {
      extremes.push_back(refine(law, grid[i - 2], grid[i - 1], grid[i], direction));
    }
    direction = now;
    previous = height;
  }
  return extremes;
}

std::optional<double> highest_peak(const Distribution& law) {
  std::optional<double> mode;
  double highest = -infinity;
  for (const double x : turning_points(law)) {
    const double height = log_density(law, x);
    if (height > highest + level) {
      highest = height;
      mode = x;
    } else if (height >= highest - level) {
      mode.reset();
    }
  }
  return mode;
}

Moments moments_of_mixture(const Mixture& mixture) {
  // NaN stands for an undefined moment while they are added up.
  constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
  double mean = 0;
  for_each_component(mixture, [&](double share, const Distribution& component) {
    mean += share * moments(component).mean.value_or(undefined);
  });
  if (std::isnan(mean)) {
    return {};
  }
  double variance = 0;
  for_each_component(mixture, [&](double share, const Distribution& component) {
    const Moments own = moments(component);
    variance += share * (own.variance.value_or(infinity) + square(own.mean.value_or(0) - mean));
  });
  return {mean, std::isinf(mean) ? infinity : variance};
}

}  // namespace

std::vector<double> turning_points(const Distribution& law) {
  std::vector<double> points =
      std::holds_alternative<Mixture>(law) ? extremes_of_mixture(law) : extremes_of_family(law);
  const Support ends = support(law);
  points.push_back(ends.lower);
  points.push_back(ends.upper);
  put_in_order(points);
  return points;
}

std::vector<double> landmarks(const Distribution& law) {
  std::vector<double> points;
  if (const auto* mixture = std::get_if<Mixture>(&law)) {
    for_each_component(*mixture, [&](double /*share*/, const Distribution& component) {
      std::ranges::copy(landmarks(component), std::back_inserter(points));
    });
  } else {
    points = turning_points(law);
    for (const double p : {1e-7, 1e-3, 0.03, 0.25}) {
      points.push_back(quantile(law, p, Tail::lower));
      points.push_back(quantile(law, p, Tail::upper));
    }
  }
  std::erase_if(points, [](double x) { return !std::isfinite(x); });
  put_in_order(points);
  return points;
}

double log_density_towards(const Distribution& law, double end, double from) {
  if (is_discrete(law) || std::isinf(end)) {
    return log_density(law, end);
  }
  return log_density(law, end == 0 ? std::copysign(1e-300, from) : std::nextafter(end, from));
}

Moments moments(const Distribution& law) {
  return std::visit(
      [&law]<class Law>(const Law& held) {
        if constexpr (Family<Law>) {
          return held.moments();
        } else {
          Moments result = moments_of_mixture(held);
          result.mode = highest_peak(law);
          return result;
        }
      },
      law);
}

}  // namespace bayes
