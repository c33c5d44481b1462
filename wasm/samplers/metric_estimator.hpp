#pragma once

#include <Eigen/Core>

#include "math/random.hpp"
#include "samplers/metric.hpp"

namespace bayes {

struct MetricEstimate {
  Metric metric;
  /// The root mean curvature of the target under that metric.
  double frequency;
};

/// Learns the metric that brings the target nearest to a standard normal in Fisher divergence, as
/// nutpie does. It matches the spread of the draws with that of their gradients, and so is exact
/// for a normal target from a handful of draws.
class MetricEstimator {
 public:
  /// Expects `length` draws, and keeps an evenly spaced subset of bounded size.
  MetricEstimator(int dimension, int length);

  void observe(const Eigen::VectorXd& position, const Eigen::VectorXd& gradient);

  /// Dense in few dimensions; in many, diagonal but for the directions where that is far wrong.
  /// Coordinates that did not move keep their previous scale.
  MetricEstimate estimate(const Metric& previous, Random& random) &&;

 private:
  Eigen::MatrixXd positions_;
  Eigen::MatrixXd gradients_;
  int stride_;
  int seen_ = 0;
};

}  // namespace bayes
