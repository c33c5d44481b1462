#include "checker/standard.hpp"

namespace bayes {

ProfileSum::ProfileSum(Eigen::Index statistics)
    : sum_(Eigen::ArrayXd::Zero(statistics)), sum_of_squares_(sum_) {}

void ProfileSum::add(const Eigen::ArrayXd& statistics, double weight) {
  sum_ += weight * statistics;
  sum_of_squares_ += weight * statistics.square();
  weight_ += weight;
}

Profile ProfileSum::profile() const {
  const Eigen::ArrayXd mean = sum_ / weight_;
  return {mean, (sum_of_squares_ / weight_ - mean.square()).max(0).sqrt()};
}

Profile simulated_profile(const Measure& measure, Eigen::Index statistics, int count,
                          const std::function<const Eigen::VectorXd&()>& next) {
  ProfileSum sum(statistics);
  Eigen::ArrayXd values(statistics);
  for (int i = 0; i < count; ++i) {
    measure(next(), values);
    sum.add(values);
  }
  return sum.profile();
}

}  // namespace bayes
