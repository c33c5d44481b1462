#pragma once

#include <boost/describe/enum.hpp>
#include <optional>
#include <string>
#include <vector>

#include "checker/standard.hpp"
#include "diagnostics/draws.hpp"

namespace bayes {

enum class Verdict { pass, fail, inconclusive };
BOOST_DESCRIBE_ENUM(Verdict, pass, fail, inconclusive)

/// The average of one statistic over the draws, beside its exact expectation.
struct Comparison {
  std::string label;
  double found;
  double standard_error;
  double exact;
};

struct CheckResult {
  Verdict verdict;
  /// Sentences for the student, the most useful first.
  std::vector<std::string> findings;
  /// The known bug that best explains the draws, if one does.
  std::optional<Bug> bug;
  /// Of the statistic that mixes slowest.
  std::optional<double> effective_draws;
  std::vector<Comparison> comparisons;
};

/// Judges whether `chains` come from the right distribution, allowing for their autocorrelation.
/// They may differ in length. `standard` keeps the laws of the suspects that had to be derived.
/// docs/checker.md gives the method and its error rates.
CheckResult check_draws(Standard& standard, const Chains& chains);

}  // namespace bayes
