#include "bindings/eigen.hpp"
#include "bindings/expose.hpp"
#include "samplers/hamiltonian_chains.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(hamiltonian) {
  expose<leapfrog_path>("leapfrogPath(target, position, momentum, stepSize, steps)");
  expose<trace_nuts>("traceNuts(target, state, stepSize, iterations)");
  expose<run_nuts>("runNuts(target, state, warmup, draws)");
}

}  // namespace bayes::bindings
