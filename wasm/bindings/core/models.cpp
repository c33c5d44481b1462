#include "bindings/eigen.hpp"
#include "bindings/expose.hpp"
#include "models/contours.hpp"
#include "models/dose_response_posterior.hpp"
#include "models/poisson_gamma_posterior.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(models) {
  expose<theta_conditionals>("thetaConditionals(model, beta)");
  expose<beta_conditional>("betaConditional(model, thetas)");
  expose<hierarchy_posterior>("hierarchyPosterior(model)");
  expose<hierarchy_density>("hierarchyDensity(model, parameter, points)");
  expose<hierarchy_exceedance>("hierarchyExceedance(model, first, second)");

  expose<dose_response_curve>("doseResponseCurve(point, doses)");
  expose<dose_response_band>("doseResponseBand(chains, doses)");
  expose<dose_response_mode>("doseResponseMode(model)");
  expose<dose_response_posterior>("doseResponsePosterior(model)");
  expose<dose_response_grid>("doseResponseGrid(model, axes, window)");

  expose<target_log_density>("targetLogDensity(target, points)");
  expose<target_grid>("targetGrid(target, window)");
  expose<density_contours>("densityContours(grid, masses)");
  expose<normal_ellipse>("normalEllipse(centre, covariance, axes, mass)");
}

}  // namespace bayes::bindings
