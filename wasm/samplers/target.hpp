#pragma once

#include <Eigen/Core>
#include <concepts>

namespace bayes {

/// All that a sampler sees of a model: its log density on R^n, up to a constant. Outside the
/// support that is minus infinity, never NaN. A target may keep scratch space, so it need not be
/// const.
///
/// Every sampler has the same shape. `init` takes a target and a position, `step` makes one
/// transition without allocating and reports what it did, and the caller owns the loop.
template <class T>
concept Target = requires(T& target, const Eigen::VectorXd& position) {
  { target.dimension() } -> std::convertible_to<int>;
  { target.log_density(position) } -> std::convertible_to<double>;
};

/// A target that also writes its gradient, into a vector that already has the right size.
template <class T>
concept DifferentiableTarget =
    Target<T> && requires(T& target, const Eigen::VectorXd& position, Eigen::VectorXd& gradient) {
      { target.log_density(position, gradient) } -> std::convertible_to<double>;
    };

}  // namespace bayes
