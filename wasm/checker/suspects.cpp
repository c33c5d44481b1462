#include "checker/suspects.hpp"

#include <algorithm>

namespace bayes {
namespace {

constexpr double indistinguishable = 8;

double misfit(const Profile& law, const Evidence& evidence) {
  return ((evidence.observed.mean - law.mean) / evidence.standard_error).square().sum();
}

/// A student's bug is seldom exactly ours (their proposal differs, say), so besides Monte Carlo
/// error a share of the distance between the wrong law and the right one is forgiven.
bool accounts_for(const Profile& law, const Profile& exact, const Evidence& evidence) {
  const double separation = ((law.mean - exact.mean).abs() / exact.sd).maxCoeff();
  const Eigen::ArrayXd sd = law.sd.max(exact.sd);
  // A proposal made for the right law may never cross a remote one, so lying within it must do.
  const bool unmixed = separation > remote && evidence.effective_draws.minCoeff() < 100;
  const double forgiven = unmixed ? 3 : 0.3 * std::min(separation, 1.0);
  const Eigen::ArrayXd slack = sd * (4 / evidence.effective_draws.sqrt() + forgiven);
  return ((evidence.observed.mean - law.mean).abs() <= slack).all();
}

}  // namespace

std::vector<Match> match_suspects(Standard& standard, const Evidence& evidence) {
  std::vector<Match> ranked;
  for (Suspect& suspect : standard.suspects) {
    if (suspect.bug == Bug::only_accepted && evidence.stall.length > 1) {
      continue;
    }
    if (!suspect.profile) {
      suspect.profile = suspect.derive();
    }
    const Profile& law = *suspect.profile;
    const double gain = misfit(standard.exact, evidence) - misfit(law, evidence);
    if (gain > 0 && accounts_for(law, standard.exact, evidence)) {
      ranked.insert(std::ranges::find_if(ranked, [gain](auto& other) { return other.gain < gain; }),
                    {&suspect, gain});
    }
  }
  std::vector<Match> matches;
  for (const Match& match : ranked) {
    const auto same = [&](const Match& other) { return other.suspect->bug == match.suspect->bug; };
    if (match.gain > ranked.front().gain - indistinguishable &&
        std::ranges::none_of(matches, same)) {
      matches.push_back(match);
    }
  }
  return matches;
}

}  // namespace bayes
