#include "checker/check.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "checker/exercises.hpp"
#include "math/error.hpp"
#include "samplers/sampler.hpp"

namespace bayes {
namespace {

using testing::Contains;
using testing::HasSubstr;

// Invented data, so that nothing here can lean on the course's own.
const PoissonGamma model{{3, 0, 12, 7}, {2.5, 1, 30, 4}, 1.5, 2, 4};

Chains gibbs(const PoissonGamma& sampled, int chains, int draws) {
  Chains result;
  for (int chain = 0; chain < chains; ++chain) {
    const ChainState start{Eigen::VectorXd::Ones(5), Random(1, chain).state()};
    result.push_back(advance_chain(PoissonGammaGibbs{sampled}, start, draws + chain).draws);
  }
  return result;
}

TEST(Checker, ServesAnyHierarchyAndChainsOfUnequalLength) {
  Standard standard = HierarchyExercise{model}.standard();
  EXPECT_EQ(check_draws(standard, gibbs(model, 3, 1000)).verdict, Verdict::pass);

  PoissonGamma inverted = model;
  inverted.hyper_scale = 1 / model.hyper_scale;
  const CheckResult result = check_draws(standard, gibbs(inverted, 1, 3000));
  EXPECT_EQ(result.verdict, Verdict::fail);
  EXPECT_EQ(result.bug, Bug::rate_for_scale);
}

TEST(Checker, GivesAReasonForDrawsThatCannotBeJudged) {
  Standard standard = HierarchyExercise{model}.standard();
  const auto findings = [&](const Chains& chains) {
    return check_draws(standard, chains).findings;
  };
  EXPECT_THAT(findings({Eigen::MatrixXd(0, 5)}), Contains(HasSubstr("too few draws")));
  EXPECT_THAT(findings({Eigen::MatrixXd::Ones(40, 5)}), Contains(HasSubstr("stuck")));
  EXPECT_THAT(findings({Eigen::MatrixXd::Zero(99, 5)}), Contains(HasSubstr("stuck")));
  EXPECT_THAT(findings({Eigen::MatrixXd::Constant(99, 5, 1e308)}), Contains(HasSubstr("stuck")));
  EXPECT_THAT(findings({Eigen::MatrixXd::Constant(99, 5, NAN)}),
              Contains(HasSubstr("not a number")));
  EXPECT_THROW(findings({Eigen::MatrixXd::Ones(99, 4)}), InputError);
  EXPECT_THROW(findings({}), InputError);
}

// The expected moments come from a separate quadrature in Python.
TEST(Checker, IntegratesTheBeetlesWellWithinItsAllowance) {
  const DoseResponse beetles{{1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.861, 1.8839},
                             {6, 13, 18, 28, 52, 53, 61, 60},
                             {59, 60, 62, 56, 63, 59, 62, 60},
                             {2, 10, 2.000004, 1000, 0.25, 4}};
  const Standard standard =
      DoseResponseExercise{beetles, Eigen::VectorXd::Ones(3), Eigen::VectorXd::Ones(3)}.standard();
  const std::array means{1.810236281, -3.982991279, -1.005877296};
  const std::array sds{0.01173399874, 0.1881312885, 0.335506882};
  for (int i = 0; i < 3; ++i) {
    EXPECT_NEAR(standard.parameters[i].mean.value_or(0), means.at(i), 1e-3 * sds.at(i));
    EXPECT_NEAR(standard.parameters[i].sd.value_or(0), sds.at(i), 1e-3 * sds.at(i));
  }
}

}  // namespace
}  // namespace bayes
