#pragma once

#include <array>
#include <vector>

#include "math/curve.hpp"
#include "models/contours.hpp"
#include "models/dose_response.hpp"
#include "models/marginal_rule.hpp"

/// The dose-response posterior without simulation. Its ridge is long and curved, so the quadrature
/// follows it slice by slice.
namespace bayes {

struct DoseResponseMode {
  Eigen::VectorXd position;
  double log_density;
  /// Of the normal approximation.
  Eigen::MatrixXd covariance;
};

DoseResponseMode dose_response_mode(const DoseResponse& model);

struct DoseResponsePosterior {
  DoseResponseMode mode;
  std::vector<ExactMarginal> marginals;
  /// Each over all but 0.01% of either tail.
  std::vector<Curve> densities;
  Eigen::VectorXd mean;
  Eigen::MatrixXd covariance;
  Eigen::MatrixXd correlation;
  /// The logarithm of the integral of the model's unnormalised density.
  double log_total;
};

/// The total is found in three orders of integration, and the grids are refined until those agree.
/// Data that leave the posterior too irregular for that are refused.
DoseResponsePosterior dose_response_posterior(const DoseResponse& model);

/// The joint density of two parameters, with the third integrated out, up to the same constant.
DensityGrid dose_response_grid(const DoseResponse& model, std::array<int, 2> axes,
                               const GridWindow& window);

}  // namespace bayes
