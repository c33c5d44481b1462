#include "models/marginal_rule.hpp"

#include <algorithm>
#include <cmath>

#include "math/error.hpp"
#include "math/log_space.hpp"

namespace bayes {
namespace {

constexpr double negligible = 30;
constexpr int stencil = 6;
constexpr double furthest = 40;

}  // namespace

MarginalRule::MarginalRule(const RealFunction& log_density, double mode, double scale, double step)
    : mode_(mode), scale_(scale), step_(step) {
  double peak = -infinity;
  const auto march = [&](int first, int direction) {
    for (int i = first; i < stencil || log_weights_.back() > peak - negligible; ++i) {
      const double tau = direction * i * step;
      const double log_weight =
          log_density(mode + scale * std::sinh(tau)) + std::log(scale * step * std::cosh(tau));
      require(!std::isnan(log_weight) && std::abs(tau) < furthest,
              "The posterior is too spread out to integrate.");
      peak = std::max(peak, log_weight);
      // The floor keeps a sheer drop from upsetting the interpolation.
      log_weights_.push_back(std::max(log_weight, peak - 2 * negligible));
    }
  };
  march(0, -1);
  std::ranges::reverse(log_weights_);
  centre_ = log_weights_.size() - 1.0;
  march(1, 1);

  log_total_ = log_sum_exp(log_weights_);
  for (double& log_weight : log_weights_) {
    log_weight -= log_total_;
    nodes_.push_back({x_at(nodes_.size()), std::exp(log_weight)});
  }
}

// A place is a node's index, or a point between two.
double MarginalRule::x_at(double place) const {
  return mode_ + scale_ * std::sinh((place - centre_) * step_);
}

// Lagrange interpolation of the log weights.
double MarginalRule::weight_at(double place) const {
  const int last = static_cast<int>(log_weights_.size()) - 1;
  if (place < 0 || place >= last) {
    return 0;
  }
  const int below = static_cast<int>(place);
  const int first = std::clamp(below + 1 - stencil / 2, 0, last + 1 - stencil);
  double sum = 0;
  for (int i = first; i < first + stencil; ++i) {
    double numerator = log_weights_[i];
    double denominator = 1;
    for (int j = first; j < first + stencil; ++j) {
      numerator *= j == i ? 1 : place - j;
      denominator *= j == i ? 1 : i - j;
    }
    sum += numerator / denominator;
  }
  return std::exp(std::min(sum, std::max(log_weights_[below], log_weights_[below + 1]) + 1));
}

double MarginalRule::density(double x) const {
  const double tau = std::asinh((x - mode_) / scale_);
  return weight_at(centre_ + tau / step_) / (scale_ * step_ * std::cosh(tau));
}

// Simpson's rule on eighths of the gap between nodes, and Newton's method within the last one.
double MarginalRule::quantile(double probability) const {
  constexpr double stride = 0.125;
  const auto mass = [&](double from, double width) {
    return width / 6 *
           (weight_at(from) + 4 * weight_at(from + width / 2) + weight_at(from + width));
  };
  double place = 0;
  double wanted = probability;
  while (place + 2 < log_weights_.size()) {
    const double here = mass(place, stride);
    if (here >= wanted) {
      double width = stride * wanted / here;
      width += (wanted - mass(place, width)) / weight_at(place + width);
      return x_at(place + width);
    }
    wanted -= here;
    place += stride;
  }
  return x_at(place);
}

}  // namespace bayes
