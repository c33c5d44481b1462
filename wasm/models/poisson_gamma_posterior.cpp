#include "models/poisson_gamma_posterior.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "math/error.hpp"
#include "math/log_space.hpp"
#include "math/special.hpp"

namespace bayes {
namespace {

// The part of log p(y, u) that depends on u = log β. It is concave.
double log_kernel(const PoissonGamma& model, double u) {
  double sum = -model.hyper_shape * u - std::exp(-u) / model.hyper_scale;
  for (int i = 0; i < model.units(); ++i) {
    const double log_odds = u + std::log(model.exposures[i]);
    sum -= model.counts[i] * softplus(-log_odds) + model.shape * softplus(log_odds);
  }
  return sum;
}

// The rest: given β, each count is negative binomial.
double log_constant(const PoissonGamma& model) {
  double sum = -std::lgamma(model.hyper_shape) - model.hyper_shape * std::log(model.hyper_scale);
  for (const double count : model.counts) {
    sum -= log_beta(count + 1, model.shape) + std::log(count + model.shape);
  }
  return sum;
}

// Over u, for the posterior times β to the given power.
MarginalRule rule_for(const PoissonGamma& model, int power) {
  const auto log_density = [&](double u) { return log_kernel(model, u) + power * u; };
  const Maximum top = maximise(log_density, -80, 80);
  const double fall = 2 * top.value - log_density(top.at - 0.01) - log_density(top.at + 0.01);
  // The nodes must also be close enough for neighbouring full conditionals to overlap.
  const double scale = 2 / std::sqrt(std::max({fall / square(0.01), 1.0, model.shape / 9}));
  return {log_density, top.at, scale, 0.08};
}

struct Component {
  double weight;
  double log_beta;
  Gamma law;
};

using Components = std::vector<Component>;

Components mixture_for(const PoissonGamma& model, const MarginalRule& rule, int unit) {
  Components mixture;
  for (const auto& [u, weight] : rule.nodes()) {
    if (weight > 1e-13) {
      mixture.push_back({weight, u, model.theta_given(unit, std::exp(-u))});
    }
  }
  return mixture;
}

double average(const Components& mixture, auto value) {
  double sum = 0;
  for (const Component& component : mixture) {
    sum += component.weight * value(component.law);
  }
  return sum;
}

double mean_of(const Gamma& law) { return law.shape / law.rate; }

// The components share a shape, so a quantile lies between those of the first and the last.
double mixture_quantile(const Components& mixture, double probability) {
  const double standard = gamma_tail_inverse(mixture.front().law.shape, probability, Tail::lower);
  if (standard < 1e-290) {
    return 0;
  }
  const auto excess = [&](double log_rate) {
    const double x = standard * std::exp(-log_rate);
    return average(mixture, [&](const Gamma& law) { return law.tail_mass(x, Tail::lower); }) -
           probability;
  };
  return standard * std::exp(-find_root(excess, std::log(mixture.back().law.rate),
                                        std::log(mixture.front().law.rate)));
}

ExactMarginal theta_marginal(const Components& mixture) {
  const double mean = average(mixture, mean_of);
  const double variance = average(mixture, [&](const Gamma& law) {
    return mean_of(law) / law.rate + square(mean_of(law) - mean);
  });
  return {mean, std::sqrt(variance), mixture_quantile(mixture, 0.025),
          mixture_quantile(mixture, 0.5), mixture_quantile(mixture, 0.975)};
}

// β has the right tail of its full conditional, so its moments stop at that shape.
ExactMarginal beta_marginal(const PoissonGamma& model, const MarginalRule& rule) {
  const double shape = model.beta_given(0).shape;
  const auto log_moment = [&](int power) {
    return rule_for(model, power).log_total() - rule.log_total();
  };
  ExactMarginal marginal{.lower = std::exp(rule.quantile(0.025)),
                         .median = std::exp(rule.quantile(0.5)),
                         .upper = std::exp(rule.quantile(0.975))};
  if (shape > 1 + 1e-6) {
    const double log_mean = log_moment(1);
    marginal.mean = std::exp(log_mean);
    if (shape > 2 + 1e-6) {
      marginal.sd = std::exp(log_mean) * std::sqrt(std::expm1(log_moment(2) - 2 * log_mean));
    }
  }
  return marginal;
}

int checked_index(std::string_view name, int index, int last) {
  return static_cast<int>(require_between(name, index, 0, last));
}

}  // namespace

HierarchyPosterior hierarchy_posterior(const PoissonGamma& model) {
  require_between("The number of units", model.units(), 1, 5000);
  const MarginalRule rule = rule_for(model, 0);
  const ExactMarginal beta = beta_marginal(model, rule);
  HierarchyPosterior posterior{};
  for (int i = 0; i < model.units(); ++i) {
    const Components mixture = mixture_for(model, rule, i);
    posterior.marginals.push_back(theta_marginal(mixture));
    posterior.data_weights.push_back(
        average(mixture, [&](const Gamma& law) { return model.exposures[i] / law.rate; }));
  }
  if (beta.mean) {
    posterior.population_mean = model.shape * *beta.mean;
  }
  if (beta.mean && beta.sd) {
    // E(β θ) is E(β) times the mean of θ under the posterior weighted by β.
    const MarginalRule weighted = rule_for(model, 1);
    std::vector<double>& correlations = posterior.correlations.emplace();
    for (int i = 0; i < model.units(); ++i) {
      const ExactMarginal& theta = posterior.marginals[i];
      const double shift =
          average(mixture_for(model, weighted, i), mean_of) - theta.mean.value_or(0);
      correlations.push_back(*beta.mean * shift / (*beta.sd * theta.sd.value_or(1)));
    }
  }
  posterior.marginals.push_back(beta);
  posterior.pooled_rate = std::reduce(model.counts.begin(), model.counts.end()) /
                          std::reduce(model.exposures.begin(), model.exposures.end());
  posterior.log_evidence = rule.log_total() + log_constant(model);
  return posterior;
}

std::vector<double> hierarchy_density(const PoissonGamma& model, int parameter,
                                      const std::vector<double>& points) {
  const bool is_beta = checked_index("The parameter", parameter, model.units()) == model.units();
  const MarginalRule rule = rule_for(model, 0);
  const Components mixture = is_beta ? Components{} : mixture_for(model, rule, parameter);
  std::vector<double> densities;
  densities.reserve(points.size());
  for (const double x : points) {
    require_finite("A point", x);
    densities.push_back(is_beta && x > 0 ? rule.density(std::log(x)) / x
                                         : average(mixture, [&](const Gamma& law) {
                                             return std::exp(law.log_density(x));
                                           }));
  }
  return densities;
}

// For independent gammas with rate 1, the first over the sum of the two is beta.
double hierarchy_exceedance(const PoissonGamma& model, int first, int second) {
  for (const int unit : {first, second}) {
    checked_index("A unit", unit, model.units() - 1);
  }
  require(first != second, "Choose two different units to compare.");
  const MarginalRule rule = rule_for(model, 0);
  double probability = 0;
  for (const auto& [weight, u, law] : mixture_for(model, rule, first)) {
    const Gamma other = model.theta_given(second, std::exp(-u));
    probability +=
        weight * beta_odds_tail(law.shape, other.shape, law.rate / other.rate, Tail::upper);
  }
  return probability;
}

}  // namespace bayes
