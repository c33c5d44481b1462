#include "bindings/expose.hpp"
#include "distributions/curve.hpp"
#include "distributions/description.hpp"
#include "exact/conjugate.hpp"
#include "exact/credible_set.hpp"
#include "exact/elicitation.hpp"
#include "exact/joint_conjugate.hpp"
#include "exact/normal_mean.hpp"
#include "exact/reparametrisation.hpp"
#include "math/error.hpp"

namespace bayes::bindings {
namespace {

/// A point may be infinite.
double point(std::string_view name, double x) {
  return std::isnan(x) ? require_finite(name, x) : x;
}

template <double (*Function)(const Distribution&, double)>
void expose_at_point(std::string_view signature) {
  expose<[](const Distribution& law, double x) { return Function(law, point("x", x)); }>(signature);
}

}  // namespace

EMSCRIPTEN_BINDINGS(distributions) {
  expose_union<Distribution>("Distribution");
  expose<[](double shape, double scale) {
    return Gamma::with_scale(require_positive("shape", shape), require_positive("scale", scale));
  }>("gammaWithScale(shape, scale)");
  expose<describe>("describe(law)");
  expose_at_point<density>("density(law, x)");
  expose_at_point<log_density>("logDensity(law, x)");
  expose_at_point<cdf>("cdf(law, x)");
  expose_at_point<upper_tail>("upperTail(law, x)");
  expose<[](const Distribution& law, double lower, double upper) {
    return probability_between(law, point("lower", lower), point("upper", upper));
  }>("probabilityBetween(law, lower, upper)");
  expose<[](const Distribution& law, double p) {
    return quantile(law, require_between("p", p, 0, 1));
  }>("quantile(law, p)");
  expose<[](const Distribution& law, int count, std::uint32_t seed,
            std::optional<std::uint32_t> stream) {
    Random random(seed, stream.value_or(0));
    return draw(law, count, random);
  }>("draw(law, count, seed, stream)");

  expose<curve>("curve(law, from, to)");
  expose<plot_range>("plotRange(laws)");
  expose<plot_height>("plotHeight(laws, from, to)");
}

EMSCRIPTEN_BINDINGS(credible_sets) {
  expose<equal_tailed>("equalTailed(law, mass)");
  expose<highest_density>("highestDensity(law, mass)");
  expose<set_above_height>("setAboveHeight(law, height)");
  expose<interval_above>("intervalAbove(law, mass, below)");
}

EMSCRIPTEN_BINDINGS(conjugate) {
  expose_union<Likelihood>("Likelihood");
  expose<update>("update(prior, likelihood, data)");
  expose<update_normal>("updateNormal(prior, data)");
  expose<update_log_normal>("updateLogNormal(prior, data)");
  expose<update_dirichlet>("updateDirichlet(concentration, counts)");
  expose<update_normal_mean>("updateNormalMean(prior, sampleMean, sd, count)");
  expose<repeat_experiment>("repeatExperiment(recipe, truth, count, seed)");
  expose<coverage_curve>("coverageCurve(recipe, from, to)");
}

EMSCRIPTEN_BINDINGS(priors) {
  expose<match_quantiles>("matchQuantiles(family, lower, upper)");
  expose<rescale>("rescale(scale, x)");
  expose<rescaled_curve>("rescaledCurve(law, scale, from, to)");
  expose<shortest_when_rescaled>("shortestWhenRescaled(law, scale, mass)");
}

}  // namespace bayes::bindings
