#include "exact/credible_set.hpp"

#include "distributions/shape.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

using Pieces = std::vector<Interval>;

/// Masses that differ by less than this are equal, up to rounding.
constexpr double slack = 1e-12;

void require_mass(double mass) {
  if (std::isnan(mass) || mass <= 0 || mass >= 1) {
    reject("The mass of a credible set", "above 0 and below 1", mass);
  }
}

/// The distance between neighbouring values.
double spacing(const Distribution& law) { return is_discrete(law) ? 1 : 0; }

double mass_of(const Distribution& law, const Pieces& pieces) {
  double mass = 0;
  for (const auto [lower, upper] : pieces) {
    mass += probability_between(law, lower, upper);
  }
  return std::min(mass, 1.0);
}

/// Joins the pieces that touch.
Pieces merged(const Distribution& law, Pieces pieces) {
  std::ranges::sort(pieces, {}, &Interval::lower);
  Pieces result;
  for (const Interval& piece : pieces) {
    if (!result.empty() && piece.lower <= result.back().upper + spacing(law)) {
      result.back().upper = std::max(result.back().upper, piece.upper);
    } else {
      result.push_back(piece);
    }
  }
  return result;
}

CredibleSet measured(const Distribution& law, Pieces pieces, std::optional<double> height = {}) {
  double length = 0;
  for (const auto [lower, upper] : pieces) {
    length += upper - lower + spacing(law);
  }
  require(!std::isnan(length), "This distribution lies beyond the largest computable number.");
  const double mass = mass_of(law, pieces);
  return {std::move(pieces), mass, length, height};
}

/// A range over which the density is monotone, with the log density at its ends.
struct Slope {
  Interval range;
  double at_lower;
  double at_upper;

  bool rises() const { return at_lower < at_upper; }
  double top() const { return std::max(at_lower, at_upper); }
  double foot() const { return std::min(at_lower, at_upper); }
};

std::vector<Slope> slopes_of(const Distribution& law) {
  const std::vector<double> turns = turning_points(law);
  std::vector<Slope> slopes;
  for (std::size_t i = 1; i < turns.size(); ++i) {
    slopes.push_back({{turns[i - 1], turns[i]},
                      log_density_towards(law, turns[i - 1], turns[i]),
                      log_density_towards(law, turns[i], turns[i - 1])});
  }
  return slopes;
}

/// The part of a slope where the log density is at least `level`, which its top must reach.
Interval part_above(const Distribution& law, const Slope& slope, double level) {
  const auto [lower, upper] = slope.range;
  if (slope.foot() >= level) {
    return slope.range;
  }
  const auto crossed = [&](double x) { return (log_density(law, x) >= level) == slope.rises(); };
  const double crossing =
      is_discrete(law) ? first_whole_where(crossed, {lower, upper}, slope.rises() ? upper : lower)
                       : first_where(crossed, std::nextafter(lower, upper), upper);
  return slope.rises() ? Interval{crossing, upper} : Interval{lower, crossing - spacing(law)};
}

Pieces above(const Distribution& law, const std::vector<Slope>& slopes, double level) {
  Pieces pieces;
  for (const Slope& slope : slopes) {
    if (slope.top() >= level) {
      pieces.push_back(part_above(law, slope, level));
    }
  }
  return merged(law, std::move(pieces));
}

/// The density is flat at `level`, so that the set jumps there from too little mass to too much.
/// Takes from each flat stretch in turn, starting at its uphill end, only what is still needed.
Pieces share_plateau(const Distribution& law, const std::vector<Slope>& slopes, double level,
                     double mass) {
  const double higher = std::nextafter(level, infinity);
  Pieces pieces = above(law, slopes, higher);
  for (const Slope& slope : slopes) {
    if (slope.top() < level || mass_of(law, pieces) >= mass - slack) {
      continue;
    }
    const Interval whole = part_above(law, slope, level);
    const auto with_end_at = [&](double x) {
      Pieces more = pieces;
      more.push_back(slope.rises() ? Interval{-x, whole.upper} : Interval{whole.lower, x});
      return merged(law, std::move(more));
    };
    const auto enough = [&](double x) { return mass_of(law, with_end_at(x)) >= mass - slack; };
    const Support reach =
        slope.rises() ? Support{-whole.upper, -whole.lower} : Support{whole.lower, whole.upper};
    pieces = with_end_at(is_discrete(law) ? first_whole_where(enough, reach, reach.lower)
                                          : first_where(enough, reach.lower, reach.upper));
  }
  return pieces;
}

