#include "diagnostics/autocovariance.hpp"

#include <gtest/gtest.h>

#include "diagnostics/density_estimates.hpp"
#include "diagnostics/summary.hpp"
#include "math/random.hpp"

namespace bayes {
namespace {

// The definition, at every lag: the direct sums, the packed bits and the FFT must all give it.
TEST(Autocovariance, IsTheSameByEveryRoute) {
  constexpr int length = 1100;
  Random random(1);
  Eigen::MatrixXd draws(length, 1);
  Eigen::MatrixXd indicator(length, 1);
  double mean = 0;
  for (int i = 0; i < length; ++i) {
    draws(i) = random.normal();
    indicator(i) = static_cast<double>(draws(i) <= 0.5);
    mean += indicator(i) / length;
  }
  Autocovariance plain(indicator);
  IndicatorAutocovariance packed(draws, 0.5);
  const double* values = indicator.data();
  for (int lag = 0; lag < length; ++lag) {
    double expected = 0;
    for (int i = lag; i < length; ++i) {
      expected += (values[i] - mean) * (values[i - lag] - mean) / length;
    }
    ASSERT_NEAR(plain.next(), expected, 1e-13) << lag;
    ASSERT_NEAR(packed.next(), expected, 1e-13) << lag;
  }
}

// The draws 1 to n have mean and median (n + 1) / 2. The sanitizers watch the edges.
TEST(Summary, TakesChainsOfEveryShortLength) {
  for (int length = 1; length <= 130; ++length) {
    Eigen::MatrixXd chain(length, 1);
    for (int i = 0; i < length; ++i) {
      chain(i) = i + 1;
    }
    const Summary summary = summarise({chain, chain, chain}).front();
    EXPECT_NEAR(summary.mean, (length + 1) / 2.0, 1e-12);
    EXPECT_EQ(summary.median, (length + 1) / 2.0);
    EXPECT_EQ(summary.rhat.has_value(), length >= 6);
    EXPECT_EQ(kernel_density(elements(chain), std::nullopt).x.size(), 512);
  }
}

}  // namespace
}  // namespace bayes
