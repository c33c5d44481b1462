#pragma once

#include <cstdint>
#include <vector>

#include "distributions/symmetric.hpp"
#include "math/curve.hpp"
#include "math/interval.hpp"

/// A normal mean when the sd is known, and how its intervals behave over repeated experiments.
namespace bayes {

struct NormalMeanUpdate {
  Normal posterior;
  /// Centred on the sample mean, with its standard error.
  Normal likelihood;
  /// The sample mean's share in the posterior mean; the prior mean has the rest.
  double data_weight;
  double prior_weight;
  /// The law of the sample mean before it is seen.
  Normal expected_mean;
  /// The chance, under that law, of a sample mean at least this far from the prior mean.
  double conflict;
};

NormalMeanUpdate update_normal_mean(const Normal& prior, double sample_mean, double sd,
                                    double count);

/// A way to turn a normal estimate into an interval: the central `mass` of the posterior.
struct IntervalRecipe {
  /// If absent the prior is flat, and the interval is the usual confidence interval.
  std::optional<Normal> prior;
  double standard_error;
  double mass;
  /// How many times the same estimate is fed in. Anything but once is a mistake.
  double uses;

  void validate() const;
};

/// Each experiment draws its true mean from a normal law; with sd 0 it is always the same.
struct TrueMean {
  double mean;
  double sd;

  void validate() const;
};

struct Repetition {
  double truth;
  Interval interval;
  bool covers;
};

struct Repetitions {
  std::vector<Repetition> experiments;
  int hits;
  /// The exact share of hits in the long run.
  double coverage;
  double length;
};

/// The same seed gives every recipe the same true means and the same data.
Repetitions repeat_experiment(const IntervalRecipe& recipe, const TrueMean& truth, int count,
                              std::uint32_t seed);

/// The exact coverage at each fixed true mean.
Curve coverage_curve(const IntervalRecipe& recipe, double from, double to);

}  // namespace bayes
