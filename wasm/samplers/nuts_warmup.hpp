#pragma once

#include <Eigen/Core>

#include "samplers/metric_estimator.hpp"
#include "samplers/nuts.hpp"
#include "samplers/scale_adaptation.hpp"
#include "samplers/windows.hpp"

namespace bayes {

/// NUTS while it learns its metric and step size. Its draws are not from the target. After the
/// promised number of steps, `finish` hands over a sampler that no longer adapts.
class NutsWarmup {
 public:
  NutsWarmup(int dimension, int iterations, double acceptance = 0.85, int max_depth = 10);

  /// As `Nuts::init`: it may be called before every step, and forgets nothing that was learned.
  void init(GradientTarget target, const Eigen::VectorXd& position);
  NutsInfo step(GradientTarget target, Random& random, LeapfrogObserver* observer = nullptr);

  const Eigen::VectorXd& position() const { return sampler_.position(); }
  double log_density() const { return sampler_.log_density(); }

  /// The sampler stands at the current position, and needs no `init`.
  Nuts finish() const;

 private:
  void close_window(Random& random);

  Nuts sampler_;
  Windows windows_;
  MetricEstimator estimator_;
  ScaleAdaptation step_size_;
  double acceptance_;
  double frequency_ = 0;
  int max_depth_;
  bool started_ = false;
};

}  // namespace bayes
