#include "bindings/eigen.hpp"
#include "bindings/expose.hpp"
#include "diagnostics/density_estimates.hpp"
#include "diagnostics/pooled.hpp"
#include "diagnostics/ranks.hpp"
#include "diagnostics/summary.hpp"
#include "diagnostics/traces.hpp"
#include "diagnostics/warnings.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(diagnostics) {
  expose<summarise>("summarise(chains)");
  expose<convergence_warnings>("convergenceWarnings(summaries, names)");

  expose<trace_envelope>("traceEnvelope(values, first, bucket)");
  expose<autocorrelation>("autocorrelation(values, lags)");
  expose<running_mean>("runningMean(values)");
  expose<thin>("thin(values, interval)");
  expose<longest_stall>("longestStall(values)");

  expose<covariance>("covariance(chains)");
  expose<correlation>("correlation(chains)");
  expose<correlation_error>("correlationError(first, second)");
  expose<acceptance_rates>("acceptanceRates(accepted)");
  expose<in_box>("inBox(columns, sides)");

  expose<sample_quantiles>("sampleQuantiles(values, probabilities)");
  expose<histogram>("histogram(values, bins, range)");
  expose<kernel_density>("kernelDensity(values, range)");
  expose<rank_histograms>("rankHistograms(chains, bins)");
}

}  // namespace bayes::bindings
