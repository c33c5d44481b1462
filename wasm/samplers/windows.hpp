#pragma once

#include <vector>

namespace bayes {

/// The schedule of a warm-up. Each window learns from its own draws alone, so the way in from a
/// poor start is forgotten, and each is half as long again as the one before. The last 15% of the
/// iterations belong to no window: they fit the step size to the final shape.
class Windows {
 public:
  Windows(int iterations, int first_length);

  /// Of the window now open, or 0 after the last.
  int length() const { return lengths_.empty() ? 0 : lengths_.back(); }
  bool is_last() const { return lengths_.size() == 1; }

  /// Counts an iteration, and says whether it closed a window.
  bool advance();

 private:
  std::vector<int> lengths_;
  int used_ = 0;
};

}  // namespace bayes
