#include "samplers/nuts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "math/error.hpp"

namespace bayes {
namespace {

using Eigen::VectorXd;

constexpr double divergent_error = 1000;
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
  ends_.fill({current_, zero});
  momentum_sum_ = zero;
  set_tuning(tuning);
}

// Kicks of tan(θ/2)/ω around a drift of sin(θ)/ω rotate an oscillator of frequency ω by exactly θ.
// For any coefficients the step is reversible and preserves volume, so the chain stays exact.
void Nuts::set_tuning(const NutsTuning& tuning) {
  require_positive("The step size", tuning.step_size);
  require_between("The greatest tree depth", tuning.max_depth, 1, 20);
  const double half_angle_sine = tuning.step_size * tuning.frequency / 2;
  require(std::abs(half_angle_sine) < 1, "The step size times the frequency must be below 2.");
  tuning_ = tuning;
  const double cosine = std::sqrt(1 - half_angle_sine * half_angle_sine);
  kick_ = tuning.step_size / (2 * cosine);
  drift_ = tuning.step_size * cosine;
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

// Takes one step and offers the new state as the doubling's candidate. False if it diverged.
bool Nuts::leapfrog(Transition& transition) {
  auto& [point, momentum] = ends_[transition.side()];
  const double kick = transition.forwards ? kick_ : -kick_;
  momentum += kick * point.force;
  metric_.drift(transition.forwards ? drift_ : -drift_, momentum, point.position);
  point.log_density = transition.target(point.position, point.gradient);
  metric_.whiten(point.gradient, point.force);
  momentum += kick * point.force;

  double error = momentum.squaredNorm() / 2 - point.log_density - transition.initial_energy;
  if (!std::isfinite(error)) {
    error = std::numeric_limits<double>::infinity();
  }
  NutsInfo& info = transition.info;
  ++info.leapfrog_steps;
  info.largest_energy_error = std::max(info.largest_energy_error, error);
  if (transition.observer != nullptr) {
    transition.observer->on_leapfrog(point.position, error, transition.forwards, info.depth);
  }
  if (error > divergent_error) {
    info.divergence = {info.leapfrog_steps, error};
    return false;
  }
  const double weight = std::exp(std::min(-error, largest_fall));
  info.acceptance += std::min(weight, 1.0);
  transition.weight += weight;
  if (transition.random.uniform() * transition.weight < weight) {
    candidate_ = point;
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
  for (End& end : ends_) {
    end.point.position = current_.position;
    end.point.force = current_.force;
    end.momentum = momentum_sum_;
  }
  Transition transition{target, random, observer,
                        momentum_sum_.squaredNorm() / 2 - current_.log_density};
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
