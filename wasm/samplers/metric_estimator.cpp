#include "samplers/metric_estimator.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace bayes {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using Spectrum = Eigen::SelfAdjointEigenSolver<MatrixXd>;

constexpr int dense_dimension = 40;
constexpr int largest_rank = 128;
// Directions that the window did not explore come out with variance 1.
constexpr double ridge = 1e-7;

int stride_for(int dimension, int length) {
  const int capacity = std::clamp(2'000'000 / std::max(dimension, 1), 30, 1000);
  return std::max(1, (length + capacity - 1) / capacity);
}

MatrixXd product(const MatrixXd& left, const MatrixXd& right) { return left * right; }

MatrixXd power(const Spectrum& spectrum, double exponent) {
  const VectorXd values = spectrum.eigenvalues().cwiseMax(ridge * ridge).array().pow(exponent);
  return product(spectrum.eigenvectors() * values.asDiagonal(),
                 spectrum.eigenvectors().transpose());
}

MatrixXd scatter(const MatrixXd& columns) {
  MatrixXd result = product(columns, columns.transpose());
  result.diagonal().array() += ridge * result.diagonal().mean();
  return result;
}

/// The Σ with Σ·Cov(gradients)·Σ = Cov(positions).
Spectrum matched_covariance(const MatrixXd& positions, const MatrixXd& gradients) {
  const Spectrum of_gradients(scatter(gradients));
  const MatrixXd root = power(of_gradients, 0.5);
  const MatrixXd inverse_root = power(of_gradients, -0.5);
  const MatrixXd middle = power(Spectrum(product(product(root, scatter(positions)), root)), 0.5);
  return Spectrum(product(product(inverse_root, middle), inverse_root));
}

/// Gram-Schmidt, twice over for accuracy. Dependent columns are dropped.
MatrixXd orthonormal(MatrixXd columns) {
  Index kept = 0;
  for (Index j = 0; j < columns.cols(); ++j) {
    VectorXd column = columns.col(j);
    const double before = column.norm();
    for (Index k = 0; k < 2 * kept; ++k) {
      column -= columns.col(k % kept).dot(column) * columns.col(k % kept);
    }
    if (column.norm() > 1e-12 * before) {
      columns.col(kept++) = column.normalized();
    }
  }
  return columns.leftCols(kept);
}

/// Position plus gradient vanishes for a standard normal, and has variance λ + 1/λ - 2 along a
/// direction of variance λ. So its leading principal directions are both the widest and the
/// narrowest. They are found by subspace iteration (Halko, Martinsson and Tropp 2011).
MatrixXd worst_directions(const MatrixXd& misfit, int rank, Random& random) {
  const MatrixXd transposed = misfit.transpose();
  MatrixXd mixture(misfit.cols(), rank);
  for (double& weight : mixture.reshaped()) {
    weight = random.normal();
  }
  const MatrixXd first = orthonormal(product(misfit, mixture));
  return orthonormal(product(misfit, product(transposed, first)));
}

struct Correction {
  MatrixXd directions;
  VectorXd deviations;
};

Correction correct_within(const MatrixXd& basis, const MatrixXd& positions,
                          const MatrixXd& gradients, double tolerated_ratio) {
  if (basis.cols() == 0) {
    return {basis, {}};
  }
  const MatrixXd projection = basis.transpose();
  const Spectrum spectrum =
      matched_covariance(product(projection, positions), product(projection, gradients));
  const MatrixXd directions = product(basis, spectrum.eigenvectors());
  Correction result{directions, VectorXd(basis.cols())};
  Index kept = 0;
  for (Index j = 0; j < basis.cols(); ++j) {
    const double variance = spectrum.eigenvalues()[j];
    if (std::isnormal(variance) && std::abs(std::log(variance)) > std::log(tolerated_ratio)) {
      result.directions.col(kept) = directions.col(j);
      result.deviations[kept++] = std::sqrt(variance);
    }
  }
  return {result.directions.leftCols(kept), result.deviations.head(kept)};
}

Correction correct(const MatrixXd& positions, const MatrixXd& gradients, int previous_rank,
                   Random& random) {
  const int dimension = static_cast<int>(positions.rows());
  const int affordable = static_cast<int>(positions.cols()) / 2;
  if (dimension <= std::min(dense_dimension, affordable)) {
    return correct_within(MatrixXd::Identity(dimension, dimension), positions, gradients, 1.15);
  }
  const int rank = std::min({6 + 2 * previous_rank, dimension, affordable, largest_rank});
  return correct_within(worst_directions(positions + gradients, rank, random), positions, gradients,
                        2);
}

}  // namespace

MetricEstimator::MetricEstimator(int dimension, int length)
    : stride_(stride_for(dimension, length)) {
  positions_.setZero(dimension, (length + stride_ - 1) / stride_);
  gradients_ = positions_;
}

void MetricEstimator::observe(const VectorXd& position, const VectorXd& gradient) {
  if (seen_ % stride_ == 0 && seen_ / stride_ < positions_.cols()) {
    positions_.col(seen_ / stride_) = position;
    gradients_.col(seen_ / stride_) = gradient;
  }
  ++seen_;
}

MetricEstimate MetricEstimator::estimate(const Metric& previous, Random& random) && {
  const Index count = positions_.cols();
  // Subtracting a draw first makes the spread of a stuck coordinate exactly zero.
  for (MatrixXd* columns : {&positions_, &gradients_}) {
    columns->colwise() -= VectorXd(columns->col(0));
    columns->colwise() -= VectorXd(columns->rowwise().mean());
    *columns /= std::sqrt(static_cast<double>(count - 1));
  }
  const VectorXd spreads = positions_.rowwise().norm();
  const VectorXd slopes = gradients_.rowwise().norm();
  if (!spreads.allFinite() || !slopes.allFinite() || spreads.isZero(0)) {
    return {previous, 1};
  }
  VectorXd scales = previous.scales();
  for (Index i = 0; i < scales.size(); ++i) {
    if (spreads[i] > 0) {
      const double scale = slopes[i] > 0 ? std::sqrt(spreads[i] / slopes[i]) : spreads[i];
      scales[i] = std::clamp(scale, 1e-50, 1e50);
    }
  }
  positions_.array().colwise() /= scales.array();
  gradients_.array().colwise() *= scales.array();

  Correction correction = correct(positions_, gradients_, previous.rank(), random);
  const VectorXd along = product(correction.directions.transpose(), gradients_).rowwise().norm();
  const double curvature = gradients_.squaredNorm() - along.squaredNorm() +
                           along.cwiseProduct(correction.deviations).squaredNorm();
  return {Metric(std::move(scales), std::move(correction.directions), correction.deviations),
          std::sqrt(std::max(curvature, 0.0) / static_cast<double>(positions_.rows()))};
}

}  // namespace bayes
