#include "bindings/expose.hpp"
#include "exact/amounts.hpp"
#include "exact/decision.hpp"
#include "exact/hurdle.hpp"
#include "exact/square_root.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(decisions) {
  expose<decide>("decide(probabilities, losses)");

  expose<fit_square_root>("fitSquareRoot(data)");
  expose<repeat_square_root_fit>("repeatSquareRootFit(truth, size, count, seed)");
  expose<draw_square_root_in_stages>("drawSquareRootInStages(belief, count, seed)");

  expose<update_hurdle>("updateHurdle(prior, data)");
  expose<hurdle_exceedance>("hurdleExceedance(belief, threshold)");
  expose<draw_hurdle_total>("drawHurdleTotal(parts, count, seed, stream)");
  expose<expected_total>("expectedTotal(parts, count, seed, stream)");
  expose<row_totals>("rowTotals(columns)");
  expose<share_by_magnitude>("shareByMagnitude(values, centres, width)");
  expose<proportion_above>("proportionAbove(first, second)");
}

}  // namespace bayes::bindings
