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

void HierarchyGibbs::step(const PoissonGamma& model, Random& random) {
  double& beta = position_[model.units()];
  const double inverse_beta = 1 / beta;
  double total = 0;
  for (int i = 0; i < model.units(); ++i) {
    const double theta = model.theta_given(i, inverse_beta).draw(random);
    total += fault_ == GibbsFault::stale_rates ? position_[i] : theta;
    position_[i] = theta;
  }
  beta = model.beta_given(total).draw(random);
  if (fault_ == GibbsFault::uninverted_beta) {
    beta = 1 / beta;
  }
}

ChainChunk PoissonGammaGibbs::advance(const ChainState& state, int iterations) const {
  HierarchyGibbs chain(fault.value_or(GibbsFault::none));
  chain.init(model, state.position);
  return record_chain(chain, state, iterations, 0,
                      [&](Random& random, const auto& /*flags*/) { chain.step(model, random); });
}

}  // namespace bayes
