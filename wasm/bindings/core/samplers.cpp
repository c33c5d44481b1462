#include "bindings/eigen.hpp"
#include "bindings/expose.hpp"
#include "samplers/sampler.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(samplers) {
  expose<advance_chain>("advanceChain(sampler, state, iterations)");
  expose<trace_proposals>("traceProposals(sampler, state, iterations)");
}

}  // namespace bayes::bindings
