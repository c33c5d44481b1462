#pragma once

#include <vector>

#include "checker/evidence.hpp"
#include "checker/standard.hpp"

namespace bayes {

/// In standard deviations of a statistic: a law this far from the right one does not overlap it.
inline constexpr double remote = 6;

struct Match {
  const Suspect* suspect;
  /// How much smaller the sum of squared z-scores is under the suspect's law than the right one.
  double gain;
};

/// The suspects whose laws account for the draws better than the right law does: the best, then
/// any other bugs that cannot be told from it.
std::vector<Match> match_suspects(Standard& standard, const Evidence& evidence);

}  // namespace bayes
