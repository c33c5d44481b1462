#include "samplers/windows.hpp"

#include <algorithm>

namespace bayes {

Windows::Windows(int iterations, int first_length) {
  int left = static_cast<int>(0.85 * iterations);
  for (int length = first_length; length <= left; length += length / 2) {
    const bool next_fits = left - length >= length + length / 2;
    lengths_.push_back(next_fits ? length : left);
    left -= lengths_.back();
  }
  std::ranges::reverse(lengths_);
}

bool Windows::advance() {
  if (lengths_.empty() || ++used_ < lengths_.back()) {
    return false;
  }
  lengths_.pop_back();
  used_ = 0;
  return true;
}

}  // namespace bayes
