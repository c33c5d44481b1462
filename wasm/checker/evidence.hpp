#pragma once

#include <Eigen/Core>

#include "checker/standard.hpp"
#include "diagnostics/draws.hpp"

namespace bayes {

/// The longest run of equal draws. Chains are counted from 1.
struct Stall {
  int chain = 0;
  int length = 0;
};

/// What a set of chains shows, once the start of each has been set aside.
struct Evidence {
  Profile observed;
  Eigen::ArrayXd standard_error;
  Eigen::ArrayXd effective_draws;
  int draws_used = 0;
  /// How long the slowest chain took to arrive from far away, or 0 if all began in the bulk.
  int burn_in = 0;
  Stall stall;
  /// The repeats in each chain's longest stall, summed.
  int stalled_draws = 0;
  /// The longest stall over the longest that a constant acceptance rate would be likely to give.
  double stall_excess = 1;
};

/// Chains may differ in length, but each needs at least 40 draws, all within the support.
Evidence gather_evidence(const Standard& standard, const Chains& chains);

}  // namespace bayes
