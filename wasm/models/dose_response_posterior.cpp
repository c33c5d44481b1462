#include "models/dose_response_posterior.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "diagnostics/pooled.hpp"
#include "math/error.hpp"
#include "models/conditional_fit.hpp"

namespace bayes {
namespace {

constexpr int parameters = DoseResponse::dimension;

/// One parameter's marginal, and the mean of all three at each of its nodes.
struct Slices {
  MarginalRule rule;
  std::map<double, Eigen::VectorXd> means;
};

Slices slice_along(const DoseResponse& model, const DoseResponseMode& mode, int axis,
                   int fineness) {
  const std::vector<int> others{(axis + 1) % parameters, (axis + 2) % parameters};
  const double centre = mode.position[axis];
  std::map<double, Eigen::VectorXd> means;
  std::array<Eigen::VectorXd, 2> latest{mode.position, mode.position};
  const auto log_marginal = [&](double value) {
    Eigen::VectorXd& start = latest[static_cast<std::size_t>(value > centre)];
    start[axis] = value;
    const ConditionalFit fit = fit_conditional(model, start, others);
    start = fit.mode;
    const ConditionalIntegral integral = integrate_conditional(model, fit, fineness);
    means[value] = integral.mean;
    return integral.log_total;
  };
  MarginalRule rule(log_marginal, centre, 2 * std::sqrt(mode.covariance(axis, axis)),
                    0.125 / fineness);
  return {std::move(rule), std::move(means)};
}

Curve density_curve(const MarginalRule& rule) {
  constexpr int gaps = 200;
  const double lower = rule.quantile(1e-4);
  const double upper = rule.quantile(1 - 1e-4);
  Curve curve;
  for (int i = 0; i <= gaps; ++i) {
    curve.x.push_back(lower + (upper - lower) * i / gaps);
    curve.y.push_back(rule.density(curve.x.back()));
  }
  return curve;
}

DoseResponsePosterior describe(DoseResponseMode mode, const std::vector<Slices>& slices) {
  DoseResponsePosterior posterior{std::move(mode)};
  posterior.mean = Eigen::VectorXd::Zero(parameters);
  for (int j = 0; j < parameters; ++j) {
    for (const auto& [x, weight] : slices[j].rule.nodes()) {
      posterior.mean[j] += weight * x;
    }
  }
  Eigen::MatrixXd moments = Eigen::MatrixXd::Zero(parameters, parameters);
  for (int j = 0; j < parameters; ++j) {
    const MarginalRule& rule = slices[j].rule;
    auto slice = slices[j].means.begin();
    for (const auto& [x, weight] : rule.nodes()) {
      moments.col(j) += weight * (x - posterior.mean[j]) * (slice++->second - posterior.mean);
    }
    posterior.marginals.push_back({posterior.mean[j], std::sqrt(moments(j, j)),
                                   rule.quantile(0.025), rule.quantile(0.5), rule.quantile(0.975)});
    posterior.densities.push_back(density_curve(rule));
  }
  posterior.covariance = (moments + moments.transpose()) / 2;
  posterior.correlation = correlation_from(posterior.covariance).value_or(Eigen::MatrixXd());
  posterior.log_total = slices.back().rule.log_total();
  return posterior;
}

}  // namespace

DoseResponseMode dose_response_mode(const DoseResponse& model) {
  const auto [lowest, highest] = std::ranges::minmax(model.doses);
  Eigen::VectorXd start(parameters);
  start << (lowest + highest) / 2, lowest < highest ? std::log((highest - lowest) / 4) : 0, 0;
  const ConditionalFit fit = fit_conditional(model, start, {0, 1, 2});
  return {fit.mode, fit.log_density, fit.root.lazyProduct(fit.root.transpose())};
}

DoseResponsePosterior dose_response_posterior(const DoseResponse& model) {
  DoseResponseMode mode = dose_response_mode(model);
  for (const auto& [fineness, tolerance] : {std::pair{1, 1e-4}, {2, 1e-3}, {4, 1e-2}}) {
    std::vector<Slices> slices;
    Eigen::Array3d totals;
    for (int axis = 0; axis < parameters; ++axis) {
      totals[axis] = slices.emplace_back(slice_along(model, mode, axis, fineness)).rule.log_total();
    }
    if (totals.maxCoeff() - totals.minCoeff() < tolerance) {
      return describe(std::move(mode), slices);
    }
  }
  throw InputError(
      "These data and priors leave the posterior too irregular to integrate. Add doses that kill "
      "some but not all, or tighten the priors.");
}

DensityGrid dose_response_grid(const DoseResponse& model, std::array<int, 2> axes,
                               const GridWindow& window) {
  require(axes[0] != axes[1] && std::ranges::min(axes) >= 0 && std::ranges::max(axes) < parameters,
          "The axes must be two different numbers out of 0, 1 and 2.");
  const std::vector<int> hidden{parameters - axes[0] - axes[1]};
  Eigen::VectorXd point = dose_response_mode(model).position;
  return tabulate_density(window, [&](double x, double y) {
    point[axes[0]] = x;
    point[axes[1]] = y;
    const ConditionalFit fit = fit_conditional(model, point, hidden);
    point = fit.mode;
    return integrate_conditional(model, fit, 1).log_total;
  });
}

}  // namespace bayes
