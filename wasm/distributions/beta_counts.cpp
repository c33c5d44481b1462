#include "distributions/beta_counts.hpp"

#include "distributions/beta.hpp"
#include "distributions/counts.hpp"

namespace bayes {
namespace {

/// Up to this many terms, adding them is quicker than quadrature.
constexpr double few_terms = 300;

template <class Law>
double sum_of_masses(const Law& law, double first, double last) {
  double sum = 0;
  for (int i = 0; first + i <= last; ++i) {
    sum += std::exp(law.log_density(first + i));
  }
  return std::min(sum, 1.0);
}

/// The tail at x, given that X <= x exactly when a draw of `lesser` is below one of `greater`.
template <class Law>
double compound_tail(const Law& law, double x, Tail tail, const Beta& lesser, const Beta& greater) {
  if (x < few_terms) {
    const double below = sum_of_masses(law, 0, x);
    if (tail == Tail::lower) {
      return below;
    }
    if (below < 0.999) {
      return 1 - below;
    }
  }
  return tail == Tail::lower ? probability_below(lesser, greater)
                             : probability_below(greater, lesser);
}

/// log B(a + successes, b + failures) / B(a, b): the chance of one sequence of trials.
double log_sequence(double a, double b, double successes, double failures) {
  return log_beta(a + successes, b + failures) - log_beta(a, b);
}

std::array<double, 2> sequence_gradient(double a, double b, double successes, double failures) {
  const double both = digamma(a + b) - digamma(a + b + successes + failures);
  return {digamma(a + successes) - digamma(a) + both, digamma(b + failures) - digamma(b) + both};
}

}  // namespace

double BetaBinomial::log_density(double x) const {
  return support().contains_whole(x) ? log_choose(trials, x) + log_sequence(a, b, x, trials - x)
                                     : -infinity;
}

Gradient<3> BetaBinomial::gradient(double x) const {
  const auto [by_a, by_b] = sequence_gradient(a, b, x, trials - x);
  return {0, {0, by_a, by_b}};
}

// At most x of n uniform draws fall below p when the next in order, a beta variable, is above it.
double BetaBinomial::tail_mass(double x, Tail tail) const {
  if (tail == Tail::upper && trials - x < few_terms) {
    return sum_of_masses(*this, x + 1, trials);
  }
  return compound_tail(*this, x, tail, {a, b}, {x + 1, trials - x});
}

double BetaBinomial::draw(Random& random) const {
  return Binomial{trials, Beta{a, b}.draw(random)}.draw(random);
}

Moments BetaBinomial::moments() const {
  const double sum = a + b;
  const std::optional<double> peak = Beta{a, b}.moments().mode;
  return {trials * a / sum, trials * (a / sum) * (b / sum) * (sum + trials) / (sum + 1),
          peak ? Binomial{trials, *peak}.moments().mode : std::nullopt};
}

double BetaNegativeBinomial::log_density(double x) const {
  if (!support().contains_whole(x)) {
    return -infinity;
  }
  return log_sequence(a, b, size, x) - log_beta(size, x + 1) - std::log(size + x);
}

Gradient<3> BetaNegativeBinomial::gradient(double x) const {
  const auto [by_a, by_b] = sequence_gradient(a, b, size, x);
  return {0,
          {digamma(size + x) - digamma(size) + digamma(a + size) - digamma(a + b + size + x), by_a,
           by_b}};
}

double BetaNegativeBinomial::tail_mass(double x, Tail tail) const {
  return compound_tail(*this, x, tail, {size, x + 1}, {a, b});
}

double BetaNegativeBinomial::draw(Random& random) const {
  const double odds_against = BetaPrime{b, a, 1}.draw(random);
  return Poisson{std::exp(random.log_gamma(size) + std::log(odds_against))}.draw(random);
}

Moments BetaNegativeBinomial::moments() const {
  const double mean = a > 1 ? size * b / (a - 1) : infinity;
  return {mean, a > 2 ? mean * (size + a - 1) * (a + b - 1) / ((a - 1) * (a - 2)) : infinity,
          std::floor(std::max(size - 1, 0.0) * std::max(b - 1, 0.0) / (a + 1))};
}

}  // namespace bayes
