#pragma once

#include <Eigen/Core>
#include <optional>
#include <string_view>
#include <vector>

#include "diagnostics/draws.hpp"

namespace bayes {

/// μ ~ Normal(location_mean, sd location_sd), 1/σ² ~ Gamma(precision_shape, scale precision_scale)
/// and m₁ ~ Gamma(power_shape, scale power_scale), independently.
struct DoseResponsePrior {
  double location_mean;
  double location_sd;
  double precision_shape;
  double precision_scale;
  double power_shape;
  double power_scale;

  void validate() const;
};

/// Prentice's (1976) generalised logit: at dose w, each of those exposed dies with probability
/// g = logistic((w - μ) / σ)^m₁. A point is (μ, log σ, log m₁), and the log density omits every
/// constant factor.
struct DoseResponse {
  static constexpr std::string_view kind = "doseResponse";
  static constexpr int dimension = 3;
  std::vector<double> doses;
  std::vector<double> deaths;
  std::vector<double> exposed;
  DoseResponsePrior prior;
  /// False leaves out the Jacobian of the change of variables, which is wrong.
  std::optional<bool> jacobian;

  void validate() const;
  double evaluate(const Eigen::VectorXd& point, Eigen::VectorXd* gradient) const;
};

/// g at each dose.
std::vector<double> dose_response_curve(const Eigen::VectorXd& point,
                                        const std::vector<double>& doses);

/// The median and the central 95% of g at each dose.
struct DoseResponseBand {
  std::vector<double> lower;
  std::vector<double> median;
  std::vector<double> upper;
};

DoseResponseBand dose_response_band(const Chains& chains, const std::vector<double>& doses);

}  // namespace bayes
