#include "bindings/expose.hpp"
#include "exact/bayes_rule.hpp"
#include "exact/comparison.hpp"
#include "exact/forward_simulation.hpp"
#include "exact/point_estimate.hpp"
#include "exact/predictive_check.hpp"
#include "exact/shrinkage.hpp"
#include "exact/wedge.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(foundations) {
  expose<wedge_density>("wedgeDensity(power, x, y)");
  expose<wedge_slice>("wedgeSlice(power, holdX, at, limit)");
  expose<wedge_surface>("wedgeSurface(power)");

  expose<gamma_like>("gammaLike(rates)");
  expose<shrink_rate>("shrinkRate(prior, rawRate, exposure)");

  expose<bayes_rule>("bayesRule(weights, likelihoods)");
  expose<observe_sum>("observeSum(firstSd, secondSd, noiseSd, sum, seed)");
  expose<round_trips>("roundTrips(prior, observations, averaged, seed)");

  expose<compare_betas>("compareBetas(first, second, draws, seed)");
  expose<try_sorting>("trySorting(first, second, draws, runs, seed)");
  expose<normal_difference>("normalDifference(first, second)");

  expose<squared_loss>("squaredLoss(rate, guess)");
  expose<linear_loss>("linearLoss(rate, shortfall, guess)");
  expose<miss_loss>("missLoss(rate, tolerance, guess)");
  expose<stock_loss>("stockLoss(rate, shortfall, guess)");
  expose<check_counts>("checkCounts(prior, counts, statistic, replicates, seed)");
}

}  // namespace bayes::bindings
