#pragma once

#include <algorithm>
#include <cmath>

namespace bayes {

/// Finds the scale of a proposal, or a step size, at which acceptance averages a chosen rate, by
/// Robbins-Monro steps in its logarithm. The gain falls only when the error changes sign (Kesten
/// 1958), so a start that is wrong by orders of magnitude is left quickly.
class ScaleAdaptation {
 public:
  explicit ScaleAdaptation(double scale, double largest = 1e100)
      : scale_(std::min(scale, largest)), largest_(largest) {}

  /// `acceptance` is a probability, or 0 or 1 for what happened.
  void observe(double acceptance, double wanted) {
    const double error = acceptance - wanted;
    sign_changes_ += error * last_error_ < 0 ? 1 : 0;
    last_error_ = error;
    const double moved = scale_ * std::exp(error * 2 / (2 + sign_changes_));
    scale_ = std::min(std::max(moved, 1e-100), largest_);
  }

  double scale() const { return scale_; }

 private:
  double scale_;
  double largest_;
  double last_error_ = 0;
  int sign_changes_ = 0;
};

}  // namespace bayes
