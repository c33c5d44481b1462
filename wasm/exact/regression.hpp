#pragma once

#include <Eigen/Core>
#include <optional>
#include <span>
#include <vector>

#include "math/curve.hpp"

/// Polynomial regression with the prior w ~ N(0, I/α) and noise of variance 1/β (MacKay 1992).
namespace bayes {

/// The features are the powers 0 to `degree` of (x - origin) / unit. The origin and the unit are
/// part of the prior, so nothing here rescales them.
struct PolynomialRegression {
  std::vector<double> x;
  std::vector<double> y;
  int degree;
  double origin;
  double unit;
};

struct Precisions {
  double alpha;
  double beta;
};

struct RegressionFit {
  Precisions precisions;
  /// One step of MacKay's iteration from `precisions`.
  Precisions reestimated;
  double noise_sd;
  double log_evidence;
  /// At the posterior mean. The rest of the log evidence is the log Occam factor.
  double log_likelihood;
  Eigen::VectorXd mean;
  Eigen::MatrixXd covariance;
  Eigen::VectorXd least_squares;
  std::vector<double> residuals;
  /// At each point asked for: the mean, and the sd of the curve and of a new observation.
  std::vector<double> predicted;
  std::vector<double> curve_sd;
  std::vector<double> predictive_sd;
};

/// Without `precisions`, takes those at the global maximum of the evidence.
RegressionFit fit_regression(const PolynomialRegression& model, std::span<const double> at,
                             std::optional<Precisions> precisions);

struct EvidencePeak {
  Precisions precisions;
  double log_evidence;
};

struct EvidenceProfile {
  /// The log evidence, with the best β, against α/β.
  Curve curve;
  /// Highest first. If the evidence still rises as α grows without end, the scan's end is one.
  std::vector<EvidencePeak> peaks;
};

EvidenceProfile evidence_profile(const PolynomialRegression& model);

/// The log evidence, with a row for each α and a column for each β.
Eigen::MatrixXd evidence_surface(const PolynomialRegression& model, std::span<const double> alphas,
                                 std::span<const double> betas);

}  // namespace bayes
