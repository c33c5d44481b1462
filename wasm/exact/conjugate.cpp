#include "exact/conjugate.hpp"

#include "math/error.hpp"

namespace bayes {
namespace {

/// The parameters at which each family's formula, though not always a law, is constant in theta.
constexpr std::tuple flat_priors{Beta{1, 1}, Gamma{1, 0}, Normal{0, infinity}, InverseGamma{-1, 0},
                                 Pareto{-1, 0}};

// A value in the bulk of each law, and away from any pole.
double typical(const Beta& law) { return std::clamp(law.a / (law.a + law.b), 1e-300, 1 - 1e-15); }
double typical(const Gamma& law) { return law.shape / law.rate; }
double typical(const Normal& law) { return law.mean; }
double typical(const InverseGamma& law) { return law.scale / law.shape; }
double typical(const Pareto& law) { return law.minimum; }

template <class Model>
Update update_family(const Distribution& any_prior, const Model& model, Sample data) {
  using Prior = Model::Prior;
  const auto* prior = std::get_if<Prior>(&any_prior);
  if (prior == nullptr) {
    throw InputError("The " + std::string(Model::kind) + " likelihood needs a prior of kind " +
                     std::string(Prior::kind) + ", not " + std::string(kind_of(any_prior)) + ".");
  }
  if (data.empty()) {
    return {*prior, model.predictive(*prior), 0};
  }
  const Prior posterior = model.posterior(*prior, data);

  // Bayes' theorem solved for the evidence holds at every theta (Besag 1989).
  const double theta = typical(posterior);
  const auto observation = model.given(theta);
  double log_evidence = prior->log_density(theta) - posterior.log_density(theta);
  for (const double y : data) {
    log_evidence += observation.log_density(y);
  }
  require(is_valid(posterior) && std::isfinite(log_evidence),
          "These numbers are too large or too small to compute with. Try other units.");

  const Prior scaled = model.posterior(std::get<Prior>(flat_priors), data);
  return {posterior, model.predictive(posterior), log_evidence,
          is_valid(scaled) ? std::optional<Distribution>(scaled) : std::nullopt};
}

Update update_mixture(const Mixture& prior, const Likelihood& likelihood, Sample data) {
  Mixture posterior;
  Mixture predictive;
  std::optional<Distribution> scaled;
  std::vector<double> log_priors;
  for (std::size_t i = 0; i < prior.components.size(); ++i) {
    Update part = update(prior.components[i], likelihood, data);
    log_priors.push_back(std::log(prior.weights[i]));
    posterior.weights.push_back(log_priors.back() + part.log_evidence);
    posterior.components.push_back(std::move(part.posterior));
    predictive.components.push_back(std::move(part.predictive));
    scaled = std::move(part.likelihood);
  }
  const double log_evidence = normalise_logs(posterior.weights) - normalise_logs(log_priors);
  predictive.weights = posterior.weights;
  return {std::move(posterior), std::move(predictive), log_evidence, std::move(scaled)};
}

}  // namespace

Update update(const Distribution& prior, const Likelihood& likelihood, Sample data) {
  if (const auto* mixture = std::get_if<Mixture>(&prior)) {
    return update_mixture(*mixture, likelihood, data);
  }
  return std::visit([&](const auto& model) { return update_family(prior, model, data); },
                    likelihood);
}

Distribution sampling_law(const Likelihood& likelihood, double theta) {
  return std::visit(
      [theta](const auto& model) -> Distribution {
        const auto law = model.given(theta);
        law.validate();
        return law;
      },
      likelihood);
}

}  // namespace bayes