/// A quick way to the level, which works where the mass changes smoothly with the height.
std::optional<double> smooth_level(const Distribution& law, const std::vector<Slope>& slopes,
                                   double mass) {
  const double top = std::ranges::max(slopes, {}, &Slope::top).top();
  const auto excess = [&](double level) { return mass_of(law, above(law, slopes, level)) - mass; };
  const double level = find_root(excess, top - 12, top);
  return std::abs(excess(level)) < slack ? std::optional(level) : std::nullopt;
}

/// The highest level whose set has the mass. For a discrete law each test costs whole sums, so the
/// search remembers the last set on each side and measures only one that it has not seen.
double level_with_mass(const Distribution& law, const std::vector<Slope>& slopes, double mass) {
  if (const auto quick = is_discrete(law) ? std::nullopt : smooth_level(law, slopes, mass)) {
    return *quick;
  }
  std::array<Pieces, 2> seen;
  const auto same = [](const Interval& a, const Interval& b) {
    return a.lower == b.lower && a.upper == b.upper;
  };
  const auto enough = [&](double depth) {
    Pieces pieces = above(law, slopes, -depth);
    const bool holds = !std::ranges::equal(pieces, seen[0], same) &&
                       (std::ranges::equal(pieces, seen[1], same) ||
                        mass_of(law, pieces) >= mass - slack * spacing(law));
    seen[holds ? 1 : 0] = std::move(pieces);
    return holds;
  };
  // No double has a logarithm outside these limits.
  return -first_where(enough, -750, 750);
}

}  // namespace

bool CredibleSet::contains(double x) const {
  return std::ranges::any_of(
      pieces, [x](const Interval& piece) { return x >= piece.lower && x <= piece.upper; });
}

CredibleSet interval_above(const Distribution& law, double mass, double below) {
  require_mass(mass);
  require_between("The mass below the interval", below, 0, 1 - mass + slack);
  const double beyond = 1 - mass - below;
  CredibleSet set =
      measured(law, {{quantile(law, below, Tail::lower),
                      quantile(law, beyond < slack * below ? 0 : beyond, Tail::upper)}});
  // With a tiny shape an end rounds to the edge of the support, and measures the wrong mass.
  set.mass = is_discrete(law) ? set.mass : mass;
  return set;
}

CredibleSet equal_tailed(const Distribution& law, double mass) {
  return interval_above(law, mass, (1 - mass) / 2);
}

CredibleSet highest_density(const Distribution& law, double mass) {
  require_mass(mass);
  const std::vector<Slope> slopes = slopes_of(law);
  if (slopes.empty()) {
    return equal_tailed(law, mass);
  }
  if (const Slope& only = slopes.front(); slopes.size() == 1 && only.top() - only.foot() < 1e-9) {
    return measured(law, equal_tailed(law, mass).pieces, std::exp(only.top()));
  }
  const double level = level_with_mass(law, slopes, mass);
  Pieces pieces = above(law, slopes, level);
  if (mass_of(law, pieces) > mass + 1e-9) {
    pieces = share_plateau(law, slopes, level, mass);
  }
  // A pole can reach any height with no mass worth the name.
  std::erase_if(pieces, [&](const Interval& piece) {
    return pieces.size() > 1 && probability_between(law, piece.lower, piece.upper) < 1e-10 * mass;
  });
  return measured(law, std::move(pieces), std::exp(std::min(level, 700.0)));
}

CredibleSet set_above_height(const Distribution& law, double height) {
  const double level = std::log(require_non_negative("The height", height));
  return measured(law, above(law, slopes_of(law), level), height);
}

}  // namespace bayes
