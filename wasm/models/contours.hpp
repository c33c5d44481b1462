#pragma once

#include <Eigen/Core>
#include <array>
#include <functional>
#include <vector>

#include "math/curve.hpp"
#include "models/targets.hpp"

/// Pictures of densities on a plane.
namespace bayes {

/// A rectangle, and how many points to take along each side.
struct GridWindow {
  std::array<double, 2> x;
  std::array<double, 2> y;
  int points;

  void validate() const;
};

struct DensityGrid {
  Eigen::VectorXd x;
  Eigen::VectorXd y;
  /// A column for each x and a row for each y.
  Eigen::MatrixXd log_density;
};

DensityGrid tabulate_density(const GridWindow& window,
                             const std::function<double(double x, double y)>& log_density);

DensityGrid target_grid(const TargetModel& model, const GridWindow& window);

struct DensityContour {
  double mass;
  /// Closed: each ends where it starts, following the grid's edge where it must.
  std::vector<Curve> rings;
};

/// The outlines of the highest-density regions that hold each of `masses` of what is on the grid.
std::vector<DensityContour> density_contours(const DensityGrid& grid,
                                             const std::vector<double>& masses);

/// The outline that holds `mass` of a normal distribution's margin on two of its `axes`.
Curve normal_ellipse(const Eigen::VectorXd& centre, const Eigen::MatrixXd& covariance,
                     std::array<int, 2> axes, double mass);

}  // namespace bayes
