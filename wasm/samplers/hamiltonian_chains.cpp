#include "samplers/hamiltonian_chains.hpp"

#include <algorithm>
#include <cmath>

#include "math/error.hpp"
#include "samplers/nuts_warmup.hpp"

namespace bayes {
namespace {

class TreeRecorder : public LeapfrogObserver {
 public:
  explicit TreeRecorder(NutsTree& tree) : tree_(&tree) {}

  void on_leapfrog(const Eigen::VectorXd& position, double /*energy_error*/, bool forwards,
                   int depth) override {
    tree_->states.push_back({position, forwards, depth});
  }

 private:
  NutsTree* tree_;
};

}  // namespace

LeapfrogPath leapfrog_path(const TargetModel& model, const Eigen::VectorXd& position,
                           const Eigen::VectorXd& momentum, double step_size, int steps) {
  const AnyTarget target(model);
  require(position.size() == target.dimension() && momentum.size() == target.dimension(),
          "The position and the momentum each need one value for each parameter.");
  require_positive("The step size", step_size);
  require_between("The number of steps", steps, 0, 100'000);
  Eigen::VectorXd x = position;
  Eigen::VectorXd p = momentum;
  Eigen::VectorXd gradient(x.size());
  double potential = -target.log_density(x, gradient);
  const double initial = require_finite("The starting energy", potential + p.squaredNorm() / 2);
  LeapfrogPath path{.positions = Eigen::MatrixXd(steps + 1, x.size()), .diverged = false};
  for (int i = 0; i <= steps; ++i) {
    const double kinetic = p.squaredNorm() / 2;
    const double error = potential + kinetic - initial;
    if (!std::isfinite(error) || error > divergent_error) {
      path.positions = path.positions.topRows(i).eval();
      path.diverged = true;
      break;
    }
    path.positions.row(i) = x;
    path.potential.push_back(potential);
    path.kinetic.push_back(kinetic);
    path.energy.push_back(potential + kinetic);
    path.acceptance.push_back(std::exp(std::min(-error, 0.0)));
    p += step_size / 2 * gradient;
    x += step_size * p;
    potential = -target.log_density(x, gradient);
    p += step_size / 2 * gradient;
  }
  return path;
}

std::vector<NutsTree> trace_nuts(const TargetModel& model, const ChainState& state,
                                 double step_size, int iterations) {
  require_between("The number of iterations", iterations, 0, 10'000);
  const AnyTarget target(model);
  Random random(state.random);
  Nuts sampler(Metric::identity(target.dimension()), {.step_size = step_size, .max_depth = 7});
  sampler.init(target, state.position);
  std::vector<NutsTree> trees(iterations);
  for (NutsTree& tree : trees) {
    tree.start = sampler.position();
    TreeRecorder recorder(tree);
    const NutsInfo info = sampler.step(target, random, &recorder);
    tree.depth = info.depth;
    tree.draw = sampler.position();
    tree.diverged = info.divergence.has_value();
  }
  return trees;
}

NutsRun run_nuts(const TargetModel& model, const ChainState& state, int warmup, int draws) {
  require_between("The length of the warm-up", warmup, 0, 100'000);
  require_between("The number of draws", draws, 0, 1'000'000);
  const AnyTarget target(model);
  Random random(state.random);
  NutsRun run{Eigen::MatrixXd(warmup + draws, target.dimension()), 0, 0};
  NutsWarmup learner(target.dimension(), warmup);
  learner.init(target, state.position);
  for (int i = 0; i < warmup; ++i) {
    run.gradients += learner.step(target, random).gradients;
    run.draws.row(i) = learner.position();
  }
  Nuts sampler = learner.finish();
  for (int i = warmup; i < warmup + draws; ++i) {
    const NutsInfo info = sampler.step(target, random);
    run.gradients += info.gradients;
    run.divergences += info.divergence ? 1 : 0;
    run.draws.row(i) = sampler.position();
  }
  return run;
}

}  // namespace bayes
