#include "exact/bayes_rule.hpp"

#include "math/error.hpp"

namespace bayes {

BayesTable bayes_rule(std::span<const double> weights, std::span<const double> likelihoods) {
  require(weights.size() == likelihoods.size(), "Each alternative needs one likelihood.");
  double total = 0;
  for (const double weight : weights) {
    total += require_non_negative("A prior weight", weight);
  }
  require(total > 0, "At least one prior weight must be positive.");
  BayesTable table{.evidence = 0};
  for (std::size_t i = 0; i < weights.size(); ++i) {
    table.prior.push_back(weights[i] / total);
    table.joint.push_back(table.prior[i] * require_non_negative("A likelihood", likelihoods[i]));
    table.evidence += table.joint[i];
  }
  require(table.evidence > 0, "No alternative that the prior allows could give this result.");
  for (const double joint : table.joint) {
    table.posterior.push_back(joint / table.evidence);
  }
  return table;
}

}  // namespace bayes
