// Expected values are the closed-form moments and tail probabilities of each target.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "diagnostics/convergence.hpp"
#include "math/error.hpp"
#include "math/log_space.hpp"
#include "math/special.hpp"
#include "samplers/nuts_warmup.hpp"
#include "samplers/proposal_adaptation.hpp"

namespace bayes {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

struct Density {
  int size;
  std::function<double(const double* x, double* gradient)> evaluate;

  int dimension() const { return size; }
  double log_density(const VectorXd& x, VectorXd& gradient) const {
    return evaluate(x.data(), gradient.data());
  }
  double log_density(const VectorXd& x) const {
    VectorXd gradient(size);
    return log_density(x, gradient);
  }
};

/// x[0] is standard normal, and every other coordinate is x[0] plus noise with this sd.
Density shared_factor(int size, double noise) {
  return {size, [=](const double* x, double* gradient) {
            double total = -square(x[0]) / 2;
            gradient[0] = -x[0];
            for (int i = 1; i < size; ++i) {
              gradient[i] = (x[0] - x[i]) / square(noise);
              gradient[0] -= gradient[i];
              total -= square((x[i] - x[0]) / noise) / 2;
            }
            return total;
          }};
}

/// The logarithm of an exponential variable: flat on the left, ever steeper on the right.
const Density log_exponential{1, [](const double* x, double* gradient) {
                                gradient[0] = 1 - std::exp(x[0]);
                                return x[0] - std::exp(x[0]);
                              }};

struct Sample {
  MatrixXd draws;
  int gradients = 0;
  int divergences = 0;
};

Sample run(Nuts sampler, const Density& target, int count, Random& random) {
  Sample sample{MatrixXd(count, target.size)};
  for (int i = 0; i < count; ++i) {
    const NutsInfo info = sampler.step(target, random);
    sample.draws.row(i) = sampler.position();
    sample.gradients += info.gradients;
    sample.divergences += info.divergence ? 1 : 0;
  }
  return sample;
}

Nuts warm_up(const Density& target, double start, Random& random, int iterations = 500) {
  NutsWarmup warmup(target.size, iterations);
  warmup.init(target, VectorXd::Constant(target.size, start));
  for (int i = 0; i < iterations; ++i) {
    warmup.step(target, random);
  }
  return warmup.finish();
}

/// Within four Monte Carlo standard errors, of a run that is worth at least 100 draws.
void expect_mean(VectorXd values, double exact, const std::function<double(double)>& f = {}) {
  if (f) {
    values = values.unaryExpr(f);
  }
  const double effective = effective_sample_size(split_chains(values)).value_or(0);
  ASSERT_GT(effective, 100);
  const double variance = (values.array() - values.mean()).square().mean();
  EXPECT_NEAR(values.mean(), exact, 4 * std::sqrt(variance / effective));
}

TEST(Nuts, StaysExactWhenManyStepsAreRefined) {
  for (const int refinements : {0, 1, 4}) {
    Random random(1);
    Nuts sampler(Metric::identity(1),
                 {.step_size = 2.2, .frequency = 0.5, .refinements = refinements});
    sampler.init(log_exponential, VectorXd::Zero(1));
    const VectorXd draws = run(sampler, log_exponential, 30'000, random).draws;
    expect_mean(draws, -std::numbers::egamma);
    expect_mean(draws, std::exp(-std::numbers::e), [](double x) { return x > 1; });
    expect_mean(draws, -std::expm1(-std::exp(-3)), [](double x) { return x < -3; });
  }
}

TEST(Nuts, ConservesEnergyOnANormalAtItsFrequency) {
  const Density target = shared_factor(1, 1);
  Random random(2);
  Nuts sampler(Metric::identity(1), {.step_size = 1.2, .frequency = 1});
  sampler.init(target, VectorXd::Ones(1));
  for (int i = 0; i < 20; ++i) {
    EXPECT_NEAR(sampler.step(target, random).acceptance, 1, 1e-12);
  }
}

TEST(Nuts, RecordsADivergenceAndTellsTheObserverOfEachStep) {
  struct Counter : LeapfrogObserver {
    int steps = 0;
    void on_leapfrog(const VectorXd& /*position*/, double /*error*/, bool /*forwards*/,
                     int /*depth*/) override {
      ++steps;
    }
  } counter;
  const Density target = shared_factor(2, 1e-3);
  Random random(3);
  Nuts sampler(Metric::identity(2), {.step_size = 1});
  sampler.init(target, VectorXd::Zero(2));
  const NutsInfo info = sampler.step(target, random, &counter);
  EXPECT_GT(info.divergence.value_or(Divergence{}).energy_error, 1000);
  EXPECT_EQ(counter.steps, info.leapfrog_steps);
  EXPECT_EQ(sampler.position(), VectorXd::Zero(2));
}

TEST(Nuts, KeepsWithinAWallAndRefusesToStartBeyondIt) {
  const Density half_normal{1, [](const double* x, double* gradient) {
                              gradient[0] = -x[0];
                              return x[0] < 0 ? -infinity : -square(x[0]) / 2;
                            }};
  Random random(4);
  expect_mean(run(warm_up(half_normal, 1, random), half_normal, 3000, random).draws,
              std::sqrt(2 / std::numbers::pi));
  EXPECT_THROW(warm_up(half_normal, -1, random), InputError);
}

TEST(NutsWarmup, LearnsADenseOrLowRankMetricFromAFarStart) {
  for (const int size : {5, 50}) {
    const Density target = shared_factor(size, 0.01);
    Random random(5);
    const Nuts sampler = warm_up(target, 300, random);
    const Sample sample = run(sampler, target, 1000, random);
    EXPECT_LT(sample.gradients, 8 * 1000);
    EXPECT_LE(sampler.metric().rank(), 8);
    expect_mean(sample.draws.col(0), 0);
    expect_mean(sample.draws.col(0), 1, square);
    expect_mean(sample.draws.col(1) - sample.draws.col(0), 1e-4, square);
  }
}

TEST(NutsWarmup, FindsScalesTwelveOrdersOfMagnitudeApart) {
  const Density target{2, [](const double* x, double* gradient) {
                         gradient[0] = -x[0] * 1e12;
                         gradient[1] = -x[1] / 1e12;
                         return (x[0] * gradient[0] + x[1] * gradient[1]) / 2;
                       }};
  Random random(6);
  const Nuts sampler = warm_up(target, 1, random);
  EXPECT_NEAR(sampler.metric().scales()[0], 1e-6, 1e-9);
  EXPECT_NEAR(sampler.metric().scales()[1], 1e6, 1e3);
}

TEST(NutsWarmup, GivesAValidSamplerHoweverShort) {
  for (const int iterations : {0, 1, 12, 60}) {
    Random random(7);
    const Sample sample =
        run(warm_up(log_exponential, 0, random, iterations), log_exponential, 2000, random);
    expect_mean(sample.draws, -std::numbers::egamma);
    EXPECT_EQ(sample.divergences, 0);
  }
}

TEST(NutsWarmup, ServesAsOneBlockOfAGibbsSweep) {
  // (x, y) is standard normal with correlation 0.6. NUTS moves x, and y is drawn exactly.
  double y = 0;
  const Density x_given_y{1, [&y](const double* x, double* gradient) {
                            gradient[0] = (0.6 * y - x[0]) / 0.64;
                            return -0.32 * square(gradient[0]);
                          }};
  Random random(8);
  VectorXd x = VectorXd::Zero(1);
  const auto sweep = [&](auto& sampler) {
    sampler.init(x_given_y, x);
    sampler.step(x_given_y, random);
    x = sampler.position();
    const double product = x[0] * y;
    y = 0.6 * x[0] + 0.8 * random.normal();
    return product;
  };
  NutsWarmup warmup(1, 300);
  for (int i = 0; i < 300; ++i) {
    sweep(warmup);
  }
  Nuts sampler = warmup.finish();
  VectorXd products(5000);
  for (double& product : products) {
    product = sweep(sampler);
  }
  expect_mean(products, 0.6);
}

TEST(ProposalAdaptation, LearnsTheShapeAndTheAcceptanceRate) {
  const Density target = shared_factor(2, 0.05);
  Random random(11);
  ProposalAdaptation adaptation(2, 3000);
  VectorXd x = VectorXd::Constant(2, 5);
  VectorXd accepted(3000);
  for (int i = -3000; i < accepted.size(); ++i) {
    const VectorXd z{{random.normal(), random.normal()}};
    const VectorXd candidate = x + adaptation.scale() * adaptation.factor().lazyProduct(z);
    const double chance =
        std::min(1.0, std::exp(target.log_density(candidate) - target.log_density(x)));
    if (random.uniform() < chance) {
      x = candidate;
    }
    if (i < 0) {
      adaptation.observe(x, chance);
    } else {
      accepted[i] = chance;
    }
  }
  // The last window holds about 130 effective draws, which fix a standard deviation to 6%.
  EXPECT_NEAR(adaptation.factor()(0, 0), 1, 0.25);
  EXPECT_NEAR(adaptation.factor()(1, 1), 0.05, 0.25 * 0.05);
  EXPECT_NEAR(accepted.mean(), 0.337, 0.08);
}

}  // namespace
}  // namespace bayes
