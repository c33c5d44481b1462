#pragma once

#include <Eigen/Core>
#include <vector>

#include "models/dose_response.hpp"

/// The dose-response posterior over its `free` coordinates, with the others held where they are.
namespace bayes {

/// The mode, and the normal distribution that has the same curvature there.
struct ConditionalFit {
  Eigen::VectorXd mode;
  double log_density;
  /// The covariance is `root` times its transpose. It has a column for each free coordinate, and
  /// rows of zeros for the others.
  Eigen::MatrixXd root;
  double log_root_determinant;
};

/// Climbs from `start` by Newton's method.
ConditionalFit fit_conditional(const DoseResponse& model, Eigen::VectorXd start,
                               const std::vector<int>& free);

struct ConditionalIntegral {
  double log_total;
  Eigen::VectorXd mean;
};

/// Integrates over one or two free coordinates, on a grid that `fit` centres and shapes. Doubling
/// `fineness` halves its spacing.
ConditionalIntegral integrate_conditional(const DoseResponse& model, const ConditionalFit& fit,
                                          int fineness);

}  // namespace bayes
