#include "exact/joint_conjugate.hpp"

#include "distributions/proportions.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

double log_normaliser(const NormalInverseGamma& law) {
  return std::lgamma(law.shape) - law.shape * std::log(law.scale) - std::log(law.count) / 2;
}

}  // namespace

void NormalInverseGamma::validate() const {
  require_finite("mean", mean);
  require_positive("count", count);
  InverseGamma{shape, scale}.validate();
}

NormalUpdate update_normal(const NormalInverseGamma& prior, Sample data) {
  const auto n = static_cast<double>(data.size());
  require_each(data, must_be::finite);
  const double average = data.empty() ? prior.mean : total(data) / n;
  const double count = prior.count + n;
  const double shift = average - prior.mean;
  const double mean = prior.mean + n / count * shift;
  const InverseGamma variance = NormalVarianceLikelihood{average}.posterior(
      {prior.shape, prior.scale + prior.count * n / count * square(shift) / 2}, data);
  require(is_valid(variance), "These numbers are too large to compute with. Try other units.");

  const NormalInverseGamma posterior{mean, count, variance.shape, variance.scale};
  const auto t_with = [&](double share_of_variance) {
    return StudentT{2 * variance.shape, mean,
                    std::sqrt(variance.scale / variance.shape * share_of_variance)};
  };
  return {posterior, t_with(1 / count), variance, t_with(1 + 1 / count),
          log_normaliser(posterior) - log_normaliser(prior) - n * log_two_pi / 2};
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
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const std::string number = std::to_string(i + 1);
    const double a = require_positive("Concentration " + number, concentration[i]);
    const double n = require_count("Count " + number, counts[i]);
    result.concentration.push_back(a + n);
    result.log_evidence -= n == 0 ? 0 : std::log(n) + log_beta(a, n);
  }
  if (const double n = total(counts); n > 0) {
    result.log_evidence += std::log(n) + log_beta(total(concentration), n);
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
