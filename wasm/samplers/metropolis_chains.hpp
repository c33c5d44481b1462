#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "models/targets.hpp"
#include "samplers/chain.hpp"

/// The Metropolis family on the course's targets, described by plain values.
namespace bayes {

struct RandomWalk {
  static constexpr std::string_view kind = "randomWalk";
  TargetModel target;
  Eigen::MatrixXd covariance;

  ChainChunk advance(const ChainState& state, int iterations) const;
};

struct IndependenceChain {
  static constexpr std::string_view kind = "independence";
  TargetModel target;
  Eigen::VectorXd centre;
  Eigen::MatrixXd covariance;
  /// Makes the proposal a Student t.
  std::optional<double> degrees;
  /// False leaves out the Hastings ratio, which is wrong.
  std::optional<bool> hastings;

  ChainChunk advance(const ChainState& state, int iterations) const;
};

struct Componentwise {
  static constexpr std::string_view kind = "componentwise";
  TargetModel target;
  Eigen::VectorXd variances;

  ChainChunk advance(const ChainState& state, int iterations) const;
};

using MetropolisSampler = std::variant<RandomWalk, IndependenceChain, Componentwise>;

/// The chance of accepting a move, from the proposed flows out along it and back. With a symmetric
/// proposal they are in proportion to the target's heights at its two ends.
double acceptance_probability(double flow_out, double flow_back);

struct ProposedMove {
  Eigen::VectorXd current;
  Eigen::VectorXd candidate;
  /// The logarithm of the acceptance ratio, the Hastings ratio included.
  double log_ratio;
  double probability;
  bool accepted;
};

struct ProposalTrace {
  std::vector<ProposedMove> moves;
  ChainState state;
};

/// The iterations that `advance` would make, proposal by proposal.
ProposalTrace trace_proposals(const MetropolisSampler& sampler, const ChainState& state,
                              int iterations);

/// log(h / q) at each row of `points`, up to a constant. An independence chain compares these, and
/// stalls where they are large.
Eigen::VectorXd independence_log_weights(const IndependenceChain& sampler,
                                         const Eigen::MatrixXd& points);

}  // namespace bayes
