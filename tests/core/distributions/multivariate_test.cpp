#include "distributions/multivariate.hpp"

#include <gtest/gtest.h>

#include "distributions/univariate.hpp"

// Each law is checked through the univariate laws of its marginals and conditionals.
namespace bayes {
namespace {

constexpr int count = 4000;

PositiveDefinite symmetric(double first, double cross, double second) {
  Eigen::MatrixXd matrix(2, 2);
  matrix(0, 0) = first;
  matrix(0, 1) = matrix(1, 0) = cross;
  matrix(1, 1) = second;
  return PositiveDefinite::checked("The matrix", matrix);
}

Eigen::VectorXd pair(double first, double second) {
  Eigen::VectorXd vector(2);
  vector[0] = first;
  vector[1] = second;
  return vector;
}

void expect_slope(double derivative, const RealFunction& f) {
  EXPECT_NEAR(derivative, (f(1e-6) - f(-1e-6)) / 2e-6, 1e-6);
}

template <Family Law>
void expect_law(const Law& law, const std::function<double(Random&)>& draw) {
  Random random(3);
  for (const double p : {0.1, 0.8}) {
    const double cut = quantile(law, p);
    int below = 0;
    for (int i = 0; i < count; ++i) {
      below += draw(random) <= cut ? 1 : 0;
    }
    const double chance = cdf(law, cut);
    EXPECT_NEAR(below, count * chance, 4 * std::sqrt(count * chance * (1 - chance)));
  }
}

TEST(PositiveDefinite, RefusesWhatIsNot) {
  Eigen::MatrixXd matrix = symmetric(2, 1, 3).matrix();
  matrix(0, 1) = 0.5;
  EXPECT_FALSE(PositiveDefinite::from(matrix));
  matrix(0, 1) = matrix(1, 0) = 3;
  EXPECT_FALSE(PositiveDefinite::from(matrix));
}

TEST(PositiveDefinite, Solves) {
  const Eigen::VectorXd x = symmetric(2, 1, 3).solve(pair(4, 7));
  EXPECT_NEAR(x[0], 1, 1e-14);
  EXPECT_NEAR(x[1], 2, 1e-14);
}

TEST(MultivariateNormal, IsAMarginalTimesAConditional) {
  const auto law = MultivariateNormal::with_covariance(pair(1, -2), symmetric(4, 3, 9).matrix());
  const double expected =
      Normal{1, 2}.log_density(3) + Normal{-2 + 0.75 * 2, std::sqrt(9 - 2.25)}.log_density(0.5);
  EXPECT_NEAR(law.log_density(pair(3, 0.5)), expected, 1e-13);
  expect_law(Normal{-1, std::sqrt(19)}, [&](Random& random) { return law.draw(random).sum(); });
}

TEST(MultivariateT, IsAMarginalTimesAConditional) {
  const MultivariateT law{5, pair(0, 0), symmetric(0.25, 0, 1)};
  const double expected =
      StudentT{5, 0, 2}.log_density(3) + StudentT{6, 0, std::sqrt((5 + 2.25) / 6)}.log_density(-1);
  EXPECT_NEAR(law.log_density(pair(3, -1)), expected, 1e-13);
  expect_law(StudentT{5, 0, std::sqrt(5)}, [&](Random& random) { return law.draw(random).sum(); });
}

TEST(MultivariateT, GradientsMatchFiniteDifferences) {
  const auto t = [](double df, double cross) {
    return MultivariateT{df, pair(1, -2), symmetric(2, cross, 3)};
  };
  const auto normal = [](double cross) {
    return MultivariateNormal{pair(1, -2), symmetric(2, cross, 3)};
  };
  const Eigen::VectorXd x = pair(0.3, -1);
  const EllipticalGradient of_t = t(5, 1).gradient(x);
  expect_slope(of_t.x[0], [&](double h) { return t(5, 1).log_density(pair(0.3 + h, -1)); });
  expect_slope(of_t.df, [&](double h) { return t(5 + h, 1).log_density(x); });
  expect_slope(2 * of_t.precision(0, 1), [&](double h) { return t(5, 1 + h).log_density(x); });
  const EllipticalGradient of_normal = normal(1).gradient(x);
  expect_slope(of_normal.x[1], [&](double h) { return normal(1).log_density(pair(0.3, h - 1)); });
  expect_slope(2 * of_normal.precision(0, 1),
               [&](double h) { return normal(1 + h).log_density(x); });
}

// Bartlett: X11, the slope X12 / X11 and the residual X22 - X12^2 / X11 have simple laws.
TEST(Wishart, FactorsAsBartlettSays) {
  const double expected = Gamma{2.5, 1}.log_density(3) + Normal{0, 1}.log_density(1.2) +
                          Gamma{2, 1.5}.log_density(2 - 1.44 / 3);
  EXPECT_NEAR((Wishart{5, symmetric(2, 0, 3)}.log_density(symmetric(3, 1.2, 2))), expected, 1e-13);

  // The sum of the inverse rate's entries is 3 / 5.
  const Wishart law{5, symmetric(2, 1, 3)};
  expect_law(Gamma::with_scale(2.5, 1.2), [&](Random& random) { return law.draw(random).sum(); });
}

TEST(Wishart, GradientsMatchFiniteDifferences) {
  const auto at = [](double df, double rate, double x) {
    return Wishart{df, symmetric(2, rate, 3)}.log_density(symmetric(3, x, 2));
  };
  const WishartGradient gradient = Wishart{5, symmetric(2, 1, 3)}.gradient(symmetric(3, 1.2, 2));
  expect_slope(gradient.df, [&](double h) { return at(5 + h, 1, 1.2); });
  expect_slope(2 * gradient.rate(0, 1), [&](double h) { return at(5, 1 + h, 1.2); });
  expect_slope(2 * gradient.x(0, 1), [&](double h) { return at(5, 1, 1.2 + h); });
}

TEST(Dirichlet, BreaksAStick) {
  const auto at = [](double a, double moved) {
    return Dirichlet{std::array{a, 3.0, 0.5}}.log_density(
        std::array{0.2 + moved, 0.5 - moved, 0.3});
  };
  EXPECT_NEAR(at(2, 0),
              (Beta{2, 3.5}.log_density(0.2) + Beta{3, 0.5}.log_density(0.625) - std::log(0.8)),
              1e-13);
  std::array<double, 3> by_x{};
  std::array<double, 3> by_concentration{};
  Dirichlet{std::array{2.0, 3.0, 0.5}}.add_gradient(std::array{0.2, 0.5, 0.3}, by_x,
                                                    by_concentration);
  expect_slope(by_x[0] - by_x[1], [&](double h) { return at(2, h); });
  expect_slope(by_concentration[0], [&](double h) { return at(2 + h, 0); });

  for (const double a : {2.0, 0.2}) {
    expect_law(Beta{a, 3 * a}, [a](Random& random) {
      std::array<double, 4> x{};
      Dirichlet{std::array{a, 0.0, a, 2 * a}}.draw(random, x);
      return x[0];
    });
  }
}

TEST(Multinomial, IsAChainOfBinomials) {
  constexpr std::array x{2.0, 5.0, 3.0};
  const auto at = [&](double weight) {
    return Multinomial{10, std::array{weight, 5.0, 3.0}}.log_density(x);
  };
  EXPECT_NEAR(at(2), (Binomial{10, 0.2}.log_density(2) + Binomial{8, 0.625}.log_density(5)), 1e-13);
  std::array<double, 3> by_weight{};
  Multinomial{10, std::array{4.0, 5.0, 3.0}}.add_gradient(x, by_weight);
  expect_slope(by_weight[0], [&](double h) { return at(4 + h); });
  expect_law(Binomial{10, 0.2}, [](Random& random) {
    std::array<double, 4> counts{};
    Multinomial{10, std::array{0.0, 2.0, 5.0, 3.0}}.draw(random, counts);
    EXPECT_EQ(total(counts), 10);
    return counts[1];
  });
}

TEST(Categorical, MatchesTheBinomialWithTheSameMasses) {
  constexpr std::array weights{9.0, 6.0, 1.0};
  const Categorical law{weights};
  const Binomial same{2, 0.25};
  EXPECT_NEAR(law.log_density(2), same.log_density(1), 1e-15);
  EXPECT_NEAR(upper_tail(law, 2), upper_tail(same, 1), 1e-15);
  EXPECT_EQ(quantile(law, 0.9), 2);
  EXPECT_EQ(law.moments().variance, same.moments().variance);
  expect_law(same, [&](Random& random) { return law.draw(random) - 1; });

  std::array<double, 3> by_weight{};
  law.add_gradient(2, by_weight);
  expect_slope(by_weight[1],
               [](double h) { return Categorical{std::array{9.0, 6 + h, 1.0}}.log_density(2); });
  EXPECT_FALSE(is_valid(Categorical{std::array{0.0, 0.0}}));
}

}  // namespace
}  // namespace bayes
