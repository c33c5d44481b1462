#include "diagnostics/convergence.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "diagnostics/autocovariance.hpp"

namespace bayes {
namespace {

double variance(const Eigen::Ref<const Eigen::VectorXd>& values) {
  return (values.array() - values.mean()).square().sum() / (values.size() - 1);
}

bool varies(const Eigen::MatrixXd& halves) {
  return std::any_of(halves.data(), halves.data() + halves.size(),
                     [&](double value) { return value != halves(0, 0); });
}

// Geyer's (1992) initial monotone sequence: autocorrelations are summed in pairs, which are
// positive and decreasing for a reversible chain, until noise breaks that pattern.
template <class Lags>
std::optional<double> initial_sequence_estimate(Lags lags, Eigen::Index length) {
  if (length < 3) {
    return std::nullopt;
  }
  const double at_zero = lags.next();
  const double within = at_zero * length / (length - 1);
  const double total = at_zero + variance(lags.means());
  if (total == 0) {
    return std::nullopt;
  }
  const auto next_correlation = [&] { return 1 - (within - lags.next()) / total; };

  double even = 1;
  double pair = even + next_correlation();
  double smallest = pair;
  double sum = 0;
  for (Eigen::Index lag = 0; lag < length - 5 && pair > 0; lag += 2) {
    smallest = std::min(smallest, pair);
    sum += smallest;
    even = next_correlation();
    pair = even + next_correlation();
  }
  const double last = pair >= 0 || even > 0 ? even : 0;
  // With no pair to sum, `posterior` counts the autocorrelation at lag 0 in its place.
  const double time = 2 * (sum > 0 ? sum : 1) - 1 + last;
  const auto draws = static_cast<double>(length * lags.means().size());
  return draws / std::max(time, 1 / std::log10(draws));
}

}  // namespace

Eigen::MatrixXd split_chains(const Eigen::MatrixXd& chains) {
  const Eigen::Index half = chains.rows() / 2;
  Eigen::MatrixXd halves(half, 2 * chains.cols());
  halves.leftCols(chains.cols()) = chains.topRows(half);
  halves.rightCols(chains.cols()) = chains.bottomRows(half);
  return halves;
}

std::optional<double> effective_sample_size(Eigen::MatrixXd halves) {
  const Eigen::Index length = halves.rows();
  return varies(halves) ? initial_sequence_estimate(Autocovariance(std::move(halves)), length)
                        : std::nullopt;
}

std::optional<double> effective_sample_size(const Eigen::MatrixXd& halves, double threshold) {
  return initial_sequence_estimate(IndicatorAutocovariance(halves, threshold), halves.rows());
}

std::optional<double> potential_scale_reduction(const Eigen::MatrixXd& halves) {
  const Eigen::Index length = halves.rows();
  if (length < 2 || !varies(halves)) {
    return std::nullopt;
  }
  Eigen::VectorXd means(halves.cols());
  double within = 0;
  for (Eigen::Index j = 0; j < halves.cols(); ++j) {
    means[j] = halves.col(j).mean();
    within += variance(halves.col(j)) / halves.cols();
  }
  return std::sqrt(variance(means) / within + (length - 1.0) / length);
}

}  // namespace bayes
