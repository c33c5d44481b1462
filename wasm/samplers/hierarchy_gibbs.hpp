#pragma once

#include <string_view>

#include "models/poisson_gamma.hpp"
#include "samplers/chain.hpp"

namespace bayes {

/// Gibbs sampling for the Poisson-gamma hierarchy. A position is θ₁ to θₖ, then β.
class HierarchyGibbs {
 public:
  void init(const PoissonGamma& model, const Eigen::VectorXd& position);
  /// Draws each θ given β, then β given the new θs. So only the starting β matters.
  void step(const PoissonGamma& model, Random& random);
  const Eigen::VectorXd& position() const { return position_; }

 private:
  Eigen::VectorXd position_;
};

struct PoissonGammaGibbs {
  static constexpr std::string_view kind = "gibbs";
  PoissonGamma model;

  ChainChunk advance(const ChainState& state, int iterations) const;
};

}  // namespace bayes
