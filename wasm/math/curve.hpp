#pragma once

#include <vector>

namespace bayes {

/// Points to be joined in order.
struct Curve {
  std::vector<double> x;
  std::vector<double> y;
};

}  // namespace bayes
