#pragma once

#include <boost/describe/enum.hpp>
#include <optional>
#include <string_view>

#include "models/poisson_gamma.hpp"
#include "samplers/chain.hpp"

namespace bayes {

/// Slips that students make, kept for a lesson to show and the checker to know. `stale_rates` draws
/// β from the previous sweep's θs, and `uninverted_beta` takes the gamma draw of 1/β for β itself.
enum class GibbsFault { none, stale_rates, uninverted_beta };
BOOST_DESCRIBE_ENUM(GibbsFault, none, stale_rates, uninverted_beta)

/// Gibbs sampling for the Poisson-gamma hierarchy. A position is θ₁ to θₖ, then β.
class HierarchyGibbs {
 public:
  explicit HierarchyGibbs(GibbsFault fault = GibbsFault::none) : fault_(fault) {}

  void init(const PoissonGamma& model, const Eigen::VectorXd& position);
  /// Draws each θ given β, then β given the new θs. So only the starting β matters.
  /// `Model` gives the full conditionals, as `PoissonGamma` does.
  template <class Model>
  void step(const Model& model, Random& random) {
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

  const Eigen::VectorXd& position() const { return position_; }

 private:
  GibbsFault fault_;
  Eigen::VectorXd position_;
};

struct PoissonGammaGibbs {
  static constexpr std::string_view kind = "gibbs";
  PoissonGamma model;
  std::optional<GibbsFault> fault;

  ChainChunk advance(const ChainState& state, int iterations) const;
};

}  // namespace bayes
