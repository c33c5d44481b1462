#include "checker/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "diagnostics/convergence.hpp"

namespace bayes {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;

constexpr Index wanted_batches = 4000;
constexpr Index long_batches = 30;

/// A chain's statistics, averaged over batches of consecutive draws.
struct Batched {
  std::vector<Profile> batches;
  std::vector<double> remoteness;
  int stall = 1;
  int moves = 0;
};

Batched batch(const Standard& standard, const Eigen::MatrixXd& chain, Index size) {
  Batched result;
  Eigen::VectorXd draw;
  ArrayXd statistics(standard.exact.mean.size());
  ProfileSum sum(statistics.size());
  const Index spare = chain.rows() % size;
  int run = 0;
  for (Index i = 0; i < chain.rows(); ++i) {
    run = i > 0 && chain.row(i) == chain.row(i - 1) ? run + 1 : 1;
    result.stall = std::max(result.stall, run);
    if (run == 1) {
      ++result.moves;
      draw = chain.row(i);
      standard.measure(draw, statistics);
    }
    result.remoteness.push_back(statistics[0]);
    if (i < spare) {
      continue;
    }
    sum.add(statistics);
    if ((i - spare + 1) % size == 0) {
      result.batches.push_back(sum.profile());
      sum = ProfileSum(statistics.size());
    }
  }
  return result;
}

/// Judged against the chain's own second half, so that it holds for a wrong sampler too.
int arrival(const std::vector<double>& remoteness) {
  std::vector<double> late(remoteness.begin() + std::ssize(remoteness) / 2, remoteness.end());
  const auto middle = late.begin() + std::ssize(late) / 2;
  std::ranges::nth_element(late, middle);
  const double farthest = std::ranges::max(late);
  if (remoteness.front() <= farthest + (farthest - *middle) / 2) {
    return 0;
  }
  const auto settled = std::ranges::find_if(remoteness, [&](double x) { return x <= *middle; });
  return static_cast<int>(settled - remoteness.begin());
}

double variance(const Eigen::VectorXd& values) {
  return (values.array() - values.mean()).square().mean();
}

/// The larger of two estimates. Geyer's is the sharper, but stops at the first dip in the
/// autocorrelation; long batches also see what lies beyond, such as chains stored interleaved.
double variance_of_mean(const Eigen::VectorXd& series) {
  const double geyer = variance(series) / effective_sample_size(split_chains(series)).value_or(1.0);
  const Index count = std::min(long_batches, series.size());
  const Index length = series.size() / count;
  const Eigen::VectorXd means =
      series.tail(length * count).reshaped(length, count).colwise().mean();
  return std::max(geyer, variance(means) / static_cast<double>(count - 1));
}

}  // namespace

Evidence gather_evidence(const Standard& standard, const Chains& chains) {
  Index total = 0;
  Index shortest = chains.front().rows();
  for (const auto& chain : chains) {
    total += chain.rows();
    shortest = std::min(shortest, chain.rows());
  }
  const Index size = std::clamp<Index>(total / wanted_batches, 1, shortest / 20);

  Evidence evidence;
  std::vector<Profile> kept;
  for (int number = 1; const auto& chain : chains) {
    const auto [batches, remoteness, stall, moves] = batch(standard, chain, size);
    if (stall > evidence.stall.length) {
      evidence.stall = {number, stall};
      evidence.stall_excess = 1.0 * stall * moves / (chain.rows() * std::log1p(moves));
    }
    ++number;
    evidence.stalled_draws += stall - 1;
    Index skipped = 0;
    if (standard.markov) {
      const Index arrived = arrival(remoteness);
      evidence.burn_in = std::max(evidence.burn_in, static_cast<int>(arrived));
      // Even a start within the bulk leaves a bias, which many short chains would add up.
      skipped = std::min(arrived + chain.rows() / 10, 3 * chain.rows() / 4) / size;
    }
    kept.insert(kept.end(), batches.begin() + skipped, batches.end());
  }

  // Laid end to end, chains that disagree show as long-range correlation and widen the errors.
  const Index statistics = standard.exact.mean.size();
  Eigen::MatrixXd series(kept.size(), statistics);
  ProfileSum between(statistics);
  ArrayXd within = ArrayXd::Zero(statistics);
  for (Index i = 0; i < series.rows(); ++i) {
    series.row(i) = kept[i].mean;
    between.add(kept[i].mean);
    within += kept[i].sd.square() / static_cast<double>(kept.size());
  }
  evidence.observed = between.profile();
  const ArrayXd spread = evidence.observed.sd.square() + within;
  evidence.observed.sd = spread.sqrt();
  evidence.draws_used = static_cast<int>(series.rows() * size);
  evidence.effective_draws.resize(statistics);
  // A statistic that never changes means a stuck chain, but is a finding about independent draws.
  const double constant = standard.markov ? 1 : evidence.draws_used;
  for (Index j = 0; j < statistics; ++j) {
    const double error = variance_of_mean(series.col(j));
    evidence.effective_draws[j] =
        error > 0 ? std::clamp<double>(spread[j] / error, 1, evidence.draws_used) : constant;
  }
  // A run that has missed a tail understates the spread, so the exact spread is the floor.
  evidence.standard_error =
      evidence.observed.sd.max(standard.exact.sd) / evidence.effective_draws.sqrt();
  return evidence;
}

}  // namespace bayes
