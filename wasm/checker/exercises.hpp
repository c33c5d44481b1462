#pragma once

#include <Eigen/Core>
#include <string_view>
#include <variant>

#include "checker/standard.hpp"
#include "distributions/beta.hpp"
#include "models/dose_response.hpp"
#include "models/poisson_gamma.hpp"

/// The sampling exercises that can be checked.
namespace bayes {

/// A draw is theta[1], ..., theta[k], beta.
struct HierarchyExercise {
  static constexpr std::string_view kind = "hierarchy";
  PoissonGamma model;

  Standard standard() const;
};

/// A draw is mu, logSigma, logM1. The laws of some bugs depend on the proposals that were set.
struct DoseResponseExercise {
  static constexpr std::string_view kind = "doseResponse";
  DoseResponse model;
  /// Of the diagonal random walk.
  Eigen::VectorXd variances;
  /// Of the independence proposal.
  Eigen::VectorXd centre;

  Standard standard() const;
};

/// A draw is one whole sequence x[1], ..., x[length] from Blackwell and MacQueen's urn.
struct UrnExercise {
  static constexpr std::string_view kind = "urn";
  double concentration;
  Beta base;
  int length;

  Standard standard() const;
};

using SamplingExercise = std::variant<HierarchyExercise, DoseResponseExercise, UrnExercise>;

}  // namespace bayes
