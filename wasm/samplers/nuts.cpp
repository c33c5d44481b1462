#include "samplers/nuts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "math/error.hpp"
#include "math/log_space.hpp"

namespace bayes {
namespace {

using Eigen::VectorXd;

// A step that suits the bulk of the target hardly ever changes the energy by more.
constexpr double steady_error = 4;
// Keeps sums of weights finite on the way in from a poor start. At equilibrium the energy falls
// this far with probability below exp(-600).
constexpr double largest_fall = 600;

bool turned(const VectorXd& first, const VectorXd& last, const VectorXd& sum) {
  return first.dot(sum) <= 0 || last.dot(sum) <= 0;
}

/// The turn that the two halves and their union would all miss, when a trajectory is close to a
/// whole number of periods: one half together with the nearest state of the other.
bool turned_across(const VectorXd& far, const VectorXd& sum, const VectorXd& neighbour) {
  return far.dot(sum + neighbour) <= 0 || neighbour.dot(sum + neighbour) <= 0;
}

}  // namespace

struct Nuts::Transition {
  GradientTarget target;
  Random& random;
  LeapfrogObserver* observer;
  double initial_energy;
  bool forwards = true;
  /// The sum of exp(-energy error) over the doubling being built.
  double weight = 0;
  NutsInfo info;

