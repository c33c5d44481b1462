#pragma once

#include <Eigen/Core>
#include <variant>

#include "models/dose_response.hpp"
#include "models/plane_targets.hpp"

namespace bayes {

/// The course's targets. Each alternative is a plain struct with a `kind`, a `dimension` and
/// `double evaluate(const Eigen::VectorXd& point, Eigen::VectorXd* gradient) const`.
using TargetModel =
    std::variant<DoseResponse, CorrelatedTarget, CurvedTarget, TwoModesTarget, FunnelTarget>;

/// Any of them as a `DifferentiableTarget`, so that a sampler is compiled once for all. `model`
/// must outlive it.
class AnyTarget {
 public:
  explicit AnyTarget(const TargetModel& model) : model_(&model) {}
  explicit AnyTarget(TargetModel&&) = delete;

  int dimension() const;
  double log_density(const Eigen::VectorXd& point) const;
  double log_density(const Eigen::VectorXd& point, Eigen::VectorXd& gradient) const;

 private:
  const TargetModel* model_;
};

/// The log density at each row of `points`.
Eigen::VectorXd target_log_density(const TargetModel& model, const Eigen::MatrixXd& points);

}  // namespace bayes
