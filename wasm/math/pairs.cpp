#include "math/pairs.hpp"

namespace bayes::simd {

const std::array<std::uint64_t, 256> exp_table = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::uint64_t i = 0; i < table.size(); ++i) {
    table[i] = std::bit_cast<std::uint64_t>(std::exp2(static_cast<double>(i) / 256)) - (i << 44U);
  }
  return table;
}();

}  // namespace bayes::simd
