#pragma once

#include "distributions/distribution.hpp"

/// Models for data with one unknown, theta, that have a conjugate prior. Each gives the law of an
/// observation, the posterior, which refuses data that the model cannot give, and the predictive.
namespace bayes {

using Sample = std::span<const double>;

/// theta is the chance of success.
struct BernoulliLikelihood {
  static constexpr std::string_view kind = "bernoulli";
  using Prior = Beta;

  static Bernoulli given(double theta) { return {theta}; }
  static Beta posterior(const Beta& prior, Sample data);
  static Distribution predictive(const Beta& law);
};

struct BinomialLikelihood {
  static constexpr std::string_view kind = "binomial";
  using Prior = Beta;
  double trials;

  void validate() const;
  Binomial given(double theta) const { return {trials, theta}; }
  Beta posterior(const Beta& prior, Sample data) const;
  Distribution predictive(const Beta& law) const;
};

struct GeometricLikelihood {
  static constexpr std::string_view kind = "geometric";
  using Prior = Beta;

  static Geometric given(double theta) { return {theta}; }
  static Beta posterior(const Beta& prior, Sample data);
  static Distribution predictive(const Beta& law);
};

struct NegativeBinomialLikelihood {
  static constexpr std::string_view kind = "negativeBinomial";
  using Prior = Beta;
  double size;

  void validate() const;
  NegativeBinomial given(double theta) const { return {size, theta}; }
  Beta posterior(const Beta& prior, Sample data) const;
  Distribution predictive(const Beta& law) const;
};

/// theta is a rate, and each count has mean theta times `exposure`, which is 1 if absent.
struct PoissonLikelihood {
  static constexpr std::string_view kind = "poisson";
  using Prior = Gamma;
  std::optional<double> exposure;

  void validate() const;
  Poisson given(double theta) const { return {theta * exposure.value_or(1)}; }
  Gamma posterior(const Gamma& prior, Sample data) const;
  Distribution predictive(const Gamma& law) const;
};

struct ExponentialLikelihood {
  static constexpr std::string_view kind = "exponential";
  using Prior = Gamma;

  static Exponential given(double theta) { return {theta}; }
  static Gamma posterior(const Gamma& prior, Sample data);
  static Distribution predictive(const Gamma& law);
};

struct GammaLikelihood {
  static constexpr std::string_view kind = "gamma";
  using Prior = Gamma;
  double shape;

  void validate() const { given(1).validate(); }
  Gamma given(double theta) const { return Gamma::with_rate(shape, theta); }
  Gamma posterior(const Gamma& prior, Sample data) const;
  Distribution predictive(const Gamma& law) const;
};

struct SquareRootLikelihood {
  static constexpr std::string_view kind = "squareRoot";
  using Prior = Gamma;

  static SquareRoot given(double theta) { return {theta}; }
  static Gamma posterior(const Gamma& prior, Sample data);
  static Distribution predictive(const Gamma& law);
};

/// theta is the mean.
struct NormalLikelihood {
  static constexpr std::string_view kind = "normal";
  using Prior = Normal;
  double sd;

  void validate() const { given(0).validate(); }
  Normal given(double theta) const { return {theta, sd}; }
  Normal posterior(const Normal& prior, Sample data) const;
  Distribution predictive(const Normal& law) const;
};

/// theta is the variance.
struct NormalVarianceLikelihood {
  static constexpr std::string_view kind = "normalVariance";
  using Prior = InverseGamma;
  double mean;

  void validate() const { given(1).validate(); }
  Normal given(double theta) const { return {mean, std::sqrt(theta)}; }
  InverseGamma posterior(const InverseGamma& prior, Sample data) const;
  Distribution predictive(const InverseGamma& law) const;
};

/// theta is the mean of the logarithm.
struct LogNormalLikelihood {
  static constexpr std::string_view kind = "logNormal";
  using Prior = Normal;
  double sd_log;

  void validate() const { given(0).validate(); }
  LogNormal given(double theta) const { return {theta, sd_log}; }
  Normal posterior(const Normal& prior, Sample data) const;
  Distribution predictive(const Normal& law) const;
};

/// Uniform from 0 to theta.
struct UniformLikelihood {
  static constexpr std::string_view kind = "uniform";
  using Prior = Pareto;

  static Uniform given(double theta) { return {0, theta}; }
  static Pareto posterior(const Pareto& prior, Sample data);
  static Distribution predictive(const Pareto& law);
};

using Likelihood =
    std::variant<BernoulliLikelihood, BinomialLikelihood, GeometricLikelihood,
                 NegativeBinomialLikelihood, PoissonLikelihood, ExponentialLikelihood,
                 GammaLikelihood, SquareRootLikelihood, NormalLikelihood, NormalVarianceLikelihood,
                 LogNormalLikelihood, UniformLikelihood>;

/// The posterior for a normal mean, after an estimate of it with a known standard error.
Normal combine_normals(const Normal& prior, double estimate, double standard_error);

/// Throws an InputError that names, with its position, the first value that breaks `rule`.
void require_each(Sample data, const std::function<Constrained(std::string_view, double)>& rule);

}  // namespace bayes
