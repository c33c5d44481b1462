#include "math/log_space.hpp"

#include <array>

namespace bayes {
namespace {

/// From here up, `stirling_error` is right to the last digit.
constexpr double stirling_from = 15;

/// log(x!) minus Stirling's approximation of it.
double stirling_error(double x) {
  const double r = 1 / (x * x);
  return (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r * (1.0 / 1680 - r / 1188)))) / x;
}

/// k log(k / mean) + mean - k, by a series where its terms would cancel.
double deviance(double k, double mean) {
  const double v = (k - mean) / (k + mean);
  if (std::abs(v) < 0.01) {
    const double r = v * v;
    return (k - mean) * v + 2 * k * v * r * (1.0 / 3 + r * (1.0 / 5 + r * (1.0 / 7 + r / 9)));
  }
  const double ratio = k / mean;
  return k * (std::isinf(ratio) ? std::log(k) - std::log(mean) : std::log(ratio)) + mean - k;
}

}  // namespace

double log_sum_exp(std::span<const double> logs) {
  const double largest = logs.empty() ? -infinity : *std::ranges::max_element(logs);
  if (std::isinf(largest)) {
    return largest;
  }
  double sum = 0;
  for (const double term : logs) {
    sum += std::exp(term - largest);
  }
  return largest + std::log(sum);
}

double normalise_logs(std::span<double> logs) {
  const double largest = logs.empty() ? -infinity : *std::ranges::max_element(logs);
  double sum = 0;
  for (double& term : logs) {
    term = std::exp(term - largest);
    sum += term;
  }
  for (double& term : logs) {
    term /= sum;
  }
  return std::isinf(largest) ? largest : largest + std::log(sum);
}

double log_factorial(double n) {
  static const auto table = [] {
    std::array<double, 256> logs{};
    for (std::size_t i = 0; i < logs.size(); ++i) {
      logs[i] = std::lgamma(static_cast<double>(i) + 1);
    }
    return logs;
  }();
  const bool tabled = n >= 0 && n < static_cast<double>(table.size()) && n == std::floor(n);
  return tabled ? table[static_cast<std::size_t>(n)] : std::lgamma(n + 1);
}

double log_beta(double a, double b) {
  const double small = std::min(a, b);
  const double large = std::max(a, b);
  const double sum = a + b;
  if (large < stirling_from) {
    return std::lgamma(a) + std::lgamma(b) - std::lgamma(sum);
  }
  const double shared =
      stirling_error(large) - stirling_error(sum) + (large - 0.5) * std::log1p(-small / sum);
  if (small < stirling_from) {
    return shared + std::lgamma(small) + small * (1 - std::log(sum));
  }
  return shared + stirling_error(small) + small * std::log(small / sum) +
         (log_two_pi - std::log(small)) / 2;
}

double log_choose(double n, double k) {
  if (k < 0 || k > n) {
    return -infinity;
  }
  if (n < 256) {
    return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
  }
  return k == 0 || k == n ? 0 : -std::log1p(n) - log_beta(n - k + 1, k + 1);
}

double log_poisson_term(double k, double mean) {
  if (std::isinf(mean)) {
    return -infinity;
  }
  if (k < 256) {
    return xlogy(k, mean) - mean - log_factorial(k);
  }
  return -stirling_error(k) - deviance(k, mean) - (log_two_pi + std::log(k)) / 2;
}

double log_binomial_term(double successes, double failures, double p) {
  const double n = successes + failures;
  if (std::min(successes, failures) < 256) {
    return log_choose(n, std::min(successes, failures)) + xlogy(successes, p) +
           xlog1py(failures, -p);
  }
  return log_poisson_term(successes, n * p) + log_poisson_term(failures, n * (1 - p)) -
         log_poisson_term(n, n);
}

}  // namespace bayes
