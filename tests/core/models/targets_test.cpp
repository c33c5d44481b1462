#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "math/log_space.hpp"
#include "models/contours.hpp"
#include "models/dose_response_posterior.hpp"
#include "models/poisson_gamma_posterior.hpp"
#include "samplers/target.hpp"

namespace bayes {
namespace {

static_assert(DifferentiableTarget<AnyTarget>);

DoseResponse assay() {
  return {{1.7, 1.8, 1.9}, {6, 40, 60}, {59, 60, 60}, {2, 10, 2, 1000, 0.25, 4}};
}

std::vector<TargetModel> plane_targets() {
  return {CorrelatedTarget{0.8}, CurvedTarget{0.3}, TwoModesTarget{4, 0.3}, FunnelTarget{0.7}};
}

void expect_gradient(const TargetModel& model, std::vector<double> at) {
  const AnyTarget target(model);
  Eigen::VectorXd point = as_vector(at);
  Eigen::VectorXd gradient(point.size());
  EXPECT_EQ(target.log_density(point, gradient), target.log_density(point));
  for (int i = 0; i < target.dimension(); ++i) {
    point[i] = at[i] + 1e-6;
    const double above = target.log_density(point);
    point[i] = at[i] - 1e-6;
    const double slope = (above - target.log_density(point)) / 2e-6;
    point[i] = at[i];
    EXPECT_NEAR(gradient[i], slope, 1e-5 * (1 + std::abs(slope))) << model.index() << ' ' << i;
  }
}

TEST(Targets, HaveTheGradientsThatDifferencesGive) {
  for (const TargetModel& model : plane_targets()) {
    expect_gradient(model, {0.4, -1.3});
  }
  expect_gradient(assay(), {1.8, -3.9, -1});
  expect_gradient(assay(), {1.5, -5.5, -2.5});
  expect_gradient(assay(), {2.1, -2.3, 1.5});
  expect_gradient(assay(), {-2, -5.5, 1});
}

TEST(Targets, AreNeverNaN) {
  const TargetModel model = assay();
  const std::vector<double> extremes{-1e300, -800, -300, 1.8, 300, 800, 1e300};
  Eigen::VectorXd point(3);
  for (std::size_t i = 0; i < 343; ++i) {
    point << extremes[i % 7], extremes[i / 7 % 7], extremes[i / 49];
    EXPECT_LT(AnyTarget(model).log_density(point), infinity) << i;
  }
}

TEST(Targets, OnThePlaneIntegrateToOne) {
  for (const TargetModel& model : plane_targets()) {
    const DensityGrid grid = target_grid(model, {{-10, 10}, {-10, 10}, 101});
    EXPECT_NEAR(grid.log_density.array().exp().sum() * 0.04, 1, 1e-4) << model.index();
  }
}

// A bivariate normal holds 1 - exp(-r² / 2) within a Mahalanobis distance r.
TEST(Contours, OfANormalAreItsEllipse) {
  const double radius = std::sqrt(2 * std::numbers::ln10);
  const auto distance = [](const Curve& ring, std::size_t i) {
    return std::hypot(ring.x[i], (ring.y[i] - 0.8 * ring.x[i]) / 0.6);
  };
  const DensityGrid grid = target_grid(CorrelatedTarget{0.8}, {{-5, 5}, {-5.1, 5}, 120});
  const std::vector<Curve> rings = density_contours(grid, {0.9}).front().rings;
  ASSERT_EQ(rings.size(), 1);
  EXPECT_EQ(rings[0].x.front(), rings[0].x.back());
  for (std::size_t i = 0; i < rings[0].x.size(); ++i) {
    EXPECT_NEAR(distance(rings[0], i), radius, 0.02);
  }
  const Eigen::MatrixXd covariance{{1, 0.8}, {0.8, 1}};
  const Curve ellipse = normal_ellipse(Eigen::VectorXd::Zero(2), covariance, {0, 1}, 0.9);
  for (std::size_t i = 0; i < ellipse.x.size(); ++i) {
    EXPECT_NEAR(distance(ellipse, i), radius, 1e-12);
  }
}

TEST(Contours, RingEachModeEvenWhereTheWindowCutsThem) {
  const DensityGrid grid = target_grid(TwoModesTarget{8, 0.5}, {{-4, 4}, {0, 4}, 30});
  EXPECT_EQ(density_contours(grid, {0.9}).front().rings.size(), 2);
}

// With one unit, no failure and α = c = d = t = 1, the evidence is the integral of x exp(-x) /
// (1 + x), which is 1 less the Euler-Gompertz constant.
TEST(HierarchyPosterior, HasTheEvidenceOfAClosedForm) {
  const HierarchyPosterior posterior = hierarchy_posterior({{0}, {1}, 1, 1, 1});
  EXPECT_NEAR(std::exp(posterior.log_evidence), 1 - 0.596347362323194, 1e-10);
}

// Data that weigh nothing leave the prior: μ is normal, and log m₁ the log of an exponential.
TEST(DoseResponsePosterior, IsThePriorWhenNoneAreExposed) {
  const DoseResponsePosterior posterior =
      dose_response_posterior({{0}, {0}, {0}, {2, 3, 8, 1, 1, 1}});
  EXPECT_NEAR(posterior.marginals[0].upper, 2 + 3 * 1.959963985, 1e-4);
  EXPECT_NEAR(posterior.mean[2], -std::numbers::egamma, 1e-4);
  EXPECT_NEAR(posterior.covariance(2, 2), std::numbers::pi * std::numbers::pi / 6, 1e-3);
}

}  // namespace
}  // namespace bayes
