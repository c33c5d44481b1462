#include "exact/likelihood.hpp"

#include "distributions/proportions.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

constexpr double most_trials = 1e9;

double total_of(Sample data, double (*f)(double)) {
  double sum = 0;
  for (const double y : data) {
    sum += f(y);
  }
  return sum;
}

Normal after_mean(const Normal& prior, double sum, double count, double sd) {
  return count == 0 ? prior : combine_normals(prior, sum / count, sd / std::sqrt(count));
}

}  // namespace

void require_each(Sample data, const std::function<Constrained(std::string_view, double)>& rule) {
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (!rule("", data[i]).met) {
      enforce(std::array{rule("Observation " + std::to_string(i + 1), data[i])});
    }
  }
}

Normal combine_normals(const Normal& prior, double estimate, double standard_error) {
  const double sd = 1 / std::hypot(1 / prior.sd, 1 / standard_error);
  return {square(sd / prior.sd) * prior.mean + square(sd / standard_error) * estimate, sd};
}

Beta BernoulliLikelihood::posterior(const Beta& prior, Sample data) {
  return BinomialLikelihood{1}.posterior(prior, data);
}

Distribution BernoulliLikelihood::predictive(const Beta& law) {
  return Bernoulli{law.a / (law.a + law.b)};
}

void BinomialLikelihood::validate() const {
  require_between("trials", require_count("trials", trials), 1, most_trials);
}

Beta BinomialLikelihood::posterior(const Beta& prior, Sample data) const {
  const std::string range = trials == 1 ? "0 or 1" : "a whole number from 0 to " + to_text(trials);
  require_each(data, [&](std::string_view name, double y) {
    return Constrained{name, y, Support{0, trials}.contains_whole(y), range};
  });
  const double successes = total(data);
  return {prior.a + successes, prior.b + (data.size() * trials - successes)};
}

Distribution BinomialLikelihood::predictive(const Beta& law) const {
  return BetaBinomial{trials, law.a, law.b};
}

Beta GeometricLikelihood::posterior(const Beta& prior, Sample data) {
  return NegativeBinomialLikelihood{1}.posterior(prior, data);
}

Distribution GeometricLikelihood::predictive(const Beta& law) {
  return NegativeBinomialLikelihood{1}.predictive(law);
}

void NegativeBinomialLikelihood::validate() const {
  require_between("size", require_positive("size", size), 0, most_trials);
}

Beta NegativeBinomialLikelihood::posterior(const Beta& prior, Sample data) const {
  require_each(data, must_be::count);
  return {prior.a + data.size() * size, prior.b + total(data)};
}

Distribution NegativeBinomialLikelihood::predictive(const Beta& law) const {
  return BetaNegativeBinomial{size, law.a, law.b};
}

void PoissonLikelihood::validate() const { require_positive("exposure", exposure.value_or(1)); }

Gamma PoissonLikelihood::posterior(const Gamma& prior, Sample data) const {
  require_each(data, must_be::count);
  return {prior.shape + total(data), prior.rate + data.size() * exposure.value_or(1)};
}

Distribution PoissonLikelihood::predictive(const Gamma& law) const {
  const double mean_per_shape = exposure.value_or(1) / law.rate;
  // Here the negative binomial's p is too close to 1 to keep its digits, and Poisson is nearer.
  if (mean_per_shape < 1e-9) {
    return Poisson{law.shape * mean_per_shape};
  }
  return NegativeBinomial{law.shape, 1 / (1 + mean_per_shape)};
}

Gamma ExponentialLikelihood::posterior(const Gamma& prior, Sample data) {
  require_each(data, must_be::non_negative);
  return {prior.shape + data.size(), prior.rate + total(data)};
}

Distribution ExponentialLikelihood::predictive(const Gamma& law) {
  return Lomax{law.shape, law.rate};
}

Gamma GammaLikelihood::posterior(const Gamma& prior, Sample data) const {
  require_each(data, must_be::positive);
  return {prior.shape + data.size() * shape, prior.rate + total(data)};
}

Distribution GammaLikelihood::predictive(const Gamma& law) const {
  return BetaPrime{shape, law.shape, law.rate};
}

Gamma SquareRootLikelihood::posterior(const Gamma& prior, Sample data) {
  require_each(data, must_be::positive);
  return {prior.shape + data.size(),
          prior.rate + total_of(data, [](double y) { return std::sqrt(y); })};
}

Distribution SquareRootLikelihood::predictive(const Gamma& law) {
  return SquareRootMarginal{law.shape, law.rate};
}

Normal NormalLikelihood::posterior(const Normal& prior, Sample data) const {
  require_each(data, must_be::finite);
  return after_mean(prior, total(data), data.size(), sd);
}

Distribution NormalLikelihood::predictive(const Normal& law) const {
  return Normal{law.mean, std::hypot(law.sd, sd)};
}

InverseGamma NormalVarianceLikelihood::posterior(const InverseGamma& prior, Sample data) const {
  require_each(data, must_be::finite);
  double squares = 0;
  for (const double y : data) {
    squares += square(y - mean);
  }
  return {prior.shape + data.size() / 2.0, prior.scale + squares / 2};
}

Distribution NormalVarianceLikelihood::predictive(const InverseGamma& law) const {
  return StudentT{2 * law.shape, mean, std::sqrt(law.scale / law.shape)};
}

Normal LogNormalLikelihood::posterior(const Normal& prior, Sample data) const {
  require_each(data, must_be::positive);
  return after_mean(prior, total_of(data, [](double y) { return std::log(y); }), data.size(),
                    sd_log);
}

Distribution LogNormalLikelihood::predictive(const Normal& law) const {
  return LogNormal{law.mean, std::hypot(law.sd, sd_log)};
}

Pareto UniformLikelihood::posterior(const Pareto& prior, Sample data) {
  require_each(data, must_be::non_negative);
  return {prior.shape + data.size(),
          data.empty() ? prior.minimum : std::max(prior.minimum, std::ranges::max(data))};
}

// Flat up to the least possible theta, and a Pareto tail from there. The two must not share a
// point, or the density would be doubled at it.
Distribution UniformLikelihood::predictive(const Pareto& law) {
  return Mixture{{law.shape / (law.shape + 1), 1 / (law.shape + 1)},
                 {Uniform{0, std::nextafter(law.minimum, 0.0)}, law}};
}

}  // namespace bayes
