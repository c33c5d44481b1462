#include "exact/model_comparison.hpp"

#include "math/error.hpp"
#include "math/log_space.hpp"

namespace bayes {

ModelWeights weigh_models(std::span<const double> log_evidences, std::span<const double> priors) {
  require(log_evidences.size() == priors.size(), "Each model needs one prior probability.");
  ModelWeights result{};
  double total = 0;
  for (std::size_t j = 0; j < priors.size(); ++j) {
    total += require_non_negative("A prior probability", priors[j]);
    require_finite("A log evidence", log_evidences[j]);
    result.probabilities.push_back(std::log(priors[j]) + log_evidences[j]);
    result.bayes_factors.push_back(std::exp(log_evidences[j] - log_evidences.front()));
  }
  require(total > 0, "At least one model needs a prior probability above 0.");
  result.log_evidence = normalise_logs(result.probabilities) - std::log(total);
  return result;
}

}  // namespace bayes
