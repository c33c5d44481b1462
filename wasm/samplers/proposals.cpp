#include "samplers/proposals.hpp"

#include <cmath>
#include <utility>

#include "distributions/multivariate.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

PositiveDefinite checked(const Eigen::MatrixXd& covariance) {
  return PositiveDefinite::checked("The proposal's covariance", covariance);
}

// Adds `scale` L z for a standard normal z.
void add_noise(Eigen::VectorXd& point, const Eigen::MatrixXd& lower, double scale, Random& random) {
  for (Eigen::Index j = 0; j < point.size(); ++j) {
    const double z = scale * random.normal();
    for (Eigen::Index i = j; i < point.size(); ++i) {
      point[i] += lower(i, j) * z;
    }
  }
}

}  // namespace

RandomWalkProposal::RandomWalkProposal(const Eigen::MatrixXd& covariance)
    : factor_(checked(covariance).factor()) {}

double RandomWalkProposal::propose(const Eigen::VectorXd& current, Eigen::VectorXd& candidate,
                                   Random& random) const {
  candidate = current;
  add_noise(candidate, factor_, 1, random);
  return 0;
}

IndependenceProposal::IndependenceProposal(Eigen::VectorXd centre,
                                           const Eigen::MatrixXd& covariance,
                                           std::optional<double> degrees)
    : centre_(std::move(centre)),
      factor_(checked(covariance).factor()),
      precision_(checked(covariance).inverse()),
      degrees_(degrees) {
  require(centre_.size() == covariance.rows() && centre_.allFinite(),
          "The proposal's centre needs one finite value for each parameter.");
  require_between("The proposal's degrees of freedom", degrees.value_or(1), 1, 1e6);
}

double IndependenceProposal::propose(const Eigen::VectorXd& current, Eigen::VectorXd& candidate,
                                     Random& random) const {
  const double scale = degrees_ ? std::sqrt(*degrees_ / 2 / random.gamma(*degrees_ / 2)) : 1;
  candidate = centre_;
  add_noise(candidate, factor_, scale, random);
  return log_density(current) - log_density(candidate);
}

double IndependenceProposal::log_density(const Eigen::VectorXd& point) const {
  double squared = 0;
  for (Eigen::Index i = 0; i < point.size(); ++i) {
    squared += (point[i] - centre_[i]) * precision_.col(i).dot(point - centre_);
  }
  return degrees_ ? -(*degrees_ + dimension()) / 2 * std::log1p(squared / *degrees_) : -squared / 2;
}

ComponentwiseProposal::ComponentwiseProposal(Eigen::VectorXd variances)
    : sds_(std::move(variances)) {
  for (double& each : sds_) {
    each = std::sqrt(require_positive("A proposal's variance", each));
  }
}

double ComponentwiseProposal::propose(const Eigen::VectorXd& current, Eigen::VectorXd& candidate,
                                      Random& random) {
  candidate = current;
  candidate[turn_] += sds_[turn_] * random.normal();
  turn_ = (turn_ + 1) % dimension();
  return 0;
}

}  // namespace bayes
