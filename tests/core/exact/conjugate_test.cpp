#include "exact/conjugate.hpp"

#include <gmock/gmock.h>

#include "distributions/proportions.hpp"
#include "exact/joint_conjugate.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

struct Pair {
  Distribution prior;
  Likelihood likelihood;
};

void for_each_pair(const std::function<void(const Pair&, Random&)>& check) {
  const std::vector<Pair> pairs{
      {Beta{2, 3}, BernoulliLikelihood{}},
      {Beta{2, 3}, BinomialLikelihood{7}},
      {Beta{4, 2}, GeometricLikelihood{}},
      {Beta{4, 2}, NegativeBinomialLikelihood{2.5}},
      {Gamma{3, 0.5}, PoissonLikelihood{}},
      {Gamma{3, 0.5}, PoissonLikelihood{0.3}},
      {Gamma{3, 2}, ExponentialLikelihood{}},
      {Gamma{3, 2}, GammaLikelihood{2.5}},
      {Gamma{4.4, 2.2}, SquareRootLikelihood{}},
      {Normal{2, 3}, NormalLikelihood{2}},
      {InverseGamma{3, 4}, NormalVarianceLikelihood{1}},
      {Normal{1, 0.5}, LogNormalLikelihood{0.7}},
      {Pareto{3, 2}, UniformLikelihood{}},
      {Mixture{{2, 1}, {Beta{20, 5}, Beta{5, 20}}}, BinomialLikelihood{5}},
      {Mixture{{1, 3}, {Pareto{3, 1}, Pareto{6, 2}}}, UniformLikelihood{}},
  };
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    SCOPED_TRACE(i);
    Random random(7, i);
    check(pairs[i], random);
  }
}

std::vector<double> simulate(const Pair& pair, double theta, int count, Random& random) {
  return draw(sampling_law(pair.likelihood, theta), count, random);
}

void expect_same_law(const Distribution& first, const Distribution& second) {
  for (const double p : {0.05, 0.5, 0.95}) {
    EXPECT_NEAR(cdf(second, quantile(first, p)), p, 1e-10);
  }
}

/// Pearson's test that the values are uniform on (0, 1), at the 0.01% level.
bool looks_uniform(const std::vector<double>& values) {
  std::array<double, 10> bins{};
  for (const double u : values) {
    ++bins.at(std::min(static_cast<int>(u * 10), 9));
  }
  const double expected = values.size() / 10.0;
  double statistic = 0;
  for (const double observed : bins) {
    statistic += square(observed - expected) / expected;
  }
  return upper_tail(ChiSquare{9}, statistic) > 1e-4;
}

/// Where the truth falls in the posterior, over data sets drawn from the pair.
std::vector<double> ranks(const Pair& truth, const Pair& assumed, Random& random) {
  std::vector<double> result(1500);
  for (double& rank : result) {
    const double theta = draw(truth.prior, random);
    const std::vector<double> data = simulate(truth, theta, 4, random);
    rank = cdf(update(assumed.prior, assumed.likelihood, data).posterior, theta);
  }
  return result;
}

TEST(Conjugate, PosteriorsAreCalibrated) {
  for_each_pair([](const Pair& pair, Random& random) {
    EXPECT_TRUE(looks_uniform(ranks(pair, pair, random)));
  });
}

TEST(Conjugate, CalibrationFailsWhenAScaleIsTakenForARate) {
  Random random(1);
  EXPECT_FALSE(looks_uniform(ranks({Gamma::with_scale(2, 3), PoissonLikelihood{}},
                                   {Gamma::with_rate(2, 3), PoissonLikelihood{}}, random)));
}

TEST(Conjugate, OneAtATimeInAnyOrderEqualsAllAtOnce) {
  for_each_pair([](const Pair& pair, Random& random) {
    std::vector<double> data = simulate(pair, draw(pair.prior, random), 9, random);
    const Update batch = update(pair.prior, pair.likelihood, data);
    std::ranges::sort(data);
    Update step = update(pair.prior, pair.likelihood, {});
    EXPECT_EQ(step.log_evidence, 0);
    double log_predictions = 0;
    for (const double y : data) {
      log_predictions += log_density(step.predictive, y);
      step = update(step.posterior, pair.likelihood, std::array{y});
    }
    expect_same_law(batch.posterior, step.posterior);
    EXPECT_NEAR(batch.log_evidence, log_predictions, 1e-10);
  });
}

TEST(Conjugate, ThePosteriorIsThePriorTimesTheScaledLikelihood) {
  for_each_pair([](const Pair& pair, Random& random) {
    const Update result =
        update(pair.prior, pair.likelihood, simulate(pair, draw(pair.prior, random), 9, random));
    const auto log_constant = [&](double p) {
      const double theta = quantile(result.posterior, p);
      return log_density(result.posterior, theta) - log_density(pair.prior, theta) -
             log_density(result.likelihood.value_or(Uniform{0, 1}), theta);
    };
    EXPECT_NEAR(log_constant(0.2), log_constant(0.9), 1e-10);
  });
}

