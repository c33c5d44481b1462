#include "models/poisson_gamma.hpp"

#include <string>

#include "math/error.hpp"

namespace bayes {

void PoissonGamma::validate() const {
  require(!counts.empty(), "There must be at least one count.");
  require(counts.size() == exposures.size(), "There must be one exposure for each count.");
  for (int i = 0; i < units(); ++i) {
    const std::string row = " in row " + std::to_string(i + 1);
    require_between("The count" + row, require_count("The count" + row, counts[i]), 0, 1e9);
    require_between("The exposure" + row, require_positive("The exposure" + row, exposures[i]),
                    1e-12, 1e12);
  }
  require_between("The shape α", shape, 1e-3, 1e6);
  require_between("The hyperprior's shape", hyper_shape, 1e-6, 1e6);
  require_between("The hyperprior's scale", hyper_scale, 1e-12, 1e12);
}

std::vector<Gamma> theta_conditionals(const PoissonGamma& model, double beta) {
  require_positive("β", beta);
  std::vector<Gamma> conditionals(model.units());
  for (int i = 0; i < model.units(); ++i) {
    conditionals[i] = model.theta_given(i, 1 / beta);
  }
  return conditionals;
}

InverseGamma beta_conditional(const PoissonGamma& model, const std::vector<double>& thetas) {
  require(thetas.size() == model.counts.size(), "There must be one rate for each count.");
  double total = 0;
  for (const double theta : thetas) {
    total += require_non_negative("A rate", theta);
  }
  return model.beta_given(total);
}

}  // namespace bayes
