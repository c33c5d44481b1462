#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "math/calculus.hpp"
#include "math/log_space.hpp"
#include "math/special.hpp"

namespace bayes {
namespace {

TEST(LogSpace, KeepsTheSmallTermAndSurvivesTheLargeOne) {
  EXPECT_EQ(softplus(1000), 1000);
  EXPECT_DOUBLE_EQ(softplus(-50), std::exp(-50));
  EXPECT_DOUBLE_EQ(log1mexp(-1e-20), std::log(1e-20));
  EXPECT_DOUBLE_EQ(log1mexp(-50), -std::exp(-50));
  EXPECT_DOUBLE_EQ(log_sum_exp(std::array{-2000.0, -2000.0}), -2000 + std::numbers::ln2);
  EXPECT_EQ(log_sum_exp(-infinity, -infinity), -infinity);
  EXPECT_EQ(xlogy(0, 0), 0);
}

TEST(LogSpace, LogBetaDoesNotCancelForHugeArguments) {
  EXPECT_NEAR(log_beta(1e15, 2), -2 * std::log(1e15), 1e-13);
  EXPECT_NEAR(log_choose(1e12, 2), std::log(1e12 * (1e12 - 1) / 2), 1e-13);
}

// From R: pnorm(c(-36, -38, -1000), log.p = TRUE).
TEST(Special, TheLogNormalTailHoldsWhereTheTailUnderflows) {
  EXPECT_NEAR(log_normal_tail(-36), -652.50322759379844, 1e-11);
  EXPECT_NEAR(log_normal_tail(38, Tail::upper), -726.5572160188201, 1e-11);
  EXPECT_NEAR(log_normal_tail(-1000), -500007.82669481216, 1e-9);
}

void expect_tail(const std::string& name, double x, double a, double b, Tail tail, double p) {
  const auto forward = [&](double at) {
    if (name == "normal") {
      return normal_tail(at, tail);
    }
    return name == "gamma" ? gamma_tail(a, at, tail) : beta_tail(a, b, at, tail);
  };
  const auto inverse = [&] {
    if (name == "normal") {
      return normal_tail_inverse(p, tail);
    }
    return name == "gamma" ? gamma_tail_inverse(a, p, tail) : beta_tail_inverse(a, b, p, tail);
  };
  EXPECT_NEAR(forward(x), p, 1e-12 * p);
  // Of a point and its tail, one can be too sensitive to the other to come back.
  if (p < 0.9 && !(std::abs(inverse() - x) <= 1e-14 * std::abs(x))) {
    EXPECT_NEAR(forward(inverse()), p, 1e-12 * p);
  }
}

TEST(Special, MatchMpmath) {
  std::ifstream file("tests/reference/special-functions.tsv");
  int rows = 0;
  for (std::string line; std::getline(file, line); ++rows) {
    SCOPED_TRACE(line);
    std::string name;
    std::array<double, 5> numbers{};
    auto& [x, first, second, a, b] = numbers;
    std::istringstream(line) >> name >> x >> first >> second >> a >> b;
    if (name == "logGamma") {
      EXPECT_NEAR(std::lgamma(x), first, 1e-12 * std::abs(first));
      EXPECT_NEAR(digamma(x), second, 1e-12 * std::abs(second));
    } else {
      expect_tail(name, x, a, b, Tail::lower, first);
      expect_tail(name, x, a, b, Tail::upper, second);
    }
  }
  EXPECT_GT(rows, 40);
}

TEST(Special, ArgumentsOutsideTheDomainGiveNaN) {
  EXPECT_TRUE(std::isnan(gamma_tail(-1, 1, Tail::lower)));
  EXPECT_TRUE(std::isnan(beta_tail_inverse(1, 2, 3, Tail::lower)));
}

TEST(Calculus, IntegratesOverTheWholeLine) {
  EXPECT_NEAR(integrate([](double x) { return std::exp(-x * x); }, -infinity, infinity),
              std::sqrt(std::numbers::pi), 1e-12);
}

TEST(Calculus, FindsRootsThresholdsAndMaxima) {
  EXPECT_NEAR(find_root([](double x) { return std::cos(x); }, 0, 3), std::numbers::pi / 2, 1e-14);
  EXPECT_EQ(first_where([](double x) { return x >= -1e-200; }, -infinity, infinity), -1e-200);
  EXPECT_NEAR(maximise([](double x) { return x * std::exp(-x); }, 0, 9).at, 1, 1e-7);
}

}  // namespace
}  // namespace bayes
