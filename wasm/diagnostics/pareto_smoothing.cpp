#include "diagnostics/pareto_smoothing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "math/log_space.hpp"

namespace bayes {
namespace {

struct GeneralisedPareto {
  double shape;
  double scale;

  double quantile(double p) const { return scale * std::expm1(-shape * std::log1p(-p)) / shape; }
};

double shape_given(double theta, const std::vector<double>& excesses) {
  double total = 0;
  for (const double excess : excesses) {
    total += std::log1p(-theta * excess);
  }
  return total / static_cast<double>(excesses.size());
}

/// Zhang and Stephens (2009), from increasing values, with the shape shrunk a little towards 1/2.
GeneralisedPareto fit(const std::vector<double>& excesses) {
  const auto n = static_cast<double>(excesses.size());
  const int points = 30 + static_cast<int>(std::sqrt(n));
  const double quartile = excesses[(excesses.size() + 2) / 4 - 1];
  std::vector<double> thetas(points);
  std::vector<double> weights(points);
  for (int j = 0; j < points; ++j) {
    thetas[j] = 1 / excesses.back() + (1 - std::sqrt(points / (j + 0.5))) / (3 * quartile);
    const double shape = shape_given(thetas[j], excesses);
    weights[j] = n * (std::log(-thetas[j] / shape) - shape - 1);
  }
  normalise_logs(weights);
  const double theta = std::inner_product(thetas.begin(), thetas.end(), weights.begin(), 0.0);
  const double shape = shape_given(theta, excesses);
  return {(n * shape + 5) / (n + 10), -shape / theta};
}

}  // namespace

std::optional<double> pareto_smooth(std::span<double> log_ratios, double efficiency) {
  const double largest = std::ranges::max(log_ratios);
  for (double& log_ratio : log_ratios) {
    log_ratio -= largest;
  }
  const auto draws = static_cast<double>(log_ratios.size());
  const int length =
      static_cast<int>(std::ceil(std::min(draws / 5, 3 * std::sqrt(draws / efficiency))));
  if (length < 5) {
    return std::nullopt;
  }
  std::vector<int> order(log_ratios.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::partial_sort(order, order.begin() + length + 1, std::greater{},
                            [&](int draw) { return log_ratios[draw]; });
  const double cutoff = std::exp(log_ratios[order[length]]);
  std::vector<double> excesses(length);
  for (int i = 0; i < length; ++i) {
    excesses[i] = std::exp(log_ratios[order[length - 1 - i]]) - cutoff;
  }
  const GeneralisedPareto tail = fit(excesses);
  if (!std::isfinite(tail.shape) || !std::isfinite(tail.scale)) {
    return std::nullopt;
  }
  for (int i = 0; i < length; ++i) {
    log_ratios[order[length - 1 - i]] =
        std::min(std::log(cutoff + tail.quantile((i + 0.5) / length)), 0.0);
  }
  return tail.shape;
}

double largest_reliable_k(int draws) { return std::min(1 - 1 / std::log10(draws), 0.7); }

}  // namespace bayes
