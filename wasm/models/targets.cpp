#include "models/targets.hpp"

#include "math/error.hpp"

namespace bayes {

int AnyTarget::dimension() const {
  return std::visit([]<class Model>(const Model&) { return Model::dimension; }, *model_);
}

double AnyTarget::log_density(const Eigen::VectorXd& point) const {
  return std::visit([&](const auto& model) { return model.evaluate(point, nullptr); }, *model_);
}

double AnyTarget::log_density(const Eigen::VectorXd& point, Eigen::VectorXd& gradient) const {
  return std::visit([&](const auto& model) { return model.evaluate(point, &gradient); }, *model_);
}

Eigen::VectorXd target_log_density(const TargetModel& model, const Eigen::MatrixXd& points) {
  const AnyTarget target(model);
  require(points.cols() == target.dimension() && points.allFinite(),
          "A point needs one finite value for each parameter.");
  Eigen::VectorXd log_densities(points.rows());
  Eigen::VectorXd point;
  for (Eigen::Index i = 0; i < points.rows(); ++i) {
    point = points.row(i);
    log_densities[i] = target.log_density(point);
  }
  return log_densities;
}

}  // namespace bayes
