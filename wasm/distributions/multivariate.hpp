#pragma once

#include <Eigen/Core>
#include <optional>

#include "distributions/proportions.hpp"

/// Laws of vectors and matrices. The members assume valid parameters of matching sizes. A
/// derivative with respect to a symmetric matrix treats its entries as separate variables, and is
/// symmetric.
namespace bayes {

using VectorView = Eigen::Ref<const Eigen::VectorXd>;
using MatrixView = Eigen::Ref<const Eigen::MatrixXd>;

/// A symmetric positive definite matrix with its Cholesky factor. Build it once and reuse it.
class PositiveDefinite {
 public:
  /// Absent unless `matrix` is finite, symmetric up to rounding and positive definite.
  static std::optional<PositiveDefinite> from(const MatrixView& matrix);
  /// The same, but throws an InputError that calls the matrix `name`.
  static PositiveDefinite checked(std::string_view name, const MatrixView& matrix);

  Eigen::Index size() const { return matrix_.rows(); }
  const Eigen::MatrixXd& matrix() const { return matrix_; }
  /// The lower triangular L whose product with its transpose is the matrix.
  const Eigen::MatrixXd& factor() const { return factor_; }
  double log_determinant() const { return log_determinant_; }
  Eigen::MatrixXd inverse() const;
  Eigen::VectorXd solve(const VectorView& right) const;

 private:
  PositiveDefinite(Eigen::MatrixXd matrix, Eigen::MatrixXd factor);

  Eigen::MatrixXd matrix_;
  Eigen::MatrixXd factor_;
  double log_determinant_ = 0;
};

/// The derivative in the mean or location is minus that in x.
struct EllipticalGradient {
  Eigen::VectorXd x;
  Eigen::MatrixXd precision;
  double df;
};

struct MultivariateNormal {
  Eigen::VectorXd mean;
  PositiveDefinite precision;

  static MultivariateNormal with_covariance(const VectorView& mean, const MatrixView& covariance);

  double log_density(const VectorView& x) const;
  EllipticalGradient gradient(const VectorView& x) const;
  Eigen::VectorXd draw(Random& random) const;
};

/// `precision` is the inverse of the scale matrix.
struct MultivariateT {
  double df;
  Eigen::VectorXd location;
  PositiveDefinite precision;

  double log_density(const VectorView& x) const;
  EllipticalGradient gradient(const VectorView& x) const;
  Eigen::VectorXd draw(Random& random) const;
};

struct WishartGradient {
  Eigen::MatrixXd x;
  Eigen::MatrixXd rate;
  double df;
};

/// Density proportional to |X|^((df - size - 1) / 2) exp(-trace(rate X) / 2), for df > size - 1.
/// The mean is df times the inverse of `rate`.
struct Wishart {
  double df;
  PositiveDefinite rate;

  double log_density(const PositiveDefinite& x) const;
  WishartGradient gradient(const PositiveDefinite& x) const;
  Eigen::MatrixXd draw(Random& random) const;
};

}  // namespace bayes