  std::size_t side() const { return forwards ? 1 : 0; }
};

Nuts::Nuts(Metric metric, const NutsTuning& tuning) : metric_(std::move(metric)) {
  const VectorXd zero = VectorXd::Zero(metric_.dimension());
  current_ = candidate_ = {zero, zero, zero};
  next_ = returned_ = {current_, zero};
  ends_.fill(next_);
  momentum_sum_ = zero;
  set_tuning(tuning);
}

// Kicks of tan(θ/2)/ω around a drift of sin(θ)/ω rotate an oscillator of frequency ω by exactly θ.
// For any coefficients the step is reversible and preserves volume, so the chain stays exact.
void Nuts::set_tuning(const NutsTuning& tuning) {
  require_positive("The step size", tuning.step_size);
  require_between("The greatest tree depth", tuning.max_depth, 1, 20);
  require_between("The number of refinements", tuning.refinements, 0, 10);
  require(std::abs(tuning.step_size * tuning.frequency) < 2,
          "The step size times the frequency must be below 2.");
  tuning_ = tuning;
  coefficients_.clear();
  for (int refinement = 0; refinement <= tuning.refinements; ++refinement) {
    const double step = std::ldexp(tuning.step_size, -refinement);
    const double cosine = std::sqrt(1 - square(step * tuning.frequency / 2));
    coefficients_.push_back({step / (2 * cosine), step * cosine});
  }
  while (std::ssize(levels_) < tuning.max_depth) {
    levels_.push_back({momentum_sum_, {momentum_sum_, momentum_sum_}});
  }
}

void Nuts::set_metric(Metric metric) {
  require(metric.dimension() == metric_.dimension(), "A new metric must keep the dimension.");
  metric_ = std::move(metric);
  metric_.whiten(current_.gradient, current_.force);
}

void Nuts::init(GradientTarget target, const VectorXd& position) {
  require(position.size() == metric_.dimension(),
          "The starting point needs one value for each parameter.");
  current_.position = position;
  current_.log_density = target(current_.position, current_.gradient);
  require(std::isfinite(current_.log_density),
          "The chain must start where the density is positive and finite.");
  metric_.whiten(current_.gradient, current_.force);
}

// One step in 2^refinement parts. True if that was fine enough to hold the energy steady.
bool Nuts::integrate(Transition& transition, const End& from, bool forwards, int refinement,
                     End& to) {
  const double sign = forwards ? 1 : -1;
  const double kick = sign * coefficients_[refinement].kick;
  auto& [point, momentum, energy] = to;
  point.position = from.point.position;
  momentum = from.momentum + kick * from.point.force;
  for (int left = 1 << refinement; left > 0; --left) {
    metric_.drift(sign * coefficients_[refinement].drift, momentum, point.position);
    point.log_density = transition.target(point.position, point.gradient);
    ++transition.info.gradients;
    if (!std::isfinite(point.log_density)) {
      break;
    }
    metric_.whiten(point.gradient, point.force);
    momentum += (left > 1 ? 2 * kick : kick) * point.force;
  }
  energy = momentum.squaredNorm() / 2 - point.log_density;
  if (!std::isfinite(energy)) {
    energy = infinity;
  }
  return std::abs(energy - from.energy) <= steady_error;
}

// Retakes a failed step ever more finely. The result is usable only if the step back from it would
// choose the same refinement; otherwise the trajectory could not be retraced, and ends here.
bool Nuts::refine(Transition& transition) {
  const End& from = ends_[transition.side()];
  int refinement = 1;
  while (!integrate(transition, from, transition.forwards, refinement, next_) &&
         refinement < tuning_.refinements) {
    ++refinement;
  }
  if (next_.energy - transition.initial_energy > divergent_error) {
    return true;
  }
  for (int coarser = 0; coarser < refinement; ++coarser) {
    if (integrate(transition, next_, !transition.forwards, coarser, returned_)) {
      return false;
    }
  }
  return true;
}

// Takes one step and offers the new state as the doubling's candidate. False if it is unusable.
bool Nuts::leapfrog(Transition& transition) {
  End& end = ends_[transition.side()];
  NutsInfo& info = transition.info;
  ++info.leapfrog_steps;
  const auto next_weight = [&] {
    return std::exp(std::min(transition.initial_energy - next_.energy, largest_fall));
  };
  const bool steady = integrate(transition, end, transition.forwards, 0, next_);
  double weight = next_weight();
  info.acceptance += std::min(weight, 1.0);
  if (!steady && tuning_.refinements > 0) {
    if (!refine(transition)) {
      return false;
    }
    weight = next_weight();
  }
  std::swap(end, next_);

  const double error = end.energy - transition.initial_energy;
  if (transition.observer != nullptr) {
    transition.observer->on_leapfrog(end.point.position, error, transition.forwards, info.depth);
  }
  if (error > divergent_error) {
    info.divergence = {info.leapfrog_steps, error};
    return false;
  }
  transition.weight += weight;
  if (transition.random.uniform() * transition.weight < weight) {
    candidate_ = end.point;
  }
  return true;
}

// Adds 2^depth states at the moving end. False if they diverged or turned among themselves.
bool Nuts::build(Transition& transition, int depth, Span& span) {
  const VectorXd& last = ends_[transition.side()].momentum;
  if (depth <= 1) {
    if (!leapfrog(transition)) {
      return false;
    }
    span.first_momentum = last;
    if (depth == 0) {
      span.momentum_sum = last;
      return true;
    }
    if (!leapfrog(transition)) {
      return false;
    }
    span.momentum_sum = span.first_momentum + last;
    return !turned(span.first_momentum, last, span.momentum_sum);
  }
  auto& [joint, second] = levels_[depth - 1];
  if (!build(transition, depth - 1, span)) {
    return false;
  }
  joint = last;
  if (!build(transition, depth - 1, second) ||
      turned_across(span.first_momentum, span.momentum_sum, second.first_momentum) ||
      turned_across(last, second.momentum_sum, joint)) {
    return false;
  }
  span.momentum_sum += second.momentum_sum;
  return !turned(span.first_momentum, last, span.momentum_sum);
}

NutsInfo Nuts::step(GradientTarget target, Random& random, LeapfrogObserver* observer) {
  for (double& component : momentum_sum_) {
    component = random.normal();
  }
  const double energy = momentum_sum_.squaredNorm() / 2 - current_.log_density;
  for (End& end : ends_) {
    end.energy = energy;
    end.point.position = current_.position;
    end.point.force = current_.force;
    end.momentum = momentum_sum_;
  }
  Transition transition{target, random, observer, energy};
  NutsInfo& info = transition.info;
  auto& [joint, added] = levels_[tuning_.max_depth - 1];
  double weight = 1;
  bool open = true;
  while (open && info.depth < tuning_.max_depth) {
    transition.forwards = random.uniform() < 0.5;
    transition.weight = 0;
    const VectorXd& last = ends_[transition.side()].momentum;
    const VectorXd& first = ends_[1 - transition.side()].momentum;
    joint = last;
    open = build(transition, info.depth, added);
    if (!open) {
      break;
    }
    // Favouring the new half moves the chain further and leaves the target invariant.
    if (random.uniform() * weight < transition.weight) {
      std::swap(current_, candidate_);
      info.moved = true;
    }
    weight += transition.weight;
    open = info.depth == 0 || !(turned_across(first, momentum_sum_, added.first_momentum) ||
                                turned_across(last, added.momentum_sum, joint));
    momentum_sum_ += added.momentum_sum;
    open = open && !turned(first, last, momentum_sum_);
    ++info.depth;
  }
  info.saturated = open;
  info.acceptance /= info.leapfrog_steps;
  return info;
}

}  // namespace bayes
