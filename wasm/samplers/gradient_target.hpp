#pragma once

#include <Eigen/Core>

#include "samplers/target.hpp"

namespace bayes {

/// A reference to any differentiable target, so that NUTS is compiled once. It owns nothing.
class GradientTarget {
 public:
  template <DifferentiableTarget T>
  GradientTarget(T& target)
      : target_(&target),
        evaluate_([](const void* erased, const Eigen::VectorXd& position,
                     Eigen::VectorXd& gradient) -> double {
          return static_cast<T*>(const_cast<void*>(erased))->log_density(position, gradient);
        }) {}

  double operator()(const Eigen::VectorXd& position, Eigen::VectorXd& gradient) const {
    return evaluate_(target_, position, gradient);
  }

 private:
  const void* target_;
  double (*evaluate_)(const void*, const Eigen::VectorXd&, Eigen::VectorXd&);
};

}  // namespace bayes
