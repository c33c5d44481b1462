#include "exact/reparametrisation.hpp"

#include "math/error.hpp"

namespace bayes {
namespace {

constexpr int curve_steps = 600;

struct Map {
  double (*forward)(double);
  double (*inverse)(double);
  /// The derivative of the inverse.
  double (*stretch)(double);
  double highest;
};

const Map& map_of(Rescaling scale) {
  static constexpr std::array<Map, 4> maps{{
      {square, [](double u) { return std::sqrt(u); }, [](double u) { return 0.5 / std::sqrt(u); },
       infinity},
      {[](double x) { return std::log(x); }, [](double u) { return std::exp(u); },
       [](double u) { return std::exp(u); }, infinity},
      {logit, inverse_logit, [](double u) { return inverse_logit(u) * inverse_logit(-u); }, 1},
      {[](double x) { return std::asin(std::sqrt(x)); },
       [](double u) { return square(std::sin(u)); }, [](double u) { return std::sin(2 * u); }, 1},
  }};
  return maps.at(static_cast<std::size_t>(scale));
}

const Map& map_for(const Distribution& law, Rescaling scale) {
  const Map& map = map_of(scale);
  require(!is_discrete(law) && support(law).lower >= 0 && support(law).upper <= map.highest,
          map.highest == 1 ? "This scale needs a continuous unknown between 0 and 1."
                           : "This scale needs a continuous, positive unknown.");
  return map;
}

}  // namespace

double rescale(Rescaling scale, double x) {
  const Map& map = map_of(scale);
  return map.forward(require_between("x", x, 0, map.highest));
}

Curve rescaled_curve(const Distribution& law, Rescaling scale, double from, double to) {
  const Map& map = map_for(law, scale);
  const double first = std::max(require_finite("from", from), map.forward(0));
  const double last = std::min(require_finite("to", to), map.forward(map.highest));
  require(first < last, "The range of a curve must end above its start.");
  Curve result;
  for (int i = 0; i <= curve_steps; ++i) {
    // The ends are moved in a little, since either may be a pole.
    const double u =
        std::lerp(first, last, std::clamp<double>(i, 0.1, curve_steps - 0.1) / curve_steps);
    const double height = density(law, map.inverse(u)) * map.stretch(u);
    if (std::isfinite(height)) {
      result.x.push_back(u);
      result.y.push_back(height);
    }
  }
  return result;
}

Interval shortest_when_rescaled(const Distribution& law, Rescaling scale, double mass) {
  const Map& map = map_for(law, scale);
  const double outside = 1 - require_between("The mass", mass, 1e-6, 1 - 1e-12);
  const auto with_share_below = [&](double share) {
    return Interval{quantile(law, share * outside, Tail::lower),
                    quantile(law, (1 - share) * outside, Tail::upper)};
  };
  const auto shortness = [&](double share) {
    const auto [lower, upper] = with_share_below(share);
    return map.forward(lower) - map.forward(upper);
  };
  double best = maximise(shortness, 0, 1).at;
  for (const double end : {0.0, 1.0}) {
    best = shortness(end) > shortness(best) ? end : best;
  }
  return with_share_below(best);
}

}  // namespace bayes
