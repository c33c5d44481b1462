#include "exact/normal_model.hpp"

#include "distributions/proportions.hpp"
#include "exact/likelihood.hpp"
#include "math/error.hpp"

namespace bayes {

void NormalStatistics::validate() const {
  require_between("The number of observations", count, 1, 1e7);
  require_between("The average", average, -1e50, 1e50);
  require_between("The sum of squares", squares, 0, 1e100);
}

NormalStatistics normal_statistics(std::span<const double> data) {
  require_each(data, must_be::finite);
  const auto count = static_cast<double>(data.size());
  NormalStatistics result{count, total(data) / count, 0};
  for (const double y : data) {
    result.squares += square(y - result.average);
  }
  result.validate();
  return result;
}

Normal NormalModel::mean_given(double variance) const {
  return combine_normals(mean_prior, data.average,
                         std::sqrt(require_positive("The variance", variance) / data.count));
}

InverseGamma NormalModel::variance_given(double mean) const {
  const double squares =
      data.squares + data.count * square(require_finite("The mean", mean) - data.average);
  return {variance_prior.shape + data.count / 2, variance_prior.scale + squares / 2};
}

double NormalModel::log_density(double mean, double variance) const {
  if (variance <= 0) {
    return -infinity;
  }
  const auto [shape, scale] = variance_given(mean);
  return mean_prior.log_density(mean) - (shape + 1) * std::log(variance) - scale / variance;
}

}  // namespace bayes
