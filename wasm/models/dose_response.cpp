#include "models/dose_response.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>

#include "diagnostics/ranks.hpp"
#include "math/error.hpp"
#include "math/log_space.hpp"
#include "math/pairs.hpp"

namespace bayes {
namespace {

double death_probability(double dose, double location, double inverse_scale, double power) {
  return std::exp(-power * softplus((location - dose) * inverse_scale));
}

/// Below this hazard, log(1 - g) needs `expm1`. Above it the plain form has an absolute error,
/// which is the one that counts in a log density, under 1e-14.
constexpr double small_hazard = 1.0 / 64;

/// What the density needs at a few doses. The work on one dose is a long chain of dependent steps,
/// and starting several together lets the processor overlap them.
struct Batch {
  static constexpr std::size_t size = 8;
  /// -log g for m₁ = 1.
  std::array<double, size> bases{};
  /// log(1 - g), where the hazard is not small.
  std::array<double, size> log_survivals{};

  void fill(std::span<const double> doses, double location, double inverse_scale, double power) {
    const std::size_t count = std::min(size, doses.size());
    for (std::size_t i = 0; i < count; i += 2) {
      const simd::Pair pair{doses[i], doses[std::min(i + 1, count - 1)]};
      const simd::Pair x = (location - pair) * inverse_scale;
      simd::store(&bases[i], simd::softplus(x, simd::exp_of_minus_magnitude(x)));
    }
    for (std::size_t i = 0; i < count; i += 2) {
      const simd::Pair g = simd::exp_below_overflow(-power * simd::load(&bases[i]));
      simd::store(&log_survivals[i], simd::log_of_normal(1 - g));
    }
  }
};

}  // namespace

void DoseResponsePrior::validate() const {
  require_finite("The prior mean of μ", location_mean);
  require_positive("The prior sd of μ", location_sd);
  require_positive("The prior shape of 1/σ²", precision_shape);
  require_positive("The prior scale of 1/σ²", precision_scale);
  require_positive("The prior shape of m₁", power_shape);
  require_positive("The prior scale of m₁", power_scale);
}

void DoseResponse::validate() const {
  require(!doses.empty(), "There must be at least one dose.");
  require(deaths.size() == doses.size() && exposed.size() == doses.size(),
          "Each dose needs a number killed and a number exposed.");
  for (std::size_t i = 0; i < doses.size(); ++i) {
    const std::string row = " in row " + std::to_string(i + 1);
    require_finite("The dose" + row, doses[i]);
    require_count("The number exposed" + row, exposed[i]);
    require_count("The number killed" + row, deaths[i]);
    require_between("The number killed" + row, deaths[i], 0, exposed[i]);
  }
}

// Far from the mode g rounds to 0 or 1, so everything is in terms of the hazard -log g, and of its
// logarithm where even that underflows.
double DoseResponse::evaluate(const Eigen::VectorXd& point, Eigen::VectorXd* gradient) const {
  const double inverse_scale = std::exp(-point[1]);
  const double power = std::exp(point[2]);
  const double z = (point[0] - prior.location_mean) / prior.location_sd;
  const double precision_term = inverse_scale * inverse_scale / prior.precision_scale;
  const double power_term = power / prior.power_scale;
  // The Jacobian is 2 σ² m₁.
  const double missing = jacobian.value_or(true) ? 0 : 1;
  const double precision_shape = prior.precision_shape + missing;
  const double power_shape = prior.power_shape - missing;

  double sum = power_shape * point[2] - 2 * precision_shape * point[1] - z * z / 2 -
               precision_term - power_term;
  std::array slope{-z / prior.location_sd, 2 * (precision_term - precision_shape),
                   power_shape - power_term};
  Batch batch;
  for (std::size_t i = 0; i < doses.size(); ++i) {
    if (i % Batch::size == 0) {
      batch.fill(std::span(doses).subspan(i), point[0], inverse_scale, power);
    }
    const double x = (doses[i] - point[0]) * inverse_scale;
    const double base = batch.bases[i % Batch::size];
    const double hazard = power * base;
    const double survivors = exposed[i] - deaths[i];
    const bool underflows = hazard < 1e-290;
    sum -= deaths[i] * hazard;
    if (hazard > small_hazard) {
      sum += survivors * batch.log_survivals[i % Batch::size];
    } else if (survivors > 0) {
      sum +=
          survivors * (underflows ? point[2] + (x > 40 ? -x : std::log(base)) : log1mexp(-hazard));
    }
    if (gradient != nullptr) {
      const double by_log_hazard =
          survivors * (underflows ? 1 : hazard / std::expm1(hazard)) - deaths[i] * hazard;
      const double by_x = -by_log_hazard * (x > 40 ? 1 : 1 / ((1 + std::exp(x)) * base));
      slope[0] -= by_x * inverse_scale;
      slope[1] -= by_x * x;
      slope[2] += by_log_hazard;
    }
  }
  if (gradient != nullptr) {
    *gradient << slope[0], slope[1], slope[2];
  }
  // Only an overflow gives NaN here, and then the prior has long been zero.
  const bool overflows = std::isinf(z * z + precision_term + power_term);
  return overflows ? -infinity : sum;
}

std::vector<double> dose_response_curve(const Eigen::VectorXd& point,
                                        const std::vector<double>& doses) {
  require(point.size() == DoseResponse::dimension, "A curve needs μ, log σ and log m₁.");
  const double location = require_finite("μ", point[0]);
  const double inverse_scale = std::exp(-require_between("log σ", point[1], -300, 300));
  const double power = std::exp(require_between("log m₁", point[2], -300, 300));
  std::vector<double> curve(doses.size());
  for (std::size_t i = 0; i < doses.size(); ++i) {
    curve[i] =
        death_probability(require_finite("A dose", doses[i]), location, inverse_scale, power);
  }
  return curve;
}

DoseResponseBand dose_response_band(const Chains& chains, const std::vector<double>& doses) {
  require_like_chains(chains);
  require(chains.front().cols() == DoseResponse::dimension, "A curve needs μ, log σ and log m₁.");
  const Eigen::MatrixXd locations = parameter_draws(chains, 0);
  const Eigen::MatrixXd inverse_scales = (-parameter_draws(chains, 1)).array().exp();
  const Eigen::MatrixXd powers = parameter_draws(chains, 2).array().exp();
  std::vector<double> values(locations.size());
  DoseResponseBand band;
  for (const double dose : doses) {
    for (Eigen::Index i = 0; i < locations.size(); ++i) {
      values[i] = death_probability(dose, locations(i), inverse_scales(i), powers(i));
    }
    const std::vector<double> quantiles = sample_quantiles(values, std::array{0.025, 0.5, 0.975});
    band.lower.push_back(quantiles[0]);
    band.median.push_back(quantiles[1]);
    band.upper.push_back(quantiles[2]);
  }
  return band;
}

}  // namespace bayes
