#pragma once

#include <Eigen/Core>

#include "math/random.hpp"

namespace bayes {

/// All that a chain remembers, so that how a run is cut into chunks cannot change its draws.
struct ChainState {
  Eigen::VectorXd position;
  RandomState random;
};

struct ChainChunk {
  /// A row for each iteration and a column for each parameter.
  Eigen::MatrixXd draws;
  /// 0 or 1 for each iteration and each proposal that it made.
  Eigen::MatrixXd accepted;
  ChainState state;
};

/// Room for `iterations` more after `state`. More than 50 million numbers are refused.
ChainChunk empty_chunk(const ChainState& state, int iterations, int proposals);

/// Records `sampler.position()` after each call of `iterate(random, accepted)`, which makes one
/// iteration and fills in that iteration's row of `proposals` flags.
ChainChunk record_chain(const auto& sampler, const ChainState& state, int iterations, int proposals,
                        auto iterate) {
  ChainChunk chunk = empty_chunk(state, iterations, proposals);
  Random random(state.random);
  for (int i = 0; i < iterations; ++i) {
    iterate(random, Eigen::Map<Eigen::VectorXd, 0, Eigen::InnerStride<>>(
                        proposals > 0 ? &chunk.accepted(i, 0) : nullptr, proposals,
                        Eigen::InnerStride<>(iterations)));
    chunk.draws.row(i) = sampler.position();
  }
  chunk.state = {sampler.position(), random.state()};
  return chunk;
}

}  // namespace bayes
