#include "exact/normal_mean.hpp"

#include "exact/likelihood.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

constexpr int most_experiments = 100'000;
constexpr int curve_steps = 240;

Normal prior_of(const IntervalRecipe& recipe) { return recipe.prior.value_or(Normal{0, infinity}); }

Normal posterior_of(const IntervalRecipe& recipe, double estimate) {
  return combine_normals(prior_of(recipe), estimate,
                         recipe.standard_error / std::sqrt(recipe.uses));
}

double half_length(const IntervalRecipe& recipe) {
  return posterior_of(recipe, 0).sd * normal_tail_inverse((1 - recipe.mass) / 2, Tail::upper);
}

// The interval's centre is linear in the truth and the noise, so its error is normal.
double coverage(const IntervalRecipe& recipe, const TrueMean& truth) {
  const Normal posterior = posterior_of(recipe, truth.mean);
  const double data_weight = recipe.uses * square(posterior.sd / recipe.standard_error);
  const Normal error{posterior.mean - truth.mean,
                     std::hypot(data_weight * recipe.standard_error, (1 - data_weight) * truth.sd)};
  const double reach = half_length(recipe);
  return cdf(error, reach) - cdf(error, -reach);
}

}  // namespace

NormalMeanUpdate update_normal_mean(const Normal& prior, double sample_mean, double sd,
                                    double count) {
  require_finite("The sample mean", sample_mean);
  require_positive("sd", sd);
  require_positive("The sample size", require_count("The sample size", count));
  const Normal likelihood{sample_mean, sd / std::sqrt(count)};
  const Normal posterior = combine_normals(prior, sample_mean, likelihood.sd);
  const Normal expected{prior.mean, std::hypot(prior.sd, likelihood.sd)};
  return {.posterior = posterior,
          .likelihood = likelihood,
          .data_weight = square(posterior.sd / likelihood.sd),
          .prior_weight = square(posterior.sd / prior.sd),
          .expected_mean = expected,
          .conflict = 2 * normal_tail(-std::abs(sample_mean - prior.mean) / expected.sd)};
}

void IntervalRecipe::validate() const {
  require_positive("The standard error", standard_error);
  require_between("The mass", mass, 1e-6, 1 - 1e-12);
  require_positive("The number of uses", uses);
}

void TrueMean::validate() const {
  require_finite("The true mean", mean);
  require_non_negative("The sd of the true mean", sd);
}

Repetitions repeat_experiment(const IntervalRecipe& recipe, const TrueMean& truth, int count,
                              std::uint32_t seed) {
  require_between("The number of experiments", count, 1, most_experiments);
  const double reach = half_length(recipe);
  Repetitions result{.hits = 0, .coverage = coverage(recipe, truth), .length = 2 * reach};
  Random random(seed);
  for (int i = 0; i < count; ++i) {
    const double theta = truth.mean + truth.sd * random.normal();
    const double centre =
        posterior_of(recipe, theta + recipe.standard_error * random.normal()).mean;
    const bool covers = std::abs(centre - theta) <= reach;
    result.experiments.push_back({theta, {centre - reach, centre + reach}, covers});
    result.hits += covers ? 1 : 0;
  }
  return result;
}

Curve coverage_curve(const IntervalRecipe& recipe, double from, double to) {
  require_finite("from", from);
  require_finite("to", to);
  Curve result;
  for (int i = 0; i <= curve_steps; ++i) {
    result.x.push_back(std::lerp(from, to, static_cast<double>(i) / curve_steps));
    result.y.push_back(coverage(recipe, {result.x.back(), 0}));
  }
  return result;
}

}  // namespace bayes
