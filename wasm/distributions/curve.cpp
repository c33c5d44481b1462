#include "distributions/curve.hpp"

#include "distributions/shape.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

constexpr int even_steps = 160;
constexpr int most_bars = 1000;
constexpr int most_halvings = 6;
constexpr double largest = 1e300;

void require_range(double from, double to) {
  require(require_finite("from", from) < require_finite("to", to) && std::isfinite(to - from),
          "The range of a curve must end above its start.");
}

double finite_density(const Distribution& law, double x) {
  return std::min(density(law, x), largest);
}

/// How far short of `end` to stop: 0 unless the density has a pole there, and otherwise at most
/// `gap`, and near enough that the climb shows. It is monotone from `end` to `turn`.
double pole_margin(const Distribution& law, double end, double turn, double gap) {
  const double inwards = turn > end ? 1 : -1;
  const double nearby = end + inwards * std::max(std::abs(end) * 1e-12, 1e-200);
  if (std::isinf(end) || !(log_density_towards(law, end, turn) > log_density(law, nearby) + 1e-6)) {
    return 0;
  }
  const auto height = [&](double distance) { return log_density(law, end + inwards * distance); };
  double margin = std::min(gap, std::abs(turn - end) / 2);
  // Near a pole of finite area, halving the distance cannot raise the density by a factor of e.
  while (margin > 1e-200 && height(margin / 2) > height(margin) + 1) {
    margin /= 2;
  }
  return margin;
}

/// The support, less a margin at each pole.
Interval drawn_support(const Distribution& law, double gap) {
  const std::vector<double> turns = turning_points(law);
  return {turns.front() + pole_margin(law, turns.front(), turns[1], gap),
          turns.back() - pole_margin(law, turns.back(), turns[turns.size() - 2], gap)};
}

/// Those of `points` that `keep` accepts, in order, with their densities.
Curve evaluated(const Distribution& law, std::vector<double> points,
                const std::function<bool(double)>& keep) {
  std::ranges::sort(points);
  Curve result;
  for (const double x : points) {
    if (keep(x) && (result.x.empty() || x > result.x.back())) {
      result.x.push_back(x);
      result.y.push_back(finite_density(law, x));
    }
  }
  return result;
}

Curve bars(const Distribution& law, double from, double to) {
  const Support ends = support(law);
  const Support shown{std::max(std::ceil(from), ends.lower), std::min(std::floor(to), ends.upper)};
  const double stride = std::max(std::ceil((shown.upper - shown.lower) / most_bars), 1.0);
  std::vector<double> points = stride > 1 ? landmarks(law) : std::vector<double>{};
  for (int i = 0; i <= most_bars && shown.lower + i * stride <= shown.upper; ++i) {
    points.push_back(shown.lower + i * stride);
  }
  return evaluated(law, std::move(points), [shown](double x) { return shown.contains(x); });
}

/// Even steps and landmarks, with a point just outside each end of the support for its cliff.
Curve outline(const Distribution& law, double from, double to, double pole_gap) {
  const Support ends = support(law);
  const Interval drawn = drawn_support(law, pole_gap);
  std::vector<double> points = landmarks(law);
  for (int i = 0; i <= even_steps; ++i) {
    points.push_back(std::lerp(from, to, static_cast<double>(i) / even_steps));
  }
  const double hair = (to - from) * 1e-9;
  points.insert(points.end(), {drawn.lower, drawn.upper, ends.lower - hair, ends.upper + hair});
  return evaluated(law, std::move(points), [&](double x) {
    return x >= from && x <= to && (!ends.contains(x) || (x >= drawn.lower && x <= drawn.upper));
  });
}

