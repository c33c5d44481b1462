#include "diagnostics/pooled.hpp"

#include <cmath>

#include "diagnostics/convergence.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

void require_paired(std::span<const double> first, std::span<const double> second) {
  require_finite_draws(first);
  require_finite_draws(second);
  require(first.size() == second.size(), "Draws that are compared must be equally many.");
}

Eigen::ArrayXd standardised(std::span<const double> values) {
  const Eigen::ArrayXd shifted = as_vector(values).array() - values.front();
  const Eigen::ArrayXd centred = shifted - shifted.mean();
  return centred / std::sqrt(centred.square().mean());
}

}  // namespace

Eigen::MatrixXd covariance(const Chains& chains) {
  require_like_chains(chains);
  const Eigen::Index parameters = chains.front().cols();
  require_between("The number of parameters", parameters, 1, 1000);
  Eigen::MatrixXd centred(chains.front().rows() * std::ssize(chains), parameters);
  Eigen::MatrixXd result(parameters, parameters);
  for (Eigen::Index j = 0; j < parameters; ++j) {
    const Eigen::MatrixXd draws = parameter_draws(chains, j);
    require_finite_draws(elements(draws));
    // Measured from the first draw, a constant has a variance of exactly zero.
    centred.col(j) = as_vector(elements(draws)).array() - draws(0, 0);
    centred.col(j).array() -= centred.col(j).mean();
    for (Eigen::Index i = 0; i <= j; ++i) {
      result(i, j) = result(j, i) = centred.col(i).dot(centred.col(j)) / centred.rows();
    }
  }
  return result;
}

std::optional<Eigen::MatrixXd> correlation(const Chains& chains) {
  return correlation_from(covariance(chains));
}

std::optional<Eigen::MatrixXd> correlation_from(const Eigen::MatrixXd& covariance) {
  if (covariance.diagonal().minCoeff() <= 0) {
    return std::nullopt;
  }
  const Eigen::VectorXd scale = covariance.diagonal().cwiseSqrt().cwiseInverse();
  return scale.asDiagonal() * covariance * scale.asDiagonal();
}

// By the delta method, the estimate errs by the mean of a b - r (a² + b²) / 2.
std::optional<double> correlation_error(std::span<const double> first,
                                        std::span<const double> second) {
  require_paired(first, second);
  const Eigen::ArrayXd a = standardised(first);
  const Eigen::ArrayXd b = standardised(second);
  const Eigen::MatrixXd influence = a * b - (a * b).mean() * (a.square() + b.square()) / 2;
  const auto ess =
      influence.allFinite() ? effective_sample_size(split_chains(influence)) : std::nullopt;
  if (!ess) {
    return std::nullopt;
  }
  return std::sqrt(influence.squaredNorm() / influence.size() / *ess);
}

AcceptanceRates acceptance_rates(const Chains& accepted) {
  require_like_chains(accepted);
  Eigen::VectorXd rates(accepted.front().cols());
  for (Eigen::Index j = 0; j < rates.size(); ++j) {
    rates[j] = parameter_draws(accepted, j).mean();
  }
  return {rates.mean(), rates};
}

double share_above(std::span<const double> first, std::span<const double> second) {
  require_paired(first, second);
  const auto above = (as_vector(first).array() > as_vector(second).array()).count();
  return static_cast<double>(above) / first.size();
}

Eigen::VectorXd in_box(const Eigen::MatrixXd& columns, const std::vector<Interval>& sides) {
  require(std::ssize(sides) == columns.cols(), "There must be one interval for each column.");
  Eigen::VectorXd inside = Eigen::VectorXd::Ones(columns.rows());
  for (Eigen::Index j = 0; j < columns.cols(); ++j) {
    const auto values = columns.col(j).array();
    inside.array() *= (values >= sides[j].lower && values <= sides[j].upper).cast<double>();
  }
  return inside;
}

}  // namespace bayes
