#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

namespace bayes {

/// A matrix for each chain, with a row for each iteration and a column for each parameter.
using Chains = std::vector<Eigen::MatrixXd>;

/// Refuses chains that are empty or differ in shape.
void require_like_chains(const Chains& chains);

/// Refuses an empty series, NaN and the infinities.
void require_finite_draws(std::span<const double> values);

/// One parameter's draws, with a column for each chain.
Eigen::MatrixXd parameter_draws(const Chains& chains, Eigen::Index parameter);

inline std::span<const double> elements(const Eigen::MatrixXd& matrix) {
  return {matrix.data(), static_cast<std::size_t>(matrix.size())};
}

inline Eigen::Map<const Eigen::VectorXd> as_vector(std::span<const double> values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

}  // namespace bayes
