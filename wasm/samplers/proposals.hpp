#pragma once

#include <Eigen/Core>
#include <optional>

#include "math/random.hpp"

namespace bayes {

/// A normal step from the current point.
class RandomWalkProposal {
 public:
  explicit RandomWalkProposal(const Eigen::MatrixXd& covariance);

  int dimension() const { return static_cast<int>(factor_.rows()); }
  static int steps_per_iteration() { return 1; }
  double propose(const Eigen::VectorXd& current, Eigen::VectorXd& candidate, Random& random) const;

 private:
  Eigen::MatrixXd factor_;
};

/// A draw that ignores the current point: normal, or Student t if `degrees` of freedom are given,
/// and then `covariance` is its scale matrix.
class IndependenceProposal {
 public:
  IndependenceProposal(Eigen::VectorXd centre, const Eigen::MatrixXd& covariance,
                       std::optional<double> degrees = std::nullopt);

  int dimension() const { return static_cast<int>(centre_.size()); }
  static int steps_per_iteration() { return 1; }
  double propose(const Eigen::VectorXd& current, Eigen::VectorXd& candidate, Random& random) const;

  /// Up to a constant.
  double log_density(const Eigen::VectorXd& point) const;

 private:
  Eigen::VectorXd centre_;
  Eigen::MatrixXd factor_;
  Eigen::MatrixXd precision_;
  std::optional<double> degrees_;
};

/// A normal step in each coordinate in turn: Metropolis within Gibbs.
class ComponentwiseProposal {
 public:
  explicit ComponentwiseProposal(Eigen::VectorXd variances);

  int dimension() const { return static_cast<int>(sds_.size()); }
  int steps_per_iteration() const { return dimension(); }
  double propose(const Eigen::VectorXd& current, Eigen::VectorXd& candidate, Random& random);

 private:
  Eigen::VectorXd sds_;
  int turn_ = 0;
};

/// Passes a proposal off as symmetric, to show what leaving out the Hastings ratio does.
template <class Q>
struct WithoutHastingsRatio : Q {
  double propose(const Eigen::VectorXd& current, Eigen::VectorXd& candidate, Random& random) {
    Q::propose(current, candidate, random);
    return 0;
  }
};

}  // namespace bayes
