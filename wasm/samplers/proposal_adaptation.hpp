#pragma once

#include <Eigen/Core>

#include "samplers/scale_adaptation.hpp"
#include "samplers/windows.hpp"

namespace bayes {

/// Learns a normal random-walk proposal during warm-up: its shape from the draws (Haario, Saksman
/// and Tamminen 2001) and its size from the acceptance rate. Propose
/// `position + scale() * factor() * z` for standard normal z, and stop observing when warm-up ends.
/// For one coordinate at a time, a `ScaleAdaptation` each, aimed at 0.44, is enough.
class ProposalAdaptation {
 public:
  ProposalAdaptation(int dimension, int iterations);

  /// Takes the position after each step. True if `factor` has changed.
  bool observe(const Eigen::VectorXd& position, double acceptance);

  double scale() const { return scale_.scale(); }
  /// Lower triangular.
  const Eigen::MatrixXd& factor() const { return factor_; }

 private:
  void close_window();

  Windows windows_;
  ScaleAdaptation scale_;
  Eigen::MatrixXd factor_;
  Eigen::MatrixXd scatter_;
  Eigen::VectorXd mean_;
  Eigen::VectorXd deviation_;
  int count_ = 0;
  double moves_ = 0;
};

}  // namespace bayes
