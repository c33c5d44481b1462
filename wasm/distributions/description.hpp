#pragma once

#include <string>

#include "distributions/distribution.hpp"

namespace bayes {

struct NamedParameter {
  std::string name;
  double value;
};

/// What a page prints about a law. Absent and infinite values mean what they do in `Moments`.
struct Description {
  std::optional<double> mean;
  std::optional<double> sd;
  std::optional<double> variance;
  double median;
  std::optional<double> mode;
  Support support;
  bool discrete;
  /// A gamma lists its scale as well as its rate, and a mixture lists its weights.
  std::vector<NamedParameter> parameters;
};

Description describe(const Distribution& law);

}  // namespace bayes
