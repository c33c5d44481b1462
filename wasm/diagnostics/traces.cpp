#include "diagnostics/traces.hpp"

#include <algorithm>
#include <cmath>

#include "diagnostics/autocovariance.hpp"
#include "diagnostics/draws.hpp"
#include "math/error.hpp"

namespace bayes {

Curve trace_envelope(std::span<const double> values, int first, int bucket) {
  const auto step = static_cast<std::size_t>(require_positive("The size of a bucket", bucket));
  Curve envelope;
  const auto keep = [&](std::size_t i) {
    envelope.x.push_back(static_cast<double>(first) + i);
    envelope.y.push_back(values[i]);
  };
  for (std::size_t start = 0; start < values.size(); start += step) {
    const std::size_t end = std::min(start + step, values.size());
    std::size_t low = end;
    std::size_t high = end;
    for (std::size_t i = start; i < end; ++i) {
      if (std::isfinite(values[i])) {
        low = low == end || values[i] < values[low] ? i : low;
        high = high == end || values[i] >= values[high] ? i : high;
      }
    }
    if (low != end) {
      keep(std::min(low, high));
    }
    if (low != high) {
      keep(std::max(low, high));
    }
  }
  return envelope;
}

std::optional<std::vector<double>> autocorrelation(std::span<const double> values, int lags) {
  require_finite_draws(values);
  const auto last = static_cast<std::size_t>(require_non_negative("The number of lags", lags));
  const auto [smallest, largest] = std::ranges::minmax(values);
  if (smallest == largest) {
    return std::nullopt;
  }
  Autocovariance covariances(as_vector(values) / (largest - smallest));
  const double variance = covariances.next();
  std::vector<double> correlations(std::min(last + 1, values.size()), 1);
  for (double& correlation : std::span(correlations).subspan(1)) {
    correlation = covariances.next() / variance;
  }
  return correlations;
}

std::vector<double> running_mean(std::span<const double> values) {
  require_finite_draws(values);
  std::vector<double> means(values.size());
  double sum = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    sum += values[i];
    means[i] = sum / (i + 1);
  }
  return means;
}

std::vector<double> thin(std::span<const double> values, int interval) {
  const auto step = static_cast<std::size_t>(require_positive("The thinning interval", interval));
  std::vector<double> kept;
  for (std::size_t i = 0; i < values.size(); i += step) {
    kept.push_back(values[i]);
  }
  return kept;
}

int longest_stall(std::span<const double> values) {
  int longest = 0;
  int run = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    run = i > 0 && values[i] == values[i - 1] ? run + 1 : 1;
    longest = std::max(longest, run);
  }
  return longest;
}

}  // namespace bayes
