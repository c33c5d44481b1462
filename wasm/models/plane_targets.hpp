#pragma once

#include <Eigen/Core>
#include <string_view>

/// Four densities on the plane, each hard for a sampler in its own way. The log densities are
/// normalised, and the gradient is written if there is somewhere to write it.
namespace bayes {

/// Two standard normals.
struct CorrelatedTarget {
  static constexpr std::string_view kind = "correlated";
  static constexpr int dimension = 2;
  double correlation;

  void validate() const;
  double evaluate(const Eigen::VectorXd& point, Eigen::VectorXd* gradient) const;
};

/// A banana: x is standard normal, and y is normal about curvature (x² - 1) with sd 1/2.
struct CurvedTarget {
  static constexpr std::string_view kind = "curved";
  static constexpr int dimension = 2;
  double curvature;

  void validate() const;
  double evaluate(const Eigen::VectorXd& point, Eigen::VectorXd* gradient) const;
};

/// Two round standard normals, `separation` apart along x. The right one has `weight`.
struct TwoModesTarget {
  static constexpr std::string_view kind = "twoModes";
  static constexpr int dimension = 2;
  double separation;
  double weight;

  void validate() const;
  double evaluate(const Eigen::VectorXd& point, Eigen::VectorXd* gradient) const;
};

/// Neal's (2003) funnel: y is normal with sd `spread`, and x is normal with variance exp(y).
struct FunnelTarget {
  static constexpr std::string_view kind = "funnel";
  static constexpr int dimension = 2;
  double spread;

  void validate() const;
  double evaluate(const Eigen::VectorXd& point, Eigen::VectorXd* gradient) const;
};

}  // namespace bayes
