#include "diagnostics/density_estimates.hpp"

#include <algorithm>
#include <cmath>

#include "diagnostics/draws.hpp"
#include "diagnostics/ranks.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

using Range = std::array<double, 2>;

Range range_of(std::span<const double> values, const std::optional<Range>& given) {
  require_finite_draws(values);
  if (given) {
    require_positive("The width of the range", (*given)[1] - (*given)[0]);
    return *given;
  }
  const auto [smallest, largest] = std::ranges::minmax(values);
  const double margin = smallest < largest ? 0 : std::max(0.5, std::abs(largest) / 100);
  return {smallest - margin, largest + margin};
}

// Silverman (1986), equation 3.31, as in R's bw.nrd0.
double bandwidth(std::span<const double> values) {
  const auto draws = as_vector(values).array();
  const double sd = std::sqrt((draws - draws.mean()).square().sum() /
                              std::max<Eigen::Index>(draws.size() - 1, 1));
  const std::vector<double> quartiles = sample_quantiles(values, std::array{0.25, 0.75});
  const double robust = (quartiles[1] - quartiles[0]) / 1.34;
  return 0.9 * (robust > 0 ? std::min(sd, robust) : sd) * std::pow(draws.size(), -0.2);
}

}  // namespace

Histogram histogram(std::span<const double> values, int bins, std::optional<Range> range) {
  const auto [lower, upper] = range_of(values, range);
  require_between("The number of bins", bins, 1, 1e6);
  const double width = (upper - lower) / bins;
  Histogram result{std::vector<double>(bins + 1), std::vector<double>(bins)};
  for (int i = 0; i <= bins; ++i) {
    result.edges[i] = std::lerp(lower, upper, static_cast<double>(i) / bins);
  }
  const double height = 1 / (width * values.size());
  for (const double value : values) {
    if (value >= lower && value <= upper) {
      result.density[std::min(static_cast<int>((value - lower) / width), bins - 1)] += height;
    }
  }
  return result;
}

Curve kernel_density(std::span<const double> values, std::optional<Range> range) {
  constexpr int points = 512;
  const auto [lower, upper] = range_of(values, range);
  const double step = (upper - lower) / points;
  const double sd = std::clamp(bandwidth(values) / step, 0.5, static_cast<double>(points));
  const auto reach = static_cast<int>(std::ceil(5 * sd));

  // The draws are binned, with room on both sides for those whose kernels reach into the range.
  const int cells = points + 2 * reach;
  const double origin = lower - reach * step;
  const Histogram binned = histogram(values, cells, Range{origin, origin + cells * step});
  const auto cell_of = [&](double value) {
    return static_cast<int>(std::clamp((value - origin) / step, 0.0, cells - 1.0));
  };
  const auto [smallest, largest] = std::ranges::minmax(values);
  const int first = cell_of(smallest);
  const int occupied = cell_of(largest) - first + 1;
  const auto mirrored = [&](int cell) {
    const int place = ((cell - first) % (2 * occupied) + 2 * occupied) % (2 * occupied);
    return binned.density[first + std::min(place, 2 * occupied - 1 - place)];
  };

  const Eigen::ArrayXd offsets = Eigen::ArrayXd::LinSpaced(2 * reach + 1, -reach, reach);
  Eigen::ArrayXd kernel = (-0.5 * (offsets / sd).square()).exp();
  kernel /= kernel.sum();
  Curve curve;
  for (int cell = reach; cell < reach + points; ++cell) {
    double density = 0;
    for (int i = 0; cell >= first && cell < first + occupied && i < kernel.size(); ++i) {
      density += kernel[i] * mirrored(cell + i - reach);
    }
    curve.x.push_back(origin + (cell + 0.5) * step);
    curve.y.push_back(density);
  }
  return curve;
}

}  // namespace bayes
