#include "samplers/chain.hpp"

#include <cmath>

#include "math/error.hpp"

namespace bayes {

ChainChunk empty_chunk(const ChainState& state, int iterations, int proposals) {
  const Eigen::Index parameters = state.position.size();
  require_between("The number of iterations", iterations, 0,
                  std::floor(5e7 / (parameters + proposals)));
  return {Eigen::MatrixXd(iterations, parameters), Eigen::MatrixXd(iterations, proposals), state};
}

}  // namespace bayes
