#pragma once

#include <Eigen/Core>

namespace bayes {

/// The least-squares problem ‖y - Φw‖², kept as the triangle R of a QR decomposition of [Φ y].
/// Givens rotations treat each column on its own scale, so powers of x that differ by fifty orders
/// of magnitude keep their digits, as they would not in ΦᵀΦ.
class Ridge {
 public:
  explicit Ridge(Eigen::Index weights);

  /// `row` holds the features and then the response. It is used up.
  void observe(Eigen::VectorXd& row);

  /// The problem with ratio·‖w‖² added.
  Ridge penalised(double ratio) const;

  Eigen::Index size() const { return lower_.rows() - 1; }
  /// The lower triangular L with LLᵀ = ΦᵀΦ.
  auto factor() const { return lower_.topLeftCorner(size(), size()); }
  double log_determinant() const;
  /// The least value of the sum of squares, and where it is reached.
  double minimum() const;
  Eigen::VectorXd solution() const;
  /// L⁻¹v, whose squared length is vᵀ(ΦᵀΦ)⁻¹v.
  Eigen::VectorXd whiten(Eigen::VectorXd v) const;

 private:
  /// Rᵀ, so that a rotation runs down a column.
  Eigen::MatrixXd lower_;
};

}  // namespace bayes
