#include "math/random.hpp"

#include "bindings/expose.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(random) {
  expose<[](std::uint32_t seed, std::uint32_t stream) { return Random(seed, stream).state(); }>(
      "randomState(seed, stream)");
}

}  // namespace bayes::bindings
