#include "diagnostics/draws.hpp"

#include <cmath>

#include "math/error.hpp"

namespace bayes {

void require_like_chains(const Chains& chains) {
  require(!chains.empty() && chains.front().size() > 0, "There are no draws to describe.");
  const auto shape = [](const Eigen::MatrixXd& chain) {
    return std::to_string(chain.rows()) + " draws of " + std::to_string(chain.cols()) +
           " parameters";
  };
  for (std::size_t i = 1; i < chains.size(); ++i) {
    if (chains[i].rows() != chains[0].rows() || chains[i].cols() != chains[0].cols()) {
      throw InputError("The chains must be alike, but chain 1 has " + shape(chains[0]) +
                       " and chain " + std::to_string(i + 1) + " has " + shape(chains[i]) + ".");
    }
  }
}

void require_finite_draws(std::span<const double> values) {
  require(!values.empty(), "There are no draws to describe.");
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i])) {
      require_finite("Draw " + std::to_string(i + 1), values[i]);
    }
  }
}

Eigen::MatrixXd parameter_draws(const Chains& chains, Eigen::Index parameter) {
  Eigen::MatrixXd draws(chains.front().rows(), chains.size());
  for (Eigen::Index j = 0; j < draws.cols(); ++j) {
    draws.col(j) = chains[j].col(parameter);
  }
  return draws;
}

}  // namespace bayes
