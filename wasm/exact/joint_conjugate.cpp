#include "exact/joint_conjugate.hpp"

#include "distributions/proportions.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

/// The parameters at which the formula is constant in both the mean and the variance.
constexpr NormalInverseGamma flat_prior{0, 0, -1.5, 0};

NormalInverseGamma posterior_of(const NormalInverseGamma& prior, Sample data) {
  if (data.empty()) {
    return prior;
  }
  const auto n = static_cast<double>(data.size());
  const double average = total(data) / n;
  const double count = prior.count + n;
  const double shift = average - prior.mean;
  const auto [shape, scale] = NormalVarianceLikelihood{average}.posterior(
      {prior.shape, prior.scale + prior.count * n / count * square(shift) / 2}, data);
  return {prior.mean + n / count * shift, count, shape, scale};
}

InverseGamma variance_of(const NormalInverseGamma& law) { return {law.shape, law.scale}; }

/// The law of a normal variable about `law.mean` that has this multiple of the unknown variance.
StudentT around_mean(const NormalInverseGamma& law, double multiple) {
  return {2 * law.shape, law.mean, std::sqrt(law.scale / law.shape * multiple)};
}

double log_normaliser(const NormalInverseGamma& law) {
  return std::lgamma(law.shape) - law.shape * std::log(law.scale) - std::log(law.count) / 2;
}

}  // namespace

void NormalInverseGamma::validate() const {
  require_finite("mean", mean);
  require_positive("count", count);
  variance_of(*this).validate();
}

NormalUpdate update_normal(const NormalInverseGamma& prior, Sample data) {
  require_each(data, must_be::finite);
  const NormalInverseGamma posterior = posterior_of(prior, data);
  require(is_valid(variance_of(posterior)),
          "These numbers are too large to compute with. Try other units.");
  NormalUpdate result{.posterior = posterior,
                      .mean = around_mean(posterior, 1 / posterior.count),
                      .variance = variance_of(posterior),
                      .predictive = around_mean(posterior, 1 + 1 / posterior.count),
                      .log_evidence = log_normaliser(posterior) - log_normaliser(prior) -
                                      data.size() * log_two_pi / 2};
  if (const NormalInverseGamma scaled = posterior_of(flat_prior, data);
      is_valid(variance_of(scaled))) {
    result.mean_likelihood = around_mean(scaled, 1 / scaled.count);
    result.variance_likelihood = variance_of(scaled);
  }
  return result;
}

NormalUpdate update_log_normal(const NormalInverseGamma& prior, Sample data) {
  require_each(data, must_be::positive);
  std::vector<double> logs(data.size());
  std::ranges::transform(data, logs.begin(), [](double y) { return std::log(y); });
  NormalUpdate result = update_normal(prior, logs);
  const auto [df, location, scale] = std::get<StudentT>(result.predictive);
  result.predictive = LogT{df, location, scale};
  result.log_evidence -= total(logs);
  return result;
}

DirichletUpdate update_dirichlet(Sample concentration, Sample counts) {
  require(concentration.size() >= 2, "A Dirichlet prior needs at least two categories.");
  require(counts.size() == concentration.size(),
          "There are " + std::to_string(concentration.size()) + " concentrations but " +
              std::to_string(counts.size()) + " counts; each category needs one of each.");
  DirichletUpdate result{};
  const double observed = total(counts);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const std::string number = std::to_string(i + 1);
    const double a = require_positive("Concentration " + number, concentration[i]);
    const double n = require_count("Count " + number, counts[i]);
    result.concentration.push_back(a + n);
    result.likelihoods.push_back({n + 1, observed - n + 1});
    result.log_evidence -= n == 0 ? 0 : std::log(n) + log_beta(a, n);
  }
  if (observed > 0) {
    result.log_evidence += std::log(observed) + log_beta(total(concentration), observed);
  }

  // Adding the others up from both sides keeps a tiny remainder that subtraction would lose.
  const double sum = require_finite("The total count", total(result.concentration));
  double before = 0;
  for (const double a : result.concentration) {
    result.shares.push_back({a, before});
    result.predictive.push_back(a / sum);
    before += a;
  }
  double after = 0;
  for (std::size_t i = result.shares.size(); i-- > 0;) {
    result.shares[i].b += after;
    after += result.shares[i].a;
  }
  return result;
}

}  // namespace bayes
