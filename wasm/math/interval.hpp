#pragma once

namespace bayes {

/// The numbers from `lower` to `upper`, both included.
struct Interval {
  double lower;
  double upper;
};

}  // namespace bayes
