#include "bindings/eigen.hpp"
#include "bindings/expose.hpp"
#include "models/contours.hpp"
#include "samplers/plane_gibbs.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(gibbs) {
  expose<normal_statistics>("normalStatistics(data)");
  expose<[](const NormalModel& model, double variance) { return model.mean_given(variance); }>(
      "meanConditional(model, variance)");
  expose<[](const NormalModel& model, double mean) { return model.variance_given(mean); }>(
      "varianceConditional(model, mean)");
  expose<[](const NormalModel& model, const GridWindow& window) {
    return tabulate_density(window, [&](double x, double y) { return model.log_density(x, y); });
  }>("normalModelGrid(model, window)");
  expose<normal_model_posterior>("normalModelPosterior(model)");
  expose<correlated_thinning>("correlatedThinning(target, interval)");
}

}  // namespace bayes::bindings
