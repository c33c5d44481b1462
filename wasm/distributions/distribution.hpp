#pragma once

#include <variant>
#include <vector>

#include "distributions/beta.hpp"
#include "distributions/beta_counts.hpp"
#include "distributions/counts.hpp"
#include "distributions/gamma.hpp"
#include "distributions/log_scale.hpp"
#include "distributions/survival.hpp"
#include "distributions/symmetric.hpp"
#include "distributions/tails.hpp"

/// A law whose family is chosen at run time, as a page chooses it.
namespace bayes {

struct Mixture;

using Distribution = std::variant<Normal, StudentT, Uniform, Gamma, InverseGamma, Exponential, Beta,
                                  BetaPrime, LogNormal, LogT, Pareto, Lomax, SquareRoot,
                                  SquareRootMarginal, Bernoulli, Binomial, Poisson, Geometric,
                                  NegativeBinomial, BetaBinomial, BetaNegativeBinomial, Mixture>;

/// The components are all discrete or all continuous. The weights need not add up to 1.
struct Mixture {
  static constexpr std::string_view kind = "mixture";
  std::vector<double> weights;
  std::vector<Distribution> components;

  void validate() const;
};

/// Calls `visit(share, component)` for each component whose share of the total weight is not 0.
void for_each_component(const Mixture& mixture,
                        const std::function<void(double, const Distribution&)>& visit);

std::string_view kind_of(const Distribution& law);
bool is_discrete(const Distribution& law);
Support support(const Distribution& law);

double log_density(const Distribution& law, double x);
double density(const Distribution& law, double x);

double tail_probability(const Distribution& law, double x, Tail tail);
double cdf(const Distribution& law, double x);
double upper_tail(const Distribution& law, double x);

/// P(lower <= X <= upper).
double probability_between(const Distribution& law, double lower, double upper);

double quantile(const Distribution& law, double p, Tail tail = Tail::lower);

double draw(const Distribution& law, Random& random);
std::vector<double> draw(const Distribution& law, int count, Random& random);

}  // namespace bayes
