#include "bindings/eigen.hpp"
#include "bindings/expose.hpp"
#include "distributions/multivariate.hpp"
#include "samplers/sampler.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(samplers) {
  expose<advance_chain>("advanceChain(sampler, state, iterations)");
  expose<acceptance_probability>("acceptanceProbability(flowOut, flowBack)");
  expose<trace_proposals>("traceProposals(sampler, state, iterations)");
  expose<independence_log_weights>("independenceLogWeights(sampler, points)");
  expose<[](const Eigen::MatrixXd& covariance) {
    return PositiveDefinite::checked("The covariance", covariance).factor();
  }>("choleskyFactor(covariance)");
}

}  // namespace bayes::bindings
