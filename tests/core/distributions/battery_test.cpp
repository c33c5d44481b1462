#include <gmock/gmock.h>

#include <set>

#include "distributions/recorded.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

void for_each_law(const std::function<void(const RecordedLaw&, const Subject&)>& check) {
  static const std::vector<RecordedLaw> laws = recorded_laws();
  for (const RecordedLaw& recorded : laws) {
    SCOPED_TRACE(recorded.kind + " " + recorded.label);
    check(recorded, recorded.with(recorded.parameters));
  }
}

void expect_close(double actual, double expected, double tolerance) {
  if (actual != expected) {
    EXPECT_NEAR(actual, expected, tolerance * (1 + std::min(std::abs(expected), 1e300)));
  }
}

double lower_tail(const Subject& law, double x) { return std::exp(law.log_tail(x, Tail::lower)); }

TEST(Battery, CoversEveryFamily) {
  std::set<std::string> kinds;
  for_each_law([&](const RecordedLaw& recorded, const Subject&) { kinds.insert(recorded.kind); });
  EXPECT_EQ(kinds.size(), std::variant_size_v<AnyFamily>);
}

TEST(Battery, DensitiesAndTailsMatchR) {
  for_each_law([](const RecordedLaw& recorded, const Subject& law) {
    for (const RecordedPoint& point : recorded.points) {
      SCOPED_TRACE(point.x);
      expect_close(law.log_density(point.x), point.log_density, 1e-9);
      expect_close(law.log_tail(point.x, Tail::lower), point.log_lower, 1e-9);
      expect_close(law.log_tail(point.x, Tail::upper), point.log_upper, 1e-9);
    }
  });
}

TEST(Battery, NothingLiesOutsideTheSupport) {
  for_each_law([](const RecordedLaw&, const Subject& law) {
    for (const double x : {law.support.lower - 1, law.support.upper + 1, -infinity, infinity}) {
      EXPECT_EQ(law.log_density(x), -infinity) << x;
      EXPECT_EQ(lower_tail(law, x), x <= law.support.lower ? 0 : 1) << x;
    }
    EXPECT_FALSE(std::isnan(law.log_density(law.support.lower)));
    EXPECT_FALSE(std::isnan(law.log_density(law.support.upper)));
    if (law.discrete) {
      EXPECT_EQ(law.log_density(law.support.lower + 0.5), -infinity);
    }
  });
}

TEST(Battery, QuantileInvertsEachTail) {
  for_each_law([](const RecordedLaw& recorded, const Subject& law) {
    for (const RecordedPoint& point : recorded.points) {
      const Tail tail = point.log_lower < point.log_upper ? Tail::lower : Tail::upper;
      const double p = std::exp(law.log_tail(point.x, tail));
      if (p > 1e-100) {
        EXPECT_NEAR(law.quantile(p, tail), point.x, 1e-9 * std::abs(point.x));
      }
    }
  });
}

TEST(Battery, GradientsMatchFiniteDifferences) {
  for_each_law([](const RecordedLaw& recorded, const Subject& law) {
    for (const double p : {0.1, 0.7}) {
      std::vector<double> at = recorded.parameters;
      at.insert(at.begin(), law.quantile(p, Tail::lower));
      const std::vector<double> gradient = law.gradient(at[0]);
      for (std::size_t i = law.discrete ? 1 : 0; i < at.size(); ++i) {
        const double size = at[i] == 0 ? 1 : std::abs(at[i]);
        const auto moved = [&](double step) {
          std::vector<double> there = at;
          there[i] += step * size;
          const Subject other = recorded.with({there.begin() + 1, there.end()});
          return other.valid ? other.log_density(there[0]) : 0;
        };
        expect_close(gradient[i] * size, (moved(1e-6) - moved(-1e-6)) / 2e-6, 1e-5);
      }
    }
  });
}

// Counts below nine quantiles, each within 4.5 binomial standard errors.
TEST(Battery, DrawsFollowTheLaw) {
  constexpr int count = 6000;
  for_each_law([](const RecordedLaw&, const Subject& law) {
    Random random(1);
    std::vector<double> draws(count);
    for (double& x : draws) {
      x = law.draw(random);
    }
    for (const double p : {0.005, 0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95, 0.995}) {
      const double cut = law.quantile(p, Tail::lower);
      const double chance = lower_tail(law, cut);
      const auto below = std::ranges::count_if(draws, [cut](double x) { return x <= cut; });
      EXPECT_NEAR(below, count * chance, 4.5 * std::sqrt(count * chance * (1 - chance)) + 1e-6)
          << p;
    }
  });
}

/// E f(X), by summing the masses or by integrating over the log odds of the CDF.
double expectation(const Subject& law, const RealFunction& f) {
  double sum = 0;
  if (law.discrete) {
    const auto first = static_cast<int>(law.quantile(1e-11, Tail::lower));
    const auto last = static_cast<int>(law.quantile(1e-11, Tail::upper));
    for (int k = first; k <= last; ++k) {
      sum += f(k) * std::exp(law.log_density(k));
    }
    return sum;
  }
  constexpr double step = 0.25;
  for (int i = -120; i <= 120; ++i) {
    const double p = inverse_logit(-std::abs(i * step));
    sum += step * p * (1 - p) * f(law.quantile(p, i < 0 ? Tail::lower : Tail::upper));
  }
  return sum;
}

