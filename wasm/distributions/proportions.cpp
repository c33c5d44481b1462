#include "distributions/proportions.hpp"

#include <numeric>

#include "distributions/counts.hpp"

namespace bayes {

double total(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

std::array<Constrained, 2> weight_constraints(std::span<const double> weights) {
  return {must_be::non_negative("Each weight",
                                weights.empty() ? 0 : *std::ranges::min_element(weights)),
          must_be::positive("The sum of the weights", total(weights))};
}

double Dirichlet::log_density(std::span<const double> x) const {
  // Shares that were typed to a few decimals still add up to 1.
  if (!(std::abs(total(x) - 1) < 1e-6)) {
    return -infinity;
  }
  double sum = std::lgamma(total(concentration));
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double a = concentration[i];
    if (x[i] < 0 || (x[i] == 0 ? a > 1 : a == 0)) {
      return -infinity;
    }
    sum += a == 0 ? 0 : xlogy(a - 1, x[i]) - std::lgamma(a);
  }
  return sum;
}

void Dirichlet::add_gradient(std::span<const double> x, std::span<double> by_x,
                             std::span<double> by_concentration) const {
  for (std::size_t i = 0; i < by_x.size(); ++i) {
    by_x[i] += concentration[i] == 0 ? 0 : xdivy(concentration[i] - 1, x[i]);
  }
  const double shared = by_concentration.empty() ? 0 : digamma(total(concentration));
  for (std::size_t i = 0; i < by_concentration.size(); ++i) {
    by_concentration[i] +=
        concentration[i] == 0 ? 0 : shared - digamma(concentration[i]) + std::log(x[i]);
  }
}

void Dirichlet::draw(Random& random, std::span<double> x) const {
  if (*std::ranges::max_element(concentration) < 1) {
    // Every gamma draw might underflow.
    std::ranges::transform(concentration, x.begin(), [&random](double a) {
      return a == 0 ? -infinity : random.log_gamma(a);
    });
    normalise_logs(x);
    return;
  }
  std::ranges::transform(concentration, x.begin(),
                         [&random](double a) { return a == 0 ? 0 : random.gamma(a); });
  const double sum = total(x);
  for (double& share : x) {
    share /= sum;
  }
}

double Multinomial::log_density(std::span<const double> x) const {
  if (total(x) != trials) {
    return -infinity;
  }
  const double all = total(weights);
  double sum = log_factorial(trials);
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (!half_line.contains_whole(x[i])) {
      return -infinity;
    }
    sum += xlogy(x[i], weights[i] / all) - log_factorial(x[i]);
  }
  return sum;
}

void Multinomial::add_gradient(std::span<const double> x, std::span<double> by_weight) const {
  const double shared = trials / total(weights);
  for (std::size_t i = 0; i < by_weight.size(); ++i) {
    by_weight[i] += xdivy(x[i], weights[i]) - shared;
  }
}

void Multinomial::draw(Random& random, std::span<double> x) const {
  // Running sums, unlike running differences, give the last possible category a share of exactly 1.
  std::partial_sum(weights.begin(), weights.end(), x.begin());
  double left = trials;
  for (std::size_t i = x.size(); i-- > 0;) {
    x[i] = Binomial{left, xdivy(weights[i], x[i])}.draw(random);
    left -= x[i];
  }
}

}  // namespace bayes
