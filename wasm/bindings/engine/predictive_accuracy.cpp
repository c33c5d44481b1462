#include "diagnostics/predictive_accuracy.hpp"

#include "bindings/expose.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(predictive_accuracy) {
  expose<predictive_accuracy>("predictiveAccuracy(chains, observations)");
  expose<compare_fits>("compareFits(pointwise)");
}

}  // namespace bayes::bindings
