#include "exact/decision.hpp"

#include <algorithm>
#include <cmath>

#include "math/error.hpp"

namespace bayes {

Decision decide(std::span<const double> probabilities,
                const std::vector<std::vector<double>>& losses) {
  require(!losses.empty(), "A decision needs at least one action.");
  Decision decision;
  for (const std::vector<double>& row : losses) {
    require(row.size() == probabilities.size(), "Each action needs a loss for every state.");
    double expected = 0;
    for (std::size_t state = 0; state < row.size(); ++state) {
      expected += require_between("A probability", probabilities[state], 0, 1) *
                  require_finite("A loss", row[state]);
    }
    decision.expected_losses.push_back(expected);
  }
  const double least = std::ranges::min(decision.expected_losses);
  for (std::size_t action = 0; action < losses.size(); ++action) {
    if (decision.expected_losses[action] - least <= 1e-12 * std::abs(least)) {
      decision.best.push_back(static_cast<int>(action));
    }
  }
  return decision;
}

}  // namespace bayes
