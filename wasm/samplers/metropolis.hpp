#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <concepts>
#include <utility>

#include "math/error.hpp"
#include "math/random.hpp"
#include "samplers/target.hpp"

namespace bayes {

/// `propose` writes a candidate and returns log q(current | candidate) - log q(candidate |
/// current). `steps_per_iteration` proposals give every coordinate its chance to move.
template <class T>
concept Proposal =
    requires(T& proposal, const Eigen::VectorXd& current, Eigen::VectorXd& candidate, Random& rng) {
      { proposal.propose(current, candidate, rng) } -> std::convertible_to<double>;
      { proposal.dimension() } -> std::convertible_to<int>;
      { proposal.steps_per_iteration() } -> std::convertible_to<int>;
    };

struct MetropolisStep {
  double log_ratio;
  bool accepted;

  double probability() const { return std::exp(std::min(log_ratio, 0.0)); }
};

/// Accepts with probability min(1, exp(`log_ratio`)). A comparison would turn NaN into a silent
/// rejection or acceptance, depending on how it was phrased, so NaN is an error.
inline MetropolisStep metropolis_test(double log_ratio, Random& random) {
  if (std::isnan(log_ratio)) {
    throw InputError("The acceptance ratio is not a number, so the chain cannot go on.");
  }
  return {log_ratio, log_ratio >= 0 || random.exponential() > -log_ratio};
}

/// The Metropolis-Hastings algorithm. What distinguishes its variants is all in the proposal.
template <Proposal Q>
class Metropolis {
 public:
  explicit Metropolis(Q proposal) : proposal_(std::move(proposal)) {}

  /// Call it again whenever the target changes, as it does inside a Gibbs sweep.
  void init(Target auto& target, const Eigen::VectorXd& position) {
    require(position.size() == target.dimension() && position.allFinite(),
            "The starting point needs one finite value for each parameter.");
    require(proposal_.dimension() == target.dimension(),
            "The proposal must have as many dimensions as the target has parameters.");
    position_ = position;
    candidate_ = position;
    log_density_ = target.log_density(position);
    require(std::isfinite(log_density_), "The chain must start where the density is positive.");
  }

  MetropolisStep step(Target auto& target, Random& random) {
    const double correction = proposal_.propose(position_, candidate_, random);
    const double log_density = target.log_density(candidate_);
    const MetropolisStep result = metropolis_test(log_density - log_density_ + correction, random);
    if (result.accepted) {
      position_ = candidate_;
      log_density_ = log_density;
    }
    return result;
  }

  int steps_per_iteration() const { return proposal_.steps_per_iteration(); }
  const Eigen::VectorXd& position() const { return position_; }
  /// What the last step proposed.
  const Eigen::VectorXd& candidate() const { return candidate_; }

 private:
  Q proposal_;
  Eigen::VectorXd position_;
  Eigen::VectorXd candidate_;
  double log_density_ = 0;
};

}  // namespace bayes
