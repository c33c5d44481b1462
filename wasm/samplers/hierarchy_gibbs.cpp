#include "samplers/hierarchy_gibbs.hpp"

#include "math/error.hpp"

namespace bayes {

void HierarchyGibbs::init(const PoissonGamma& model, const Eigen::VectorXd& position) {
  require(position.size() == model.units() + 1,
          "The starting point needs a rate for each unit, and then β.");
  // Under a very vague prior a draw of β may overflow, and the chain must be able to go on.
  if (const double beta = position[model.units()]; std::isnan(beta) || beta <= 0) {
    reject("The starting value of β", "positive", beta);
  }
  position_ = position;
}

ChainChunk PoissonGammaGibbs::advance(const ChainState& state, int iterations) const {
  HierarchyGibbs chain(fault.value_or(GibbsFault::none));
  chain.init(model, state.position);
  return record_chain(chain, state, iterations, 0,
                      [&](Random& random, const auto& /*flags*/) { chain.step(model, random); });
}

}  // namespace bayes
