#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

namespace bayes {

/// The autocovariance at lags 0, 1, 2, ... in turn, averaged over the columns of a matrix, with
/// the length of a column as divisor. A chain that mixes well needs only a few lags, so the early
/// ones are summed directly and an FFT is kept for those who go on asking.
class Autocovariance {
 public:
  explicit Autocovariance(Eigen::MatrixXd columns);

  const Eigen::VectorXd& means() const { return means_; }
  double next();

 private:
  Eigen::MatrixXd centred_;
  Eigen::VectorXd means_;
  std::vector<double> transformed_;
  Eigen::Index lag_ = 0;
};

/// The same for the indicator of `columns <= threshold`, 64 draws to a machine word. `columns`
/// must outlive it.
class IndicatorAutocovariance {
 public:
  IndicatorAutocovariance(const Eigen::MatrixXd& columns, double threshold);

  const Eigen::VectorXd& means() const { return means_; }
  double next();

 private:
  double next_in(Eigen::Index column);

  const Eigen::MatrixXd* columns_;
  double threshold_;
  std::vector<std::vector<std::uint64_t>> bits_;
  Eigen::VectorXd means_;
  /// How many ones the current lag pairs with something, counting both ends of each pair.
  Eigen::VectorXd paired_;
  std::vector<double> transformed_;
  Eigen::Index lag_ = 0;
};

}  // namespace bayes
