#pragma once

#include <span>

#include "distributions/gamma.hpp"
#include "distributions/symmetric.hpp"
#include "math/curve.hpp"
#include "models/marginal_rule.hpp"

/// Normal data with independent priors on the mean and the variance. The pair is not conjugate,
/// but each is, given the other.
namespace bayes {

struct NormalStatistics {
  double count;
  double average;
  /// The sum of squares about the average.
  double squares;

  void validate() const;
};

NormalStatistics normal_statistics(std::span<const double> data);

struct NormalModel {
  Normal mean_prior;
  InverseGamma variance_prior;
  NormalStatistics data;

  Normal mean_given(double variance) const;
  InverseGamma variance_given(double mean) const;
  /// Of the posterior, up to a constant.
  double log_density(double mean, double variance) const;
};

/// Each list holds the mean's, and then the variance's.
struct NormalModelPosterior {
  std::vector<ExactMarginal> marginals;
  /// From the 0.001 quantile to the 0.999 quantile.
  std::vector<Curve> densities;
  /// The probability that the mean is above zero.
  double positive;
};

/// The mean integrates out in closed form, which leaves one integral over the variance.
NormalModelPosterior normal_model_posterior(const NormalModel& model);

}  // namespace bayes
