#include "samplers/metropolis_chains.hpp"

#include "samplers/metropolis.hpp"
#include "samplers/proposals.hpp"

namespace bayes {
namespace {

// Each of these hands `use` the proposal that a sampler describes.
auto with_proposal(const RandomWalk& sampler, auto use) {
  return use(RandomWalkProposal(sampler.covariance));
}

auto with_proposal(const IndependenceChain& sampler, auto use) {
  const IndependenceProposal proposal(sampler.centre, sampler.covariance, sampler.degrees);
  return sampler.hastings.value_or(true)
             ? use(proposal)
             : use(WithoutHastingsRatio<IndependenceProposal>{proposal});
}

auto with_proposal(const Componentwise& sampler, auto use) {
  return use(ComponentwiseProposal(sampler.variances));
}

// Appends every proposal to `moves`, if there is one.
ChainChunk run(const auto& sampler, const ChainState& state, int iterations,
               std::vector<ProposedMove>* moves = nullptr) {
  const AnyTarget target(sampler.target);
  return with_proposal(sampler, [&](auto proposal) {
    Metropolis chain(std::move(proposal));
    chain.init(target, state.position);
    Eigen::VectorXd current = state.position;
    const auto iterate = [&](Random& random, auto flags) {
      for (Eigen::Index i = 0; i < flags.size(); ++i) {
        const MetropolisStep step = chain.step(target, random);
        flags[i] = static_cast<double>(step.accepted);
        if (moves != nullptr) {
          moves->push_back(
              {current, chain.candidate(), step.log_ratio, step.probability(), step.accepted});
          current = chain.position();
        }
      }
    };
    return record_chain(chain, state, iterations, chain.steps_per_iteration(), iterate);
  });
}

}  // namespace

ChainChunk RandomWalk::advance(const ChainState& state, int iterations) const {
  return run(*this, state, iterations);
}

ChainChunk IndependenceChain::advance(const ChainState& state, int iterations) const {
  return run(*this, state, iterations);
}

ChainChunk Componentwise::advance(const ChainState& state, int iterations) const {
  return run(*this, state, iterations);
}

double acceptance_probability(double flow_out, double flow_back) {
  require_positive("The flow out", flow_out);
  require_non_negative("The flow back", flow_back);
  return MetropolisStep{.log_ratio = std::log(flow_back / flow_out), .accepted = false}
      .probability();
}

ProposalTrace trace_proposals(const MetropolisSampler& sampler, const ChainState& state,
                              int iterations) {
  require_between("The number of iterations to trace", iterations, 0, 100000);
  ProposalTrace trace{};
  trace.state = std::visit(
      [&](const auto& held) { return run(held, state, iterations, &trace.moves).state; }, sampler);
  return trace;
}

Eigen::VectorXd independence_log_weights(const IndependenceChain& sampler,
                                         const Eigen::MatrixXd& points) {
  const IndependenceProposal proposal(sampler.centre, sampler.covariance, sampler.degrees);
  require(points.cols() == proposal.dimension(), "A point needs a value for each parameter.");
  Eigen::VectorXd log_weights = target_log_density(sampler.target, points);
  for (Eigen::Index i = 0; i < points.rows(); ++i) {
    log_weights[i] -= proposal.log_density(points.row(i));
  }
  return log_weights;
}

}  // namespace bayes
