#include "samplers/metropolis.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "diagnostics/summary.hpp"
#include "distributions/beta.hpp"
#include "samplers/proposals.hpp"
#include "samplers/sampler.hpp"

namespace bayes {
namespace {

struct BetaTarget {
  Beta law;
  static int dimension() { return 1; }
  double log_density(const Eigen::VectorXd& point) const { return law.log_density(point[0]); }
};

struct BetaProposal {
  Beta law;
  static int dimension() { return 1; }
  static int steps_per_iteration() { return 1; }
  double propose(const Eigen::VectorXd& current, Eigen::VectorXd& candidate, Random& random) const {
    candidate[0] = law.draw(random);
    return law.log_density(current[0]) - law.log_density(candidate[0]);
  }
};

// The mean of `observe` along a chain from 1/2, and its Monte Carlo error.
std::pair<double, double> chain_mean(BetaTarget target, auto proposal, auto observe) {
  Metropolis chain(std::move(proposal));
  chain.init(target, Eigen::VectorXd::Constant(1, 0.5));
  Random random(1);
  Eigen::MatrixXd values(20000, 1);
  for (Eigen::Index i = 0; i < values.rows(); ++i) {
    chain.step(target, random);
    values(i, 0) = observe(chain.position()[0]);
  }
  const Summary summary = summarise({values}).front();
  return {summary.mean, summary.mcse_mean.value_or(0)};
}

// A Beta(2, 2) prior and no success in ten trials give Beta(2, 12). Proposing from the prior
// without the ratio counts the prior twice, which gives Beta(3, 13).
TEST(Faults, HastingsRatioLeftOut) {
  const BetaProposal prior{{2, 2}};
  const auto [right, error] = chain_mean({{2, 12}}, prior, std::identity());
  EXPECT_NEAR(right, 1.0 / 7, 4 * error);
  const auto [wrong, wrong_error] =
      chain_mean({{2, 12}}, WithoutHastingsRatio<BetaProposal>{prior}, std::identity());
  EXPECT_NEAR(wrong, 3.0 / 16, 4 * wrong_error);
}

// Each step gives one draw, moved or not. Redrawing would starve the edges.
TEST(Faults, OutOfRangeProposalsRedrawn) {
  const auto [share, error] =
      chain_mean({{1, 1}}, RandomWalkProposal(Eigen::MatrixXd::Constant(1, 1, 0.09)),
                 [](double x) { return static_cast<double>(x < 0.1); });
  EXPECT_NEAR(share, 0.1, 4 * error);
}

TEST(Metropolis, TakesNaNForAnErrorAndMinusInfinityForARejection) {
  Random random(1);
  EXPECT_THROW(metropolis_test(std::nan(""), random), InputError);
  EXPECT_FALSE(metropolis_test(-infinity, random).accepted);
}

ChainState start_at(double value, int parameters) {
  return {Eigen::VectorXd::Constant(parameters, value), Random(7).state()};
}

TEST(Chains, GiveTheSameDrawsHoweverTheyAreCut) {
  const TargetModel target = CurvedTarget{0.5};
  const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(2, 2);
  const std::vector<Sampler> samplers{PoissonGammaGibbs{{{3}, {2}, 0.7, 2, 1}},
                                      RandomWalk{target, identity},
                                      IndependenceChain{target, identity.col(0), identity, 5},
                                      Componentwise{target, identity.diagonal()}};
  for (const Sampler& sampler : samplers) {
    const ChainChunk whole = advance_chain(sampler, start_at(1, 2), 50);
    const ChainState paused = advance_chain(sampler, start_at(1, 2), 17).state;
    const ChainChunk rest = advance_chain(sampler, advance_chain(sampler, paused, 0).state, 33);
    EXPECT_TRUE(rest.draws == whole.draws.bottomRows(33));
    EXPECT_TRUE(rest.accepted == whole.accepted.bottomRows(33));
  }
}

TEST(Chains, TraceTheVeryProposalsThatTheyMake) {
  const Componentwise sampler{CorrelatedTarget{0}, Eigen::VectorXd::Ones(2)};
  const ChainChunk chunk = sampler.advance(start_at(1, 2), 10);
  const ProposalTrace trace = trace_proposals(sampler, start_at(1, 2), 10);
  ASSERT_EQ(trace.moves.size(), 20);
  for (int i = 0; i < 20; ++i) {
    const ProposedMove& move = trace.moves[i];
    const double ratio = std::exp((move.current.squaredNorm() - move.candidate.squaredNorm()) / 2);
    EXPECT_NEAR(move.probability, std::min(ratio, 1.0), 1e-14);
    EXPECT_EQ((move.accepted ? move.candidate : move.current)[i % 2], chunk.draws(i / 2, i % 2));
  }
}

TEST(Chains, TrimTheLargerFlowToTheSmaller) {
  EXPECT_NEAR(acceptance_probability(0.9, 0.6), 2.0 / 3, 1e-14);
  EXPECT_EQ(acceptance_probability(0.6, 0.9), 1);
  EXPECT_EQ(acceptance_probability(0.6, 0), 0);
  EXPECT_THROW(acceptance_probability(0, 1), InputError);
}

TEST(Chains, RefuseWhatTheyCannotRun) {
  const TargetModel target = FunnelTarget{3};
  const RandomWalk walk{target, Eigen::MatrixXd::Identity(2, 2)};
  EXPECT_THROW(walk.advance(start_at(1, 3), 1), InputError);
  EXPECT_THROW(walk.advance(start_at(1e200, 2), 1), InputError);
  EXPECT_THROW(walk.advance(start_at(1, 2), 2000000000), InputError);
  EXPECT_THROW((RandomWalk{target, Eigen::MatrixXd::Ones(2, 2)}.advance(start_at(1, 2), 1)),
               InputError);
}

}  // namespace
}  // namespace bayes
