#pragma once

#include <optional>
#include <string_view>

#include "exact/normal_model.hpp"
#include "models/plane_targets.hpp"
#include "samplers/chain.hpp"

/// Gibbs samplers for two unknowns. A sweep draws the first given the second, and then the second
/// given the new first, so only the second coordinate of the start matters.
namespace bayes {

/// A position is the mean, and then the variance.
struct NormalGibbs {
  static constexpr std::string_view kind = "normalGibbs";
  NormalModel model;

  ChainChunk advance(const ChainState& state, int iterations) const;
};

struct CorrelatedGibbs {
  static constexpr std::string_view kind = "correlatedGibbs";
  CorrelatedTarget target;
  /// The slip of drawing the second given the previous sweep's first, for a lesson to show.
  std::optional<bool> stale;

  ChainChunk advance(const ChainState& state, int iterations) const;
};

/// What a long run of a correct `CorrelatedGibbs` is worth when one draw in `interval` is kept.
struct Thinning {
  /// Between neighbouring kept draws.
  double lag_one;
  /// The sweeps that it takes to estimate a mean as well as one more independent draw would.
  double sweeps_per_draw;
  /// The variance of that estimate, as a multiple of the one from keeping every draw.
  double variance_ratio;
};

Thinning correlated_thinning(const CorrelatedTarget& target, int interval);

}  // namespace bayes
