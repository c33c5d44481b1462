#include "distributions/distribution.hpp"

#include "distributions/categorical.hpp"
#include "distributions/proportions.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

constexpr int most_draws = 10'000'000;
constexpr std::size_t most_components = 1000;

template <class OnFamily, class OnMixture>
auto match(const Distribution& law, OnFamily on_family, OnMixture on_mixture) {
  return std::visit(
      [&]<class Law>(const Law& held) {
        if constexpr (Family<Law>) {
          return on_family(held);
        } else {
          return on_mixture(held);
        }
      },
      law);
}

/// The least range that holds the range of each component.
Support hull(const Mixture& mixture, const std::function<Support(const Distribution&)>& range_of) {
  Support all{infinity, -infinity};
  for_each_component(mixture, [&](double /*share*/, const Distribution& component) {
    const Support range = range_of(component);
    all = {std::min(all.lower, range.lower), std::max(all.upper, range.upper)};
  });
  return all;
}

}  // namespace

void Mixture::validate() const {
  require(!components.empty() && components.size() <= most_components,
          "A mixture needs from 1 to " + to_text(most_components) + " components.");
  require(weights.size() == components.size(), "A mixture needs one weight for each component.");
  enforce(weight_constraints(weights));
  require(
      std::ranges::all_of(components, is_discrete) || std::ranges::none_of(components, is_discrete),
      "A mixture cannot have both discrete and continuous components.");
}

void for_each_component(const Mixture& mixture,
                        const std::function<void(double, const Distribution&)>& visit) {
  const double sum = total(mixture.weights);
  for (std::size_t i = 0; i < mixture.components.size(); ++i) {
    if (mixture.weights[i] > 0) {
      visit(mixture.weights[i] / sum, mixture.components[i]);
    }
  }
}

std::string_view kind_of(const Distribution& law) {
  return std::visit([]<class Law>(const Law& /*held*/) { return Law::kind; }, law);
}

bool is_discrete(const Distribution& law) {
  return match(
      law, []<class Law>(const Law& /*family*/) { return Law::discrete; },
      [](const Mixture& mixture) { return is_discrete(mixture.components.front()); });
}

Support support(const Distribution& law) {
  return match(
      law, [](const auto& family) { return family.support(); },
      [](const Mixture& mixture) { return hull(mixture, support); });
}

double log_density(const Distribution& law, double x) {
  return match(
      law, [x](const auto& family) { return family.log_density(x); },
      [x](const Mixture& mixture) {
        double sum = -infinity;
        for_each_component(mixture, [&](double share, const Distribution& component) {
          sum = log_sum_exp(sum, std::log(share) + log_density(component, x));
        });
        return sum;
      });
}

double density(const Distribution& law, double x) { return std::exp(log_density(law, x)); }

double tail_probability(const Distribution& law, double x, Tail tail) {
  return match(
      law, [=](const auto& family) { return tail_probability(family, x, tail); },
      [=](const Mixture& mixture) {
        double sum = 0;
        for_each_component(mixture, [&](double share, const Distribution& component) {
          sum += share * tail_probability(component, x, tail);
        });
        return std::min(sum, 1.0);
      });
}

double cdf(const Distribution& law, double x) { return tail_probability(law, x, Tail::lower); }

double upper_tail(const Distribution& law, double x) {
  return tail_probability(law, x, Tail::upper);
}

double probability_between(const Distribution& law, double lower, double upper) {
  const double before = is_discrete(law) ? std::ceil(lower) - 1 : lower;
  const double below = cdf(law, before);
  return std::max(
      below < 0.5 ? cdf(law, upper) - below : upper_tail(law, before) - upper_tail(law, upper),
      0.0);
}

double quantile(const Distribution& law, double p, Tail tail) {
  const double found = match(
      law, [=](const auto& family) { return quantile(family, p, tail); },
      [&](const Mixture& mixture) {
        const Support bracket = hull(mixture, [=](const Distribution& component) {
          const double point = quantile(component, p, tail);
          return Support{point, point};
        });
        if (p <= 0 || p >= 1 || bracket.lower == bracket.upper) {
          return (p <= 0) == (tail == Tail::lower) ? bracket.lower : bracket.upper;
        }
        return search_quantile(
            [&law](double x, Tail side) { return tail_probability(law, x, side); }, bracket,
            is_discrete(law), bracket.lower, p, tail);
      });
  require(!std::isnan(found), "This distribution's parameters are too extreme to compute with.");
  return found;
}

double draw(const Distribution& law, Random& random) {
  return match(
      law, [&random](const auto& family) { return family.draw(random); },
      [&random](const Mixture& mixture) {
        const auto chosen = static_cast<std::size_t>(Categorical{mixture.weights}.draw(random));
        return draw(mixture.components[chosen - 1], random);
      });
}

std::vector<double> draw(const Distribution& law, int count, Random& random) {
  require_between("The number of draws", count, 0, most_draws);
  std::vector<double> draws(count);
  for (double& value : draws) {
    value = draw(law, random);
  }
  return draws;
}

}  // namespace bayes