TEST(Battery, MomentsMatchTheirIntegrals) {
  for_each_law([](const RecordedLaw&, const Subject& law) {
    const double mean = law.moments().mean.value_or(infinity);
    const double variance = law.moments().variance.value_or(infinity);
    if (std::isfinite(variance)) {
      const auto standard = [&](double x) { return (x - mean) / std::sqrt(variance); };
      EXPECT_NEAR(expectation(law, standard), 0, 1e-4);
      EXPECT_NEAR(expectation(law, [&](double x) { return square(standard(x)); }), 1, 1e-3);
    }
  });
}

TEST(Battery, TheModeIsAPeak) {
  for_each_law([](const RecordedLaw&, const Subject& law) {
    if (const std::optional<double> mode = law.moments().mode) {
      const double step =
          law.discrete ? 1
                       : (law.quantile(0.6, Tail::lower) - law.quantile(0.4, Tail::lower)) / 500;
      EXPECT_GE(law.log_density(*mode) + 1e-12, law.log_density(*mode - step));
      EXPECT_GE(law.log_density(*mode) + 1e-12, law.log_density(*mode + step));
    }
  });
}

TEST(Battery, ABadParameterIsNamed) {
  for_each_law([](const RecordedLaw& recorded, const Subject& law) {
    EXPECT_TRUE(law.valid);
    for (std::size_t i = 0; i < recorded.names.size(); ++i) {
      std::vector<double> parameters = recorded.parameters;
      parameters[i] = std::nan("");
      const Subject broken = recorded.with(parameters);
      EXPECT_FALSE(broken.valid);
      EXPECT_THAT(broken.validate, testing::ThrowsMessage<InputError>(
                                       testing::StartsWith(recorded.names[i] + " must be")));
    }
  });
}

TEST(Edges, DensitiesAtTheBoundaryAreTheirLimits) {
  EXPECT_EQ((Gamma{0.5, 2}.log_density(0)), infinity);
  EXPECT_DOUBLE_EQ((Gamma{1, 2}.log_density(0)), std::log(2));
  EXPECT_EQ((Gamma{2, 2}.log_density(0)), -infinity);
  EXPECT_DOUBLE_EQ((Beta{1, 11}.log_density(0)), std::log(11));
  EXPECT_EQ((Binomial{5, 0}.log_density(0)), 0);
  EXPECT_EQ((Binomial{5, 1}.log_density(5)), 0);
  EXPECT_EQ(Poisson{0}.log_density(0), 0);
  EXPECT_EQ(Poisson{0}.log_density(1), -infinity);
  EXPECT_EQ((NegativeBinomial{3, 1}.log_density(0)), 0);
}

// With one degree of freedom it is the square of a normal, and with endless ones the t is a normal.
TEST(Edges, NoncentralLawsHoldForHugeParameters) {
  for (const double root : {50.0, 3e4, 1e7}) {
    const NoncentralChiSquare law{1, square(root)};
    const double x = square(root + 2);
    EXPECT_NEAR(law.log_density(x), Normal({0, 1}).log_density(2) - std::log(2 * (root + 2)), 1e-8);
    EXPECT_NEAR(upper_tail(law, x), upper_tail(Normal{0, 1}, 2), 1e-9);
  }
  EXPECT_NEAR(NoncentralT({1e300, 1, 2}).log_density(4), Normal({1, 2}).log_density(4), 1e-6);
}

TEST(Edges, DivergentMomentsAreInfiniteAndUndefinedOnesAbsent) {
  EXPECT_EQ((SquareRootMarginal{2, 1}.moments().mean), infinity);
  EXPECT_DOUBLE_EQ(quantile(SquareRootMarginal{1, 1}, 0.5), 1);
  EXPECT_EQ((LogT{30, 0, 1}.moments().mean), infinity);
  EXPECT_EQ((StudentT{2, 0, 1}.moments().variance), infinity);
  EXPECT_FALSE((StudentT{1, 0, 1}.moments().mean));
  EXPECT_FALSE((Beta{0.5, 0.5}.moments().mode));
}

// The values are those of R's ppois.
TEST(Edges, AFarTailOfMillionsOfTermsIsSummed) {
  EXPECT_NEAR(log_upper_tail(Poisson{1e6}, 1.05e6), -1234.5281541803347, 1e-8);
  EXPECT_NEAR(log_upper_tail(Poisson{1e12}, 1.00005e12), -1254.8105533462556, 1e-6);
  EXPECT_NEAR(log_tail_probability(Poisson{1e12}, 0.99995e12, Tail::lower), -1254.8521699730013,
              1e-6);
}

// With whole shapes, P(X < Y) is a finite sum of beta functions (Cook 2005).
TEST(Edges, OneBetaFallsBelowAnother) {
  const Beta x{30, 70};
  const Beta y{4, 2};
  double expected = 0;
  for (int i = 0; i < 4; ++i) {
    expected += std::exp(log_beta(x.a + i, x.b + y.b) - std::log(y.b + i) - log_beta(1 + i, y.b) -
                         log_beta(x.a, x.b));
  }
  EXPECT_NEAR(probability_below(x, y), expected, 1e-10);
  EXPECT_NEAR(probability_below(y, x), 1 - expected, 1e-10);
  EXPECT_NEAR(probability_below({0.001, 0.002}, {0.001, 0.002}), 0.5, 1e-7);
}

}  // namespace
}  // namespace bayes
