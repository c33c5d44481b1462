#include "distributions/description.hpp"

#include "distributions/proportions.hpp"
#include "distributions/shape.hpp"

namespace bayes {
namespace {

template <Family Law>
std::vector<NamedParameter> parameters_of(const Law& law) {
  std::vector<NamedParameter> result;
  for (const Constrained& parameter : law.parameters()) {
    result.push_back({std::string(parameter.name), parameter.value});
  }
  return result;
}

std::vector<NamedParameter> parameters_of(const Gamma& law) {
  return {{"shape", law.shape}, {"rate", law.rate}, {"scale", 1 / law.rate}};
}

std::vector<NamedParameter> parameters_of(const Mixture& law) {
  std::vector<NamedParameter> result;
  const double sum = total(law.weights);
  result.reserve(law.weights.size());
  for (const double weight : law.weights) {
    result.push_back({"weight " + std::to_string(result.size() + 1), weight / sum});
  }
  return result;
}

}  // namespace

Description describe(const Distribution& law) {
  const auto [mean, variance, mode] = moments(law);
  return {.mean = mean,
          .sd = variance ? std::optional(std::sqrt(*variance)) : std::nullopt,
          .variance = variance,
          .median = quantile(law, 0.5),
          .mode = mode,
          .support = support(law),
          .discrete = is_discrete(law),
          .parameters = std::visit([](const auto& held) { return parameters_of(held); }, law)};
}

}  // namespace bayes
