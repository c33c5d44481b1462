#include "samplers/proposal_adaptation.hpp"

#include <Eigen/Cholesky>
#include <cmath>

namespace bayes {
namespace {

// The optima for normal targets (Gelman, Roberts and Gilks 1996). The rate interpolates between
// 0.44 in one dimension and 0.234 in many.
double best_scale(Eigen::Index dimension) { return 2.38 / std::sqrt(dimension); }
double best_acceptance(Eigen::Index dimension) { return 0.234 + 0.206 / dimension; }

}  // namespace

ProposalAdaptation::ProposalAdaptation(int dimension, int iterations)
    : windows_(iterations, 20),
      scale_(0.1 * best_scale(dimension)),
      factor_(Eigen::MatrixXd::Identity(dimension, dimension)),
      scatter_(Eigen::MatrixXd::Zero(dimension, dimension)),
      mean_(Eigen::VectorXd::Zero(dimension)),
      deviation_(dimension) {}

bool ProposalAdaptation::observe(const Eigen::VectorXd& position, double acceptance) {
  scale_.observe(acceptance, best_acceptance(position.size()));
  if (windows_.length() == 0) {
    return false;
  }
  ++count_;
  moves_ += acceptance;
  deviation_ = position - mean_;
  mean_ += deviation_ / count_;
  for (Eigen::Index j = 0; j < mean_.size(); ++j) {
    scatter_.col(j) += (position[j] - mean_[j]) * deviation_;
  }
  if (!windows_.advance()) {
    return false;
  }
  close_window();
  return true;
}

// A window with few moves spans few directions, so the covariance that the old proposal implies
// counts as some moves more.
void ProposalAdaptation::close_window() {
  const Eigen::Index dimension = mean_.size();
  const Eigen::MatrixXd implied = factor_ * (scale() / best_scale(dimension));
  const double trust = moves_ / (moves_ + 2.0 * dimension * std::sqrt(dimension));
  const Eigen::LLT<Eigen::MatrixXd> cholesky(
      trust * scatter_ / count_ + (1 - trust) * implied.lazyProduct(implied.transpose()));
  if (cholesky.info() == Eigen::Success && cholesky.matrixLLT().allFinite()) {
    factor_ = cholesky.matrixL();
    scale_ = ScaleAdaptation(best_scale(dimension));
  }
  scatter_.setZero();
  mean_.setZero();
  count_ = 0;
  moves_ = 0;
}

}  // namespace bayes
