#include "models/conditional_fit.hpp"

#include <cmath>
#include <utility>

#include "distributions/multivariate.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

// Minus the Hessian, by differences of the gradient. The natural unit of μ is σ.
Eigen::MatrixXd curvature(const DoseResponse& model, Eigen::VectorXd point,
                          const Eigen::VectorXd& gradient, const std::vector<int>& free) {
  const Eigen::Index size = std::ssize(free);
  Eigen::MatrixXd result(size, size);
  Eigen::VectorXd moved(gradient.size());
  for (Eigen::Index j = 0; j < size; ++j) {
    const double step = 1e-6 * (free[j] == 0 ? std::exp(point[1]) : 1);
    const double original = std::exchange(point[free[j]], point[free[j]] + step);
    model.evaluate(point, &moved);
    point[free[j]] = original;
    for (Eigen::Index i = 0; i < size; ++i) {
      result(i, j) = (gradient[free[i]] - moved[free[i]]) / step;
    }
  }
  return (result + result.transpose()) / 2;
}

// Where the surface is not concave, Marquardt's damping turns the step towards the gradient.
void set_root(ConditionalFit& fit, Eigen::MatrixXd precision, const std::vector<int>& free) {
  Eigen::VectorXd damping = 1e-3 * (precision.diagonal().array().abs() + 1e-6);
  auto definite = PositiveDefinite::from(precision);
  while (!definite) {
    require(precision.allFinite(), "The posterior is too steep to integrate.");
    precision.diagonal() += damping;
    damping *= 4;
    definite = PositiveDefinite::from(precision);
  }
  // With precision L Lᵀ, the inverse times L is a root of the covariance.
  const Eigen::MatrixXd root = definite->inverse().lazyProduct(definite->factor());
  fit.log_root_determinant = -definite->log_determinant() / 2;
  for (Eigen::Index i = 0; i < precision.rows(); ++i) {
    fit.root.row(free[i]) = root.row(i);
  }
}

}  // namespace

ConditionalFit fit_conditional(const DoseResponse& model, Eigen::VectorXd start,
                               const std::vector<int>& free) {
  ConditionalFit fit{std::move(start), 0,
                     Eigen::MatrixXd::Zero(DoseResponse::dimension, std::ssize(free)), 0};
  Eigen::VectorXd gradient(DoseResponse::dimension);
  for (int iteration = 0; iteration < 200; ++iteration) {
    fit.log_density = model.evaluate(fit.mode, &gradient);
    set_root(fit, curvature(model, fit.mode, gradient, free), free);
    const Eigen::VectorXd whitened = fit.root.transpose().lazyProduct(gradient);
    Eigen::VectorXd step = fit.root.lazyProduct(whitened);
    if (whitened.squaredNorm() < 1e-9 * (1 + std::abs(fit.log_density))) {
      fit.mode += step;
      break;
    }
    for (int halving = 0;
         halving < 60 && model.evaluate(fit.mode + step, nullptr) <= fit.log_density; ++halving) {
      step /= 2;
    }
    fit.mode += step;
  }
  fit.log_density = model.evaluate(fit.mode, nullptr);
  return fit;
}

// The trapezoid rule at z = 2.5 sinh(τ) standard deviations, out to 18 of them or more.
ConditionalIntegral integrate_conditional(const DoseResponse& model, const ConditionalFit& fit,
                                          int fineness) {
  const double step = 0.3 / fineness;
  const int reach = (8 + fineness) * fineness;
  std::vector<std::pair<double, double>> rule;
  for (int i = -reach; i <= reach; ++i) {
    rule.emplace_back(2.5 * std::sinh(i * step), 2.5 * step * std::cosh(i * step));
  }
  const std::vector<std::pair<double, double>> single{{0, 1}};
  const Eigen::Index last = fit.root.cols() - 1;

  double total = 0;
  Eigen::VectorXd moment = Eigen::VectorXd::Zero(fit.mode.size());
  Eigen::VectorXd point(fit.mode.size());
  for (const auto& [outer, outer_width] : last == 0 ? single : rule) {
    for (const auto& [inner, inner_width] : rule) {
      point = fit.mode + outer * fit.root.col(last) + inner * fit.root.col(0);
      const double weight =
          outer_width * inner_width * std::exp(model.evaluate(point, nullptr) - fit.log_density);
      total += weight;
      moment += weight * point;
    }
  }
  return {fit.log_density + fit.log_root_determinant + std::log(total), moment / total};
}

}  // namespace bayes
