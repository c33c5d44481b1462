#include "models/plane_targets.hpp"

#include <cmath>
#include <numbers>

#include "math/error.hpp"
#include "math/log_space.hpp"

namespace bayes {
namespace {

// The log density of two independent standard normals.
double log_round_normal(double first, double second) {
  return -(first * first + second * second) / 2 - log_two_pi;
}

}  // namespace

void CorrelatedTarget::validate() const {
  require_between("The correlation", correlation, -0.9999, 0.9999);
}

double CorrelatedTarget::evaluate(const Eigen::VectorXd& point, Eigen::VectorXd* gradient) const {
  const double sd = std::sqrt(1 - correlation * correlation);
  const double z = (point[1] - correlation * point[0]) / sd;
  if (gradient != nullptr) {
    *gradient << correlation * z / sd - point[0], -z / sd;
  }
  return log_round_normal(point[0], z) - std::log(sd);
}

void CurvedTarget::validate() const { require_between("The curvature", curvature, -100, 100); }

double CurvedTarget::evaluate(const Eigen::VectorXd& point, Eigen::VectorXd* gradient) const {
  const double x = point[0];
  const double z = 2 * (point[1] - curvature * x * x + curvature);
  if (gradient != nullptr) {
    *gradient << 4 * curvature * x * z - x, -2 * z;
  }
  return log_round_normal(x, z) + std::numbers::ln2;
}

void TwoModesTarget::validate() const {
  require_between("The separation", separation, 0, 1000);
  require_between("The weight", weight, 0.001, 0.999);
}

double TwoModesTarget::evaluate(const Eigen::VectorXd& point, Eigen::VectorXd* gradient) const {
  const double log_odds = std::log(weight / (1 - weight)) + separation * point[0];
  if (gradient != nullptr) {
    *gradient << separation / 2 * std::tanh(log_odds / 2) - point[0], -point[1];
  }
  return log_sum_exp(std::log1p(-weight) + log_round_normal(point[0] + separation / 2, point[1]),
                     std::log(weight) + log_round_normal(point[0] - separation / 2, point[1]));
}

void FunnelTarget::validate() const { require_between("The spread", spread, 0.001, 100); }

double FunnelTarget::evaluate(const Eigen::VectorXd& point, Eigen::VectorXd* gradient) const {
  const double y = point[1];
  // Capped, so that x = 0 deep in the neck is not zero times infinity.
  const double narrowing = std::exp(std::min(-y / 2, 700.0));
  const double z = point[0] * narrowing;
  if (gradient != nullptr) {
    *gradient << -z * narrowing, (z * z - 1) / 2 - y / (spread * spread);
  }
  return log_round_normal(z, y / spread) - y / 2 - std::log(spread);
}

}  // namespace bayes
