#pragma once

#include <Eigen/Core>

namespace bayes {

/// A linear map A under which the target, seen as a density of A⁻¹x, is close to a standard normal.
/// The inverse mass matrix of Hamiltonian Monte Carlo is AAᵀ.
class Metric {
 public:
  /// Diagonal: `scales` holds a standard deviation for each coordinate.
  explicit Metric(Eigen::VectorXd scales);

  /// After scaling, the target still has these standard deviations along the orthonormal columns of
  /// `directions`. With many directions the map is stored as one dense matrix.
  Metric(Eigen::VectorXd scales, Eigen::MatrixXd directions, const Eigen::VectorXd& deviations);

  static Metric identity(int dimension) { return Metric(Eigen::VectorXd::Ones(dimension)); }

  int dimension() const { return static_cast<int>(scales_.size()); }
  int rank() const { return static_cast<int>(stretches_.size()); }
  const Eigen::VectorXd& scales() const { return scales_; }

  /// position += time · A · momentum.
  void drift(double time, const Eigen::VectorXd& momentum, Eigen::VectorXd& position);

  /// force = Aᵀ · gradient.
  void whiten(const Eigen::VectorXd& gradient, Eigen::VectorXd& force);

 private:
  Eigen::VectorXd scales_;
  Eigen::VectorXd stretches_;
  Eigen::MatrixXd directions_;
  Eigen::MatrixXd dense_;
  Eigen::MatrixXd dense_transposed_;
  Eigen::VectorXd scratch_;
};

}  // namespace bayes
