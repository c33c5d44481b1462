#include "exact/conjugate.hpp"

#include <gmock/gmock.h>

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

TEST(JointConjugate, TheDirichletUpdateHasTheEvidenceOfTwoBetaBinomials) {
  constexpr std::array prior{2.0, 0.5, 3.0};
  EXPECT_NEAR(update_dirichlet(prior, std::array{4.0, 0.0, 5.0}).log_evidence,
              (BetaBinomial{9, 2, 3.5}.log_density(4) + BetaBinomial{5, 0.5, 3}.log_density(0)),
              1e-12);
}

}  // namespace
}  // namespace bayes
