#include "exact/square_root.hpp"

#include "math/error.hpp"

namespace bayes {

SquareRootFit fit_square_root(Sample data) {
  require(!data.empty(), "An estimate needs at least one observation.");
  const Gamma law = SquareRootLikelihood::posterior({0, 0}, data);
  const double estimate = law.shape / law.rate;
  return {law.rate, estimate, estimate / std::sqrt(law.shape), law};
}

SquareRootEstimates repeat_square_root_fit(const SquareRoot& truth, int size, int count,
                                           std::uint32_t seed) {
  const double n = require_between("The sample size", size, 1, 1000);
  require_between("The number of samples", count, 1, 1e5);
  SquareRootEstimates result{.exact = {n, n * truth.rate},
                             .approximate = {truth.rate, truth.rate / std::sqrt(n)}};
  Random random(seed);
  std::vector<double> sample(size);
  for (int i = 0; i < count; ++i) {
    std::ranges::generate(sample, [&] { return truth.draw(random); });
    result.estimates.push_back(fit_square_root(sample).estimate);
  }
  return result;
}

std::vector<double> draw_square_root_in_stages(const Gamma& belief, int count, std::uint32_t seed) {
  require_between("The number of draws", count, 1, 1e7);
  Random random(seed);
  std::vector<double> draws(count);
  std::ranges::generate(draws, [&] { return SquareRoot{belief.draw(random)}.draw(random); });
  return draws;
}

}  // namespace bayes
