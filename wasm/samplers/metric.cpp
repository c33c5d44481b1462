#include "samplers/metric.hpp"

#include <utility>

#include "math/error.hpp"

namespace bayes {
namespace {

// Four columns at a time: at these sizes Eigen's general product spends longer on setting up than
// on multiplying.
void add_product(const Eigen::MatrixXd& matrix, double factor, const Eigen::VectorXd& vector,
                 Eigen::VectorXd& sum) {
  Eigen::Index j = 0;
  for (; j + 4 <= matrix.cols(); j += 4) {
    sum += factor * vector[j] * matrix.col(j) + factor * vector[j + 1] * matrix.col(j + 1) +
           factor * vector[j + 2] * matrix.col(j + 2) + factor * vector[j + 3] * matrix.col(j + 3);
  }
  for (; j < matrix.cols(); ++j) {
    sum += factor * vector[j] * matrix.col(j);
  }
}

// The directions are orthogonal, so stretching along one leaves the others' components alone.
void stretch(const Eigen::MatrixXd& directions, const Eigen::VectorXd& stretches,
             Eigen::VectorXd& vector) {
  for (Eigen::Index j = 0; j < directions.cols(); ++j) {
    vector += (stretches[j] * directions.col(j).dot(vector)) * directions.col(j);
  }
}

}  // namespace

Metric::Metric(Eigen::VectorXd scales) : scales_(std::move(scales)), scratch_(scales_.size()) {
  require(scales_.allFinite() && (scales_.array() > 0).all(),
          "Every scale of a metric must be positive.");
}

Metric::Metric(Eigen::VectorXd scales, Eigen::MatrixXd directions,
               const Eigen::VectorXd& deviations)
    : Metric(std::move(scales)) {
  require(directions.rows() == dimension() && directions.cols() == deviations.size(),
          "A metric needs one standard deviation for each direction.");
  stretches_ = deviations.array() - 1;
  directions_ = std::move(directions);
  // A direction costs two passes and a reduction, about as much as four dense columns.
  if (4 * rank() <= dimension()) {
    return;
  }
  dense_.resize(dimension(), dimension());
  for (int j = 0; j < dimension(); ++j) {
    scratch_ = Eigen::VectorXd::Unit(dimension(), j);
    stretch(directions_, stretches_, scratch_);
    dense_.col(j) = scales_.cwiseProduct(scratch_);
  }
  dense_transposed_ = dense_.transpose();
}

void Metric::drift(double time, const Eigen::VectorXd& momentum, Eigen::VectorXd& position) {
  if (rank() == 0) {
    position += time * scales_.cwiseProduct(momentum);
  } else if (dense_.size() > 0) {
    add_product(dense_, time, momentum, position);
  } else {
    scratch_ = momentum;
    stretch(directions_, stretches_, scratch_);
    position += time * scales_.cwiseProduct(scratch_);
  }
}

void Metric::whiten(const Eigen::VectorXd& gradient, Eigen::VectorXd& force) {
  if (dense_.size() > 0) {
    force.setZero();
    add_product(dense_transposed_, 1, gradient, force);
  } else {
    force = scales_.cwiseProduct(gradient);
    stretch(directions_, stretches_, force);
  }
}

}  // namespace bayes
