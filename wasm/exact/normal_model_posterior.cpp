#include "distributions/description.hpp"
#include "distributions/distribution.hpp"
#include "exact/normal_model.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

constexpr double negligible = 1e-15;
constexpr int curve_steps = 300;

// The posterior of u = log σ², on evenly spaced nodes. When the prior and the data disagree it has
// two peaks, so the nodes span every full conditional that matters and do not start from a mode.
class LogVariance {
 public:
  explicit LogVariance(const NormalModel& model) : model_(&model) {
    const double average = model.data.average;
    const double reach = std::abs(model.mean_prior.mean - average) + 8 * model.mean_prior.sd;
    const InverseGamma least = model.variance_given(average);
    const double first = std::log(least.tail_point(negligible, Tail::lower));
    const double last =
        std::log(model.variance_given(average + reach).tail_point(negligible, Tail::upper));
    step_ = 0.5 / std::sqrt(least.shape + 1);
    require((last - first) / step_ < 1e6, "The posterior is too spread out to integrate.");
    std::vector<double> logs;
    for (int i = 0; first + i * step_ < last; ++i) {
      logs.push_back(log_kernel(first + i * step_));
    }
    log_total_ = log_sum_exp(logs) + std::log(step_);
    for (std::size_t i = 0; i < logs.size(); ++i) {
      if (const double weight = step_ * std::exp(logs[i] - log_total_); weight > negligible) {
        nodes_.push_back({first + i * step_, weight});
      }
    }
  }

  const std::vector<MarginalRule::Node>& nodes() const { return nodes_; }
  double density(double u) const { return std::exp(log_kernel(u) - log_total_); }

  double variance_quantile(double probability) const {
    const RealFunction height = [this](double u) { return density(u); };
    for (const MarginalRule::Node& node : nodes_) {
      const auto excess = [&](double u) {
        return integrate(height, node.x, u, 1e-7) - probability;
      };
      const double after = excess(node.x + step_);
      if (after >= 0) {
        return std::exp(find_root(excess, node.x, node.x + step_));
      }
      probability = -after;
    }
    return std::exp(nodes_.back().x);
  }

 private:
  // p(σ²) = p(μ, σ²) / p(μ | σ²), at any μ.
  double log_kernel(double u) const {
    const Normal mean = model_->mean_given(std::exp(u));
    return model_->log_density(mean.mean, std::exp(u)) + std::log(mean.sd) + u;
  }

  const NormalModel* model_;
  double step_;
  double log_total_;
  std::vector<MarginalRule::Node> nodes_;
};

ExactMarginal with_quantiles(const RealFunction& quantile_at) {
  return {.lower = quantile_at(0.025), .median = quantile_at(0.5), .upper = quantile_at(0.975)};
}

Curve tabulate(const RealFunction& quantile_at, const RealFunction& density_at) {
  const double first = quantile_at(0.001);
  const double last = quantile_at(0.999);
  Curve curve;
  for (int i = 0; i <= curve_steps; ++i) {
    curve.x.push_back(first + (last - first) * i / curve_steps);
    curve.y.push_back(density_at(curve.x.back()));
  }
  return curve;
}

// Given μ, σ² is inverse gamma with a scale that is quadratic in μ. Taking its moments from those
// of the scale keeps the long tail that the nodes leave out.
void set_variance_moments(const NormalModel& model, const LogVariance& rule,
                          ExactMarginal& marginal) {
  const auto [count, average, squares] = model.data;
  double first = 0;
  double second = 0;
  for (const auto& [u, weight] : rule.nodes()) {
    const auto [mean, sd] = model.mean_given(std::exp(u));
    const double scale = model.variance_given(mean).scale + count * square(sd) / 2;
    first += weight * scale;
    second +=
        weight * (square(scale) + square(count * sd) * (square(mean - average) + square(sd) / 2));
  }
  const double shape = model.variance_given(average).shape;
  if (shape > 1) {
    marginal.mean = first / (shape - 1);
  }
  if (shape > 2) {
    marginal.sd = std::sqrt((second / (shape - 2) - square(first) / (shape - 1)) / (shape - 1));
  }
}

}  // namespace

NormalModelPosterior normal_model_posterior(const NormalModel& model) {
  const LogVariance rule(model);
  Mixture mixture;
  for (const auto& [u, weight] : rule.nodes()) {
    mixture.weights.push_back(weight);
    mixture.components.emplace_back(model.mean_given(std::exp(u)));
  }
  const Distribution law = std::move(mixture);
  const RealFunction mean_quantile = [&](double p) { return quantile(law, p); };
  const RealFunction variance_quantile = [&](double p) { return rule.variance_quantile(p); };

  ExactMarginal mean = with_quantiles(mean_quantile);
  const Description moments = describe(law);
  mean.mean = moments.mean;
  mean.sd = moments.sd;
  ExactMarginal variance = with_quantiles(variance_quantile);
  set_variance_moments(model, rule, variance);
  return {{mean, variance},
          {tabulate(mean_quantile, [&](double x) { return density(law, x); }),
           tabulate(variance_quantile, [&](double x) { return rule.density(std::log(x)) / x; })},
          upper_tail(law, 0)};
}

}  // namespace bayes
