#include "entry_points.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  bayes::fuzz::try_data(bayes::fuzz::as_text(bytes, size));
  return 0;
}