/// Extends `line` to (x, y), through more points wherever a straight step would be off.
void extend(Curve& line, const Distribution& law, double x, double y, double tolerance,
            int halvings) {
  const double middle = (line.x.back() + x) / 2;
  if (halvings > 0 && middle > line.x.back() && middle < x) {
    const double height = finite_density(law, middle);
    if (std::abs(height - (line.y.back() + y) / 2) > tolerance) {
      extend(line, law, middle, height, tolerance, halvings - 1);
      extend(line, law, x, y, tolerance, halvings - 1);
      return;
    }
  }
  line.x.push_back(x);
  line.y.push_back(y);
}

double tallest(const Curve& line) { return line.y.empty() ? 0 : std::ranges::max(line.y); }

/// One end of the range to show for a law that is not a mixture.
double far_end(const Distribution& law, Tail tail) {
  const double outwards = tail == Tail::lower ? -1 : 1;
  const auto point = [&](double p) { return outwards * quantile(law, p, tail); };
  const Moments known = moments(law);
  const double quartile = point(0.25);
  const double mean = outwards * known.mean.value_or(0);
  double end = point(0.0005);
  if (const double spread = quartile - point(0.75); spread > 0) {
    end = std::min(end, std::max(quartile + 6 * spread, std::isfinite(mean) ? mean : quartile));
  }
  if (known.mode && std::isfinite(log_density(law, *known.mode))) {
    end = std::min(end, outwards * *known.mode + 100 / density(law, *known.mode));
  }
  return outwards * std::clamp(end, -largest, largest);
}

void widen(Interval& range, const Distribution& law) {
  if (const auto* mixture = std::get_if<Mixture>(&law)) {
    for_each_component(*mixture, [&](double share, const Distribution& component) {
      if (share >= 0.001) {
        widen(range, component);
      }
    });
    return;
  }
  range = {std::min(range.lower, far_end(law, Tail::lower)),
           std::max(range.upper, far_end(law, Tail::upper))};
}

}  // namespace

Curve curve(const Distribution& law, double from, double to) {
  require_range(from, to);
  if (is_discrete(law)) {
    return bars(law, from, to);
  }
  const Curve rough = outline(law, from, to, (to - from) / 2000);
  const Support ends = support(law);
  const double peak = tallest(rough);
  Curve line;
  for (std::size_t i = 0; i < rough.x.size(); ++i) {
    if (i > 0 && ends.contains(rough.x[i - 1]) && ends.contains(rough.x[i])) {
      // The second bound keeps the rest of the curve smooth when a pole dwarfs it.
      const double tolerance =
          std::min(peak, 20 * std::max({rough.y[i - 1], rough.y[i], 1 / (to - from)})) / 2000;
      extend(line, law, rough.x[i], rough.y[i], tolerance, most_halvings);
    } else {
      line.x.push_back(rough.x[i]);
      line.y.push_back(rough.y[i]);
    }
  }
  return line;
}

Interval plot_range(const std::vector<Distribution>& laws) {
  require(!laws.empty(), "A plot needs at least one distribution.");
  Interval range{infinity, -infinity};
  Interval ends = range;
  for (const Distribution& law : laws) {
    widen(range, law);
    ends = {std::min(ends.lower, support(law).lower), std::max(ends.upper, support(law).upper)};
  }
  const double least = is_discrete(laws.front()) ? 1 : std::abs(range.lower) * 1e-9 + 1e-200;
  if (range.upper - range.lower < least) {
    range = {std::max(range.lower - least, ends.lower), range.upper + least};
  }
  require(range.lower < largest, "This distribution lies too far out to draw.");
  const double near = (range.upper - range.lower) / 3;
  return {range.lower - ends.lower < near ? ends.lower : range.lower,
          std::abs(ends.upper - range.upper) < near ? ends.upper : range.upper};
}

double plot_height(const std::vector<Distribution>& laws, double from, double to) {
  require_range(from, to);
  double height = 0;
  for (const Distribution& law : laws) {
    height = std::max(height, tallest(is_discrete(law) ? bars(law, from, to)
                                                       : outline(law, from, to, (to - from) / 40)));
  }
  return height > 0 ? height : 1;
}

}  // namespace bayes
