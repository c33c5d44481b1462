#include "exact/amounts.hpp"

#include <algorithm>
#include <cmath>

#include "diagnostics/pooled.hpp"
#include "math/error.hpp"

namespace bayes {

std::vector<double> row_totals(const std::vector<std::vector<double>>& columns) {
  std::vector<double> totals(columns.empty() ? 0 : columns.front().size());
  for (const std::vector<double>& column : columns) {
    require(column.size() == totals.size(), "The columns differ in length.");
    std::ranges::transform(totals, column, totals.begin(), std::plus{});
  }
  return totals;
}

MagnitudeShares share_by_magnitude(std::vector<double> values, std::span<const double> centres,
                                   double width) {
  require_positive("The width", width);
  require(!values.empty(), "There are no amounts to count.");
  require(std::ranges::all_of(values, [](double value) { return value >= 0; }),
          "Amounts must be zero or more.");
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  const auto below = [&](double power) {
    return std::ranges::lower_bound(values, std::pow(10, power));
  };
  MagnitudeShares result{.zero = std::ranges::count(values, 0.0) / count};
  for (const double centre : centres) {
    result.shares.push_back((below(centre + width / 2) - below(centre - width / 2)) / count);
  }
  return result;
}

Proportion proportion_above(std::span<const double> first, std::vector<double> second) {
  if (second.size() == 1) {
    const double threshold = second.front();
    second.assign(first.size(), threshold);
  }
  const double share = share_above(first, second);
  return {share, std::sqrt(share * (1 - share) / first.size())};
}

}  // namespace bayes
