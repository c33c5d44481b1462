#include "math/random.hpp"

#include <gtest/gtest.h>

#include <boost/random/xoshiro.hpp>

namespace bayes {
namespace {

TEST(Random, MatchesBoostsXoshiro) {
  Random ours(42);
  boost::random::xoshiro256pp boosts(42);
  for (int i = 0; i < 100; ++i) {
    ASSERT_EQ(ours(), boosts());
  }
}

TEST(Random, ResumesFromItsState) {
  Random original(1, 2);
  original.normal();
  Random resumed(original.state());
  EXPECT_EQ(original.gamma(0.3), resumed.gamma(0.3));
}

TEST(Random, StreamsDiffer) { EXPECT_NE(Random(1, 0)(), Random(1, 1)()); }

}  // namespace
}  // namespace bayes
