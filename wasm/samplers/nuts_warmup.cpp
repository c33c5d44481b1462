#include "samplers/nuts_warmup.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "math/error.hpp"

namespace bayes {
namespace {

constexpr int first_window = 8;
constexpr int refinements = 5;
// A step then turns a normal target through 1.3 radians. At a quarter turn the U-turn criterion
// degenerates, and draws merely alternate in sign.
constexpr double largest_phase = 1.2;

}  // namespace

NutsWarmup::NutsWarmup(int dimension, int iterations, double acceptance, int max_depth)
    : sampler_(Metric::identity(dimension), {.max_depth = max_depth}),
      windows_(iterations, first_window),
      estimator_(dimension, windows_.length()),
      step_size_(0.25),
      acceptance_(require_between("The acceptance rate", acceptance, 0.05, 0.999)),
      max_depth_(max_depth) {
  require_positive("The dimension", dimension);
}

void NutsWarmup::init(GradientTarget target, const Eigen::VectorXd& position) {
  sampler_.init(target, position);
  if (!std::exchange(started_, true)) {
    // A steep coordinate starts with short steps. A flat one may just be at its mode.
    sampler_.set_metric(Metric(sampler_.gradient().unaryExpr([](double slope) {
      return std::isfinite(slope) ? 1 / std::sqrt(std::max(std::abs(slope), 1.0)) : 1.0;
    })));
  }
}

NutsInfo NutsWarmup::step(GradientTarget target, Random& random, LeapfrogObserver* observer) {
  // Long or refined trajectories are wasted while the metric is crude.
  const bool settled = windows_.length() == 0 || windows_.is_last();
  const int depth = settled ? max_depth_ : std::min(max_depth_, 1 + std::ilogb(windows_.length()));
  sampler_.set_tuning({step_size_.scale(), frequency_, depth, settled ? refinements : 0});
  const NutsInfo info = sampler_.step(target, random, observer);
  step_size_.observe(info.acceptance, acceptance_);
  estimator_.observe(sampler_.position(), sampler_.gradient());
  if (windows_.advance()) {
    close_window(random);
  }
  return info;
}

void NutsWarmup::close_window(Random& random) {
  const MetricEstimator next(sampler_.metric().dimension(), windows_.length());
  auto [metric, frequency] = std::exchange(estimator_, next).estimate(sampler_.metric(), random);
  const double phase = step_size_.scale() * frequency_;
  sampler_.set_metric(std::move(metric));
  frequency_ = frequency;
  const double unit = 1 / std::max(frequency, 0.5);
  step_size_ = ScaleAdaptation(unit * std::max(phase, 0.25), unit * largest_phase);
}

Nuts NutsWarmup::finish() const {
  Nuts frozen = sampler_;
  frozen.set_tuning({step_size_.scale(), frequency_, max_depth_, refinements});
  return frozen;
}

}  // namespace bayes
