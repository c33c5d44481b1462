#include "samplers/plane_gibbs.hpp"

#include "math/error.hpp"

namespace bayes {
namespace {

struct Pair {
  Eigen::VectorXd point;

  const Eigen::VectorXd& position() const { return point; }
};

ChainChunk record_sweeps(const ChainState& state, int iterations,
                         const std::function<void(Eigen::VectorXd&, Random&)>& sweep) {
  require(state.position.size() == 2 && state.position.allFinite(),
          "The starting point needs two finite numbers.");
  Pair pair{state.position};
  return record_chain(pair, state, iterations, 0,
                      [&](Random& random, const auto& /*flags*/) { sweep(pair.point, random); });
}

}  // namespace

ChainChunk NormalGibbs::advance(const ChainState& state, int iterations) const {
  return record_sweeps(state, iterations, [&](Eigen::VectorXd& point, Random& random) {
    point[0] = model.mean_given(point[1]).draw(random);
    point[1] = model.variance_given(point[0]).draw(random);
  });
}

ChainChunk CorrelatedGibbs::advance(const ChainState& state, int iterations) const {
  const double rho = target.correlation;
  const double sd = std::sqrt(1 - square(rho));
  return record_sweeps(state, iterations, [&](Eigen::VectorXd& point, Random& random) {
    const double previous = point[0];
    point[0] = Normal{rho * point[1], sd}.draw(random);
    point[1] = Normal{rho * (stale.value_or(false) ? previous : point[0]), sd}.draw(random);
  });
}

// Each coordinate is an AR(1) series whose coefficient is the squared correlation.
Thinning correlated_thinning(const CorrelatedTarget& target, int interval) {
  require_between("The thinning interval", interval, 1, 1e9);
  const auto lag_one = [&](double every) { return std::pow(square(target.correlation), every); };
  const auto cost = [&](double every) {
    return every * (1 + lag_one(every)) / (1 - lag_one(every));
  };
  return {lag_one(interval), cost(interval), cost(interval) / cost(1)};
}

}  // namespace bayes
