#pragma once

#include <Eigen/Core>
#include <array>
#include <optional>
#include <vector>

#include "math/random.hpp"
#include "samplers/gradient_target.hpp"
#include "samplers/metric.hpp"

namespace bayes {

struct NutsTuning {
  double step_size = 1;
  /// The integrator conserves energy exactly on a normal target that oscillates at this frequency
  /// under the metric. Zero gives the textbook leapfrog. Times the step size, it must be below 2.
  double frequency = 0;
  /// A trajectory has fewer than 2^max_depth steps.
  int max_depth = 10;
  /// A step that meets sharp curvature is taken again in 2, 4, ... 2^refinements parts, as in
  /// WALNUTS (Bou-Rabee, Carpenter, Kleppe and Liu 2025). Zero gives the textbook sampler.
  int refinements = 0;
};

/// A trajectory whose energy has risen by more than this has diverged.
inline constexpr double divergent_error = 1000;

/// The leapfrog step at which a trajectory's energy ran away, or which left the support.
struct Divergence {
  int step;
  double energy_error;
};

struct NutsInfo {
  /// The mean Metropolis acceptance probability over the trajectory, before any refinement.
  double acceptance = 0;
  int leapfrog_steps = 0;
  /// More than the steps if some had to be refined.
  int gradients = 0;
  int depth = 0;
  /// The trajectory was cut at the greatest depth before it turned.
  bool saturated = false;
  bool moved = false;
  std::optional<Divergence> divergence;
};

class LeapfrogObserver {
 public:
  virtual ~LeapfrogObserver() = default;
  /// `depth` counts the doublings before this one.
  virtual void on_leapfrog(const Eigen::VectorXd& position, double energy_error, bool forwards,
                           int depth) = 0;
};

/// The no-U-turn sampler (Hoffman and Gelman 2014) with multinomial selection and the generalised
/// criterion (Betancourt 2017). Momenta live in the metric's whitened coordinates.
class Nuts {
 public:
  Nuts(Metric metric, const NutsTuning& tuning);

  /// Moves to `position` at the cost of one gradient, and throws unless the log density is finite.
  /// Within a Gibbs sweep, call it before each step, since the target has changed.
  void init(GradientTarget target, const Eigen::VectorXd& position);

  /// The target's last evaluation is in general not at the new position.
  NutsInfo step(GradientTarget target, Random& random, LeapfrogObserver* observer = nullptr);

  const Eigen::VectorXd& position() const { return current_.position; }
  const Eigen::VectorXd& gradient() const { return current_.gradient; }
  double log_density() const { return current_.log_density; }
  const Metric& metric() const { return metric_; }
  const NutsTuning& tuning() const { return tuning_; }

  void set_metric(Metric metric);
  void set_tuning(const NutsTuning& tuning);

 private:
  struct Point {
    Eigen::VectorXd position;
    Eigen::VectorXd gradient;
    Eigen::VectorXd force;
    double log_density = 0;
  };
  struct End {
    Point point;
    Eigen::VectorXd momentum;
    double energy = 0;
  };
  /// A run of consecutive states, in the order in which they were reached.
  struct Span {
    Eigen::VectorXd first_momentum;
    Eigen::VectorXd momentum_sum;
  };
  /// Scratch space for joining two spans of one depth.
  struct Level {
    Eigen::VectorXd joint_momentum;
    Span second;
  };
  struct Coefficients {
    double kick;
    double drift;
  };
  struct Transition;

  bool integrate(Transition& transition, const End& from, bool forwards, int refinement, End& to);
  bool refine(Transition& transition);
  bool leapfrog(Transition& transition);
  bool build(Transition& transition, int depth, Span& span);

  Metric metric_;
  NutsTuning tuning_;
  std::vector<Coefficients> coefficients_;
  Point current_;
  Point candidate_;
  std::array<End, 2> ends_;
  End next_;
  End returned_;
  Eigen::VectorXd momentum_sum_;
  std::vector<Level> levels_;
};

}  // namespace bayes
