#pragma once

#include "exact/likelihood.hpp"

/// Conjugate updates for several unknowns at once.
namespace bayes {

/// The variance is InverseGamma(shape, scale). Given it, the mean is normal about `mean`, as if
/// estimated from `count` observations.
struct NormalInverseGamma {
  double mean;
  double count;
  double shape;
  double scale;

  void validate() const;
};

struct NormalUpdate {
  NormalInverseGamma posterior;
  /// The marginal posteriors.
  StudentT mean;
  InverseGamma variance;
  Distribution predictive;
  double log_evidence;
  /// The likelihood with the other unknown integrated out, scaled to area 1 if that is finite.
  std::optional<StudentT> mean_likelihood;
  std::optional<InverseGamma> variance_likelihood;
};

/// Normal data whose mean and variance are both unknown.
NormalUpdate update_normal(const NormalInverseGamma& prior, Sample data);

/// The same for the logarithms of the data. The predictive and the evidence are for the data.
NormalUpdate update_log_normal(const NormalInverseGamma& prior, Sample data);

struct DirichletUpdate {
  std::vector<double> concentration;
  /// The posterior of each category's share.
  std::vector<Beta> shares;
  /// The likelihood of each share from its category against the rest, scaled to area 1.
  std::vector<Beta> likelihoods;
  /// The chance that the next observation falls in each category.
  std::vector<double> predictive;
  /// The log probability of the counts, given their total.
  double log_evidence;
};

DirichletUpdate update_dirichlet(Sample concentration, Sample counts);

}  // namespace bayes
