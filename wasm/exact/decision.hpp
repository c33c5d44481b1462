#pragma once

#include <span>
#include <vector>

namespace bayes {

struct Decision {
  /// One for each action.
  std::vector<double> expected_losses;
  /// The actions with the least expected loss, from 0. There are several only in a tie.
  std::vector<int> best;
};

/// `losses` has a row for each action, and in it a loss for each of the states of the world.
Decision decide(std::span<const double> probabilities,
                const std::vector<std::vector<double>>& losses);

}  // namespace bayes
