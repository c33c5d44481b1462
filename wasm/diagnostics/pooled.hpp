#pragma once

#include <optional>
#include <span>
#include <vector>

#include "diagnostics/draws.hpp"
#include "math/interval.hpp"

/// Averages over all the draws of all the chains.
namespace bayes {

/// The mean of (θ - mean)(θ - mean)ᵀ: the divisor is the number of draws.
Eigen::MatrixXd covariance(const Chains& chains);

/// Undefined if a parameter never changes.
std::optional<Eigen::MatrixXd> correlation(const Chains& chains);

/// The correlation matrix that goes with a covariance matrix.
std::optional<Eigen::MatrixXd> correlation_from(const Eigen::MatrixXd& covariance);

/// The Monte Carlo error of the correlation between two series from one chain. Against a shifted
/// copy of a series, that is the error of an autocorrelation.
std::optional<double> correlation_error(std::span<const double> first,
                                        std::span<const double> second);

struct AcceptanceRates {
  double overall;
  /// One for each proposal that an iteration makes.
  Eigen::VectorXd by_proposal;
};

/// `accepted` holds 0 or 1 for each chain, iteration and proposal.
AcceptanceRates acceptance_rates(const Chains& accepted);

/// The share of iterations in which `first` is larger than `second`.
double share_above(std::span<const double> first, std::span<const double> second);

/// 1 for each draw that lies within `sides`, which has an interval for each column, and else 0.
/// Their mean estimates the probability of the box.
Eigen::VectorXd in_box(const Eigen::MatrixXd& columns, const std::vector<Interval>& sides);

}  // namespace bayes
