#pragma once

#include <Eigen/Core>
#include <vector>

#include "models/targets.hpp"
#include "samplers/chain.hpp"

/// Hamiltonian Monte Carlo on the course's targets, described by plain values.
namespace bayes {

struct LeapfrogPath {
  /// A row for the start and for each step. It ends early if the energy runs away.
  Eigen::MatrixXd positions;
  std::vector<double> potential;
  std::vector<double> kinetic;
  std::vector<double> energy;
  /// The probability of accepting each state, were the trajectory to end there.
  std::vector<double> acceptance;
  bool diverged;
};

/// The textbook integrator, with unit mass.
LeapfrogPath leapfrog_path(const TargetModel& model, const Eigen::VectorXd& position,
                           const Eigen::VectorXd& momentum, double step_size, int steps);

struct TreeState {
  Eigen::VectorXd position;
  bool forwards;
  /// Which doubling added it, from 0.
  int doubling;
};

struct NutsTree {
  Eigen::VectorXd start;
  /// In the order in which they were computed.
  std::vector<TreeState> states;
  /// How many doublings were kept. The states of a further one turned or diverged.
  int depth;
  Eigen::VectorXd draw;
  bool diverged;
};

/// Transitions of the textbook sampler, with unit mass and at most 127 steps each.
std::vector<NutsTree> trace_nuts(const TargetModel& model, const ChainState& state,
                                 double step_size, int iterations);

struct NutsRun {
  /// A row for each iteration, the warm-up first.
  Eigen::MatrixXd draws;
  /// Warm-up included.
  int gradients;
  /// After the warm-up.
  int divergences;
};

NutsRun run_nuts(const TargetModel& model, const ChainState& state, int warmup, int draws);

}  // namespace bayes
