#include "exact/elicitation.hpp"

#include "math/error.hpp"

namespace bayes {
namespace {

/// The shape, from about 0.0001 to 10^8, at which `miss` is zero.
double solve_for_shape(const RealFunction& miss) {
  return std::exp(
      find_root([&miss](double log_shape) { return miss(std::exp(log_shape)); }, -9, 19));
}

Normal match_normal(const Belief& lower, const Belief& upper) {
  const double z = normal_tail_inverse(lower.probability);
  const double sd = (upper.value - lower.value) / (normal_tail_inverse(upper.probability) - z);
  return {lower.value - z * sd, sd};
}

LogNormal match_log_normal(const Belief& lower, const Belief& upper) {
  const auto [mean, sd] = match_normal({std::log(lower.value), lower.probability},
                                       {std::log(upper.value), upper.probability});
  return {mean, sd};
}

// For each shape one rate meets the upper belief; the shape is then chosen to meet the lower.
Gamma match_gamma(const Belief& lower, const Belief& upper) {
  const auto with_shape = [&upper](double shape) {
    return Gamma{shape, gamma_tail_inverse(shape, upper.probability, Tail::lower) / upper.value};
  };
  return with_shape(solve_for_shape([&](double shape) {
    const Gamma law = with_shape(shape);
    return law.rate > 0 ? cdf(law, lower.value) - lower.probability : 1;
  }));
}

// Searches over a with b following, so it suits a law whose b is the smaller.
Beta match_high_beta(const Belief& lower, const Belief& upper) {
  const auto with_a = [&upper](double a) {
    return Beta{a, solve_for_shape(
                       [&](double b) { return cdf(Beta{a, b}, upper.value) - upper.probability; })};
  };
  return with_a(
      solve_for_shape([&](double a) { return cdf(with_a(a), lower.value) - lower.probability; }));
}

Beta match_beta(const Belief& lower, const Belief& upper) {
  if (lower.value + upper.value >= 1) {
    return match_high_beta(lower, upper);
  }
  const auto [b, a] = match_high_beta({1 - upper.value, 1 - upper.probability},
                                      {1 - lower.value, 1 - lower.probability});
  return {a, b};
}

Distribution match(PriorFamily family, const Belief& lower, const Belief& upper) {
  if (family == PriorFamily::normal) {
    return match_normal(lower, upper);
  }
  require_positive("The lower value", lower.value);
  if (family == PriorFamily::log_normal) {
    return match_log_normal(lower, upper);
  }
  if (family == PriorFamily::gamma) {
    return match_gamma(lower, upper);
  }
  if (upper.value >= 1) {
    reject("For a beta prior the upper value", "below 1", upper.value);
  }
  return match_beta(lower, upper);
}

}  // namespace

void Belief::validate() const {
  require_finite("A quantile", value);
  require_between("The probability of a quantile", probability, 1e-6, 1 - 1e-6);
}

Distribution match_quantiles(PriorFamily family, const Belief& lower, const Belief& upper) {
  require(lower.value < upper.value, "The upper value must be above the lower value.");
  require(lower.probability < upper.probability,
          "The upper value must have more probability below it than the lower value.");
  Distribution law = match(family, lower, upper);
  for (const Belief& belief : {lower, upper}) {
    require(std::abs(cdf(law, belief.value) - belief.probability) < 1e-7,
            "These two values are too close together, or too far apart, for this family.");
  }
  return law;
}

}  // namespace bayes
