#pragma once

#include <optional>
#include <vector>

#include "math/calculus.hpp"

namespace bayes {

/// The exact posterior of one parameter. A moment is absent if it is infinite.
struct ExactMarginal {
  std::optional<double> mean;
  std::optional<double> sd;
  double lower;
  double median;
  double upper;
};

/// A density on the line that is costly to evaluate, tabulated once at x = mode + scale sinh(τ) for
/// evenly spaced τ. The trapezoid rule converges geometrically there, and the nodes reach far into
/// long tails, so one table gives the total, expectations, quantiles and the curve itself.
class MarginalRule {
 public:
  struct Node {
    double x;
    /// The weights sum to 1.
    double weight;
  };

  /// `log_density` is called at `mode`, then outwards on each side until it is negligible.
  MarginalRule(const RealFunction& log_density, double mode, double scale, double step);

  const std::vector<Node>& nodes() const { return nodes_; }
  double log_total() const { return log_total_; }
  double density(double x) const;
  double quantile(double probability) const;

 private:
  double x_at(double place) const;
  double weight_at(double place) const;

  double mode_;
  double scale_;
  double step_;
  double centre_ = 0;
  double log_total_ = 0;
  std::vector<double> log_weights_;
  std::vector<Node> nodes_;
};

}  // namespace bayes
