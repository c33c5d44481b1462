#include "exact/ridge.hpp"

#include <Eigen/Jacobi>

#include "math/log_space.hpp"

namespace bayes {

Ridge::Ridge(Eigen::Index weights) : lower_(Eigen::MatrixXd::Zero(weights + 1, weights + 1)) {}

void Ridge::observe(Eigen::VectorXd& row) {
  for (Eigen::Index j = 0; j <= size(); ++j) {
    if (row[j] == 0) {
      continue;
    }
    Eigen::JacobiRotation<double> turn;
    turn.makeGivens(lower_(j, j), row[j]);
    for (Eigen::Index i = j; i <= size(); ++i) {
      const double kept = lower_(i, j);
      lower_(i, j) = turn.c() * kept - turn.s() * row[i];
      row[i] = turn.s() * kept + turn.c() * row[i];
    }
  }
}

Ridge Ridge::penalised(double ratio) const {
  Ridge result = *this;
  Eigen::VectorXd row(size() + 1);
  for (Eigen::Index j = 0; j < size(); ++j) {
    row.setZero();
    row[j] = std::sqrt(ratio);
    result.observe(row);
  }
  return result;
}

double Ridge::log_determinant() const {
  double total = 0;
  for (Eigen::Index j = 0; j < size(); ++j) {
    total += 2 * std::log(lower_(j, j));
  }
  return total;
}

double Ridge::minimum() const { return square(lower_(size(), size())); }

// Eigen's triangular solvers are blocked for large systems, and would only add to the download.
Eigen::VectorXd Ridge::solution() const {
  Eigen::VectorXd w = Eigen::VectorXd::Zero(size());
  for (Eigen::Index j = size() - 1; j >= 0; --j) {
    w[j] = (lower_(size(), j) - factor().col(j).dot(w)) / lower_(j, j);
  }
  return w;
}

Eigen::VectorXd Ridge::whiten(Eigen::VectorXd v) const {
  for (Eigen::Index j = 0; j < size(); ++j) {
    v[j] = (v[j] - factor().row(j).head(j).dot(v.head(j))) / lower_(j, j);
  }
  return v;
}

}  // namespace bayes
