#include "distributions/categorical.hpp"

#include "distributions/proportions.hpp"

namespace bayes {

std::array<Constrained, 2> Categorical::parameters() const { return weight_constraints(weights); }

double Categorical::log_density(double x) const {
  if (!support().contains_whole(x)) {
    return -infinity;
  }
  return std::log(weights[static_cast<std::size_t>(x) - 1] / total(weights));
}

void Categorical::add_gradient(double x, std::span<double> by_weight) const {
  const double shared = 1 / total(weights);
  for (double& derivative : by_weight) {
    derivative -= shared;
  }
  const std::size_t chosen = static_cast<std::size_t>(x) - 1;
  by_weight[chosen] += 1 / weights[chosen];
}

double Categorical::tail_mass(double x, Tail tail) const {
  const auto below = static_cast<std::size_t>(x);
  return total(tail == Tail::lower ? weights.first(below) : weights.subspan(below)) /
         total(weights);
}

double Categorical::draw(Random& random) const {
  const double target = random.uniform() * total(weights);
  std::size_t passed = 0;
  double sum = 0;
  do {
    sum += weights[passed++];
  } while (sum < target && passed < weights.size());
  return static_cast<double>(passed);
}

Moments Categorical::moments() const {
  const double sum = total(weights);
  double mean = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    mean += (i + 1.0) * weights[i] / sum;
  }
  double variance = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    variance += square(i + 1.0 - mean) * weights[i] / sum;
  }
  return {mean, variance, std::ranges::max_element(weights) - weights.begin() + 1.0};
}

}  // namespace bayes
