#include "distributions/multivariate.hpp"

#include <Eigen/Cholesky>

#include "math/error.hpp"

namespace bayes {
namespace {

/// Solves L' x = b in place. These matrices are small, and a loop beats Eigen's blocked solver.
void solve_transposed(const Eigen::MatrixXd& factor, double* b) {
  for (Eigen::Index i = factor.rows(); i-- > 0;) {
    for (Eigen::Index j = i + 1; j < factor.rows(); ++j) {
      b[i] -= factor(j, i) * b[j];
    }
    b[i] /= factor(i, i);
  }
}

double squared_distance(const PositiveDefinite& precision, const VectorView& x,
                        const Eigen::VectorXd& centre) {
  double sum = 0;
  for (Eigen::Index j = 0; j < precision.size(); ++j) {
    const Eigen::Index length = precision.size() - j;
    sum += square(precision.factor().col(j).tail(length).dot((x - centre).tail(length)));
  }
  return sum;
}

/// For a log density whose derivative in the squared distance is -weight / 2.
EllipticalGradient elliptical_gradient(const PositiveDefinite& precision,
                                       const Eigen::VectorXd& offset, double weight) {
  return {-weight * precision.matrix().lazyProduct(offset),
          (precision.inverse() - weight * offset.lazyProduct(offset.transpose())) / 2, 0};
}

Eigen::VectorXd draw_centred(const PositiveDefinite& precision, Random& random) {
  Eigen::VectorXd z(precision.size());
  for (double& entry : z) {
    entry = random.normal();
  }
  solve_transposed(precision.factor(), z.data());
  return z;
}

}  // namespace

PositiveDefinite::PositiveDefinite(Eigen::MatrixXd matrix, Eigen::MatrixXd factor)
    : matrix_(std::move(matrix)), factor_(std::move(factor)) {
  for (const double pivot : factor_.diagonal()) {
    log_determinant_ += 2 * std::log(pivot);
  }
}

std::optional<PositiveDefinite> PositiveDefinite::from(const MatrixView& matrix) {
  if (matrix.rows() != matrix.cols() || !matrix.allFinite() ||
      !matrix.isApprox(matrix.transpose(), 1e-7)) {
    return std::nullopt;
  }
  const Eigen::LLT<Eigen::MatrixXd> cholesky(matrix);
  if (cholesky.info() != Eigen::Success) {
    return std::nullopt;
  }
  return PositiveDefinite(matrix, cholesky.matrixL());
}

PositiveDefinite PositiveDefinite::checked(std::string_view name, const MatrixView& matrix) {
  std::optional<PositiveDefinite> result = from(matrix);
  if (!result) {
    throw InputError(std::string(name) + " must be a symmetric, positive definite matrix.");
  }
  return *std::move(result);
}

Eigen::MatrixXd PositiveDefinite::inverse() const {
  Eigen::MatrixXd root = Eigen::MatrixXd::Identity(size(), size());
  for (Eigen::Index j = 0; j < size(); ++j) {
    solve_transposed(factor_, root.col(j).data());
  }
  return root.lazyProduct(root.transpose());
}

Eigen::VectorXd PositiveDefinite::solve(const VectorView& right) const {
  Eigen::VectorXd x = factor_.triangularView<Eigen::Lower>().solve(right);
  solve_transposed(factor_, x.data());
  return x;
}

MultivariateNormal MultivariateNormal::with_covariance(const VectorView& mean,
                                                       const MatrixView& covariance) {
  constexpr std::string_view name = "The covariance";
  require(covariance.rows() == mean.size(), "The covariance must have a row for each mean.");
  return {mean,
          PositiveDefinite::checked(name, PositiveDefinite::checked(name, covariance).inverse())};
}

double MultivariateNormal::log_density(const VectorView& x) const {
  return (precision.log_determinant() - x.size() * log_two_pi -
          squared_distance(precision, x, mean)) /
         2;
}

EllipticalGradient MultivariateNormal::gradient(const VectorView& x) const {
  return elliptical_gradient(precision, x - mean, 1);
}

Eigen::VectorXd MultivariateNormal::draw(Random& random) const {
  return mean + draw_centred(precision, random);
}

double MultivariateT::log_density(const VectorView& x) const {
  const double half = x.size() / 2.0;
  return std::lgamma(half) - log_beta(df / 2, half) - half * std::log(df * std::numbers::pi) +
         precision.log_determinant() / 2 -
         (df / 2 + half) * std::log1p(squared_distance(precision, x, location) / df);
}

EllipticalGradient MultivariateT::gradient(const VectorView& x) const {
  const double distance = squared_distance(precision, x, location);
  const double weight = (df + x.size()) / (df + distance);
  EllipticalGradient result = elliptical_gradient(precision, x - location, weight);
  result.df = (digamma((df + x.size()) / 2) - digamma(df / 2) - std::log1p(distance / df) +
               (weight * distance - x.size()) / df) /
              2;
  return result;
}

Eigen::VectorXd MultivariateT::draw(Random& random) const {
  const double stretch = std::sqrt(df / 2 / random.gamma(df / 2));
  return location + stretch * draw_centred(precision, random);
}

double Wishart::log_density(const PositiveDefinite& x) const {
  const auto size = static_cast<double>(x.size());
  double log_gamma = size * (size - 1) / 4 * std::log(std::numbers::pi);
  for (Eigen::Index i = 0; i < x.size(); ++i) {
    log_gamma += std::lgamma((df - i) / 2);
  }
  return ((df - size - 1) * x.log_determinant() - rate.matrix().cwiseProduct(x.matrix()).sum() +
          df * (rate.log_determinant() - size * std::numbers::ln2)) /
             2 -
         log_gamma;
}

WishartGradient Wishart::gradient(const PositiveDefinite& x) const {
  double by_df = x.log_determinant() + rate.log_determinant();
  for (Eigen::Index i = 0; i < x.size(); ++i) {
    by_df -= std::numbers::ln2 + digamma((df - i) / 2);
  }
  return {((df - x.size() - 1) * x.inverse() - rate.matrix()) / 2,
          (df * rate.inverse() - x.matrix()) / 2, by_df / 2};
}

// Bartlett's decomposition.
Eigen::MatrixXd Wishart::draw(Random& random) const {
  Eigen::MatrixXd root = Eigen::MatrixXd::Zero(rate.size(), rate.size());
  for (Eigen::Index j = 0; j < rate.size(); ++j) {
    root(j, j) = std::sqrt(2 * random.gamma((df - j) / 2));
    for (Eigen::Index i = j + 1; i < rate.size(); ++i) {
      root(i, j) = random.normal();
    }
    solve_transposed(rate.factor(), root.col(j).data());
  }
  return root.lazyProduct(root.transpose());
}

}  // namespace bayes