TEST(Conjugate, ALikelihoodOfInfiniteAreaIsAbsent) {
  EXPECT_FALSE(update(Pareto{3, 2}, UniformLikelihood{}, std::array{1.0}).likelihood);
  EXPECT_FALSE(update(Gamma{3, 2}, PoissonLikelihood{}, {}).likelihood);
}

TEST(Conjugate, AValueThatTiesWithTheLargestHasTheFlatDensity) {
  EXPECT_DOUBLE_EQ(density(update(Pareto{3, 2}, UniformLikelihood{}, {}).predictive, 2), 3.0 / 8);
}

TEST(Conjugate, BadDataAreNamedWithTheirPosition) {
  using testing::StrEq;
  using testing::ThrowsMessage;
  EXPECT_THAT([] { update(Beta{1, 1}, BinomialLikelihood{10}, std::array{3.0, 12.0}); },
              ThrowsMessage<InputError>(
                  StrEq("Observation 2 must be a whole number from 0 to 10, not 12.")));
  EXPECT_THAT([] { update(Gamma{1, 1}, SquareRootLikelihood{}, std::array{0.0}); },
              ThrowsMessage<InputError>(StrEq("Observation 1 must be positive, not 0.")));
  EXPECT_THAT([] { update(Beta{1, 1}, PoissonLikelihood{}, {}); },
              ThrowsMessage<InputError>(
                  StrEq("The poisson likelihood needs a prior of kind gamma, not beta.")));
}

TEST(JointConjugate, TheNormalUpdateIsCalibratedAndSequential) {
  const NormalInverseGamma prior{1, 0.5, 3, 4};
  Random random(5);
  std::vector<double> mean_ranks;
  std::vector<double> variance_ranks;
  for (int i = 0; i < 1500; ++i) {
    const double variance = InverseGamma{prior.shape, prior.scale}.draw(random);
    const double mean = Normal{prior.mean, std::sqrt(variance / prior.count)}.draw(random);
    const std::vector<double> data = draw(Normal{mean, std::sqrt(variance)}, 4, random);
    const NormalUpdate result = update_normal(prior, data);
    mean_ranks.push_back(cdf(result.mean, mean));
    variance_ranks.push_back(cdf(result.variance, variance));
  }
  EXPECT_TRUE(looks_uniform(mean_ranks));
  EXPECT_TRUE(looks_uniform(variance_ranks));

  const std::vector<double> data{0.4, 7, 2.5, 1.1};
  for (const auto update_with : {update_normal, update_log_normal}) {
    NormalUpdate step = update_with(prior, {});
    double log_predictions = 0;
    for (const double y : data) {
      log_predictions += log_density(step.predictive, y);
      step = update_with(step.posterior, std::array{y});
    }
    const NormalUpdate batch = update_with(prior, data);
    expect_same_law(batch.predictive, step.predictive);
    EXPECT_NEAR(batch.log_evidence, log_predictions, 1e-12);
  }
}

TEST(JointConjugate, TheMeansLikelihoodHasTheVarianceIntegratedOut) {
  const std::vector<double> data{0.4, 7, 2.5, 1.1, 3, 4};
  const auto integrated = [&](double mean) {
    const auto likelihood = [&](double variance) {
      double product = 1;
      for (const double y : data) {
        product *= density(Normal{mean, std::sqrt(variance)}, y);
      }
      return product;
    };
    return integrate(likelihood, 0, infinity);
  };
  const StudentT scaled = update_normal({1, 1, 1, 1}, data).mean_likelihood.value_or(StudentT{});
  EXPECT_NEAR(density(scaled, 0) / density(scaled, 2), integrated(0) / integrated(2), 1e-8);
}

TEST(JointConjugate, TheDirichletUpdateIsCalibratedAndHasTheEvidenceOfTwoBetaBinomials) {
  constexpr std::array prior{2.0, 0.5, 3.0};
  Random random(6);
  std::vector<double> middle_ranks(1500);
  for (double& rank : middle_ranks) {
    std::array<double, 3> shares{};
    std::array<double, 3> counts{};
    Dirichlet{prior}.draw(random, shares);
    Multinomial{6, shares}.draw(random, counts);
    rank = cdf(update_dirichlet(prior, counts).shares[1], shares[1]);
  }
  EXPECT_TRUE(looks_uniform(middle_ranks));
  EXPECT_NEAR(update_dirichlet(prior, std::array{4.0, 0.0, 5.0}).log_evidence,
              (BetaBinomial{9, 2, 3.5}.log_density(4) + BetaBinomial{5, 0.5, 3}.log_density(0)),
              1e-12);
}

}  // namespace
}  // namespace bayes
