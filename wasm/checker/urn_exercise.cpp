#include <algorithm>
#include <string>
#include <vector>

#include "checker/exercises.hpp"
#include "exact/urn_law.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

using Eigen::ArrayXd;
using Eigen::VectorXd;

constexpr int simulated_sequences = 20'000;
constexpr int statistics_per_place = 5;

/// For each place, the value and its square; after the first, also whether it equals the first
/// value, equals the one before, or is new.
void measure_sequence(const VectorXd& x, ArrayXd& statistics) {
  for (Eigen::Index i = 0; i < x.size(); ++i) {
    const bool fresh = (x.head(i).array() != x[i]).all();
    statistics.segment<2>(statistics_per_place * i - (i > 0 ? 3 : 0)) << x[i], square(x[i]);
    if (i > 0) {
      statistics.segment<3>(statistics_per_place * i - 1) << static_cast<double>(x[i] == x[0]),
          static_cast<double>(x[i] == x[i - 1]), static_cast<double>(fresh);
    }
  }
}

enum class Slip { distinct, distinct_count, last, one_too_many, one_too_few, swapped };

UrnRule slipped_rule(double concentration, Slip slip) {
  UrnRule rule = polya_rule(concentration);
  const auto any_value = [](std::span<const int>, int distinct, Random& random) {
    return random.index(distinct);
  };
  switch (slip) {
    case Slip::distinct:
      rule.copy = any_value;
      break;
    case Slip::distinct_count:
      rule = {[=](int, int distinct) { return fresh_chance(concentration, distinct); }, any_value};
      break;
    case Slip::last:
      rule.copy = [](std::span<const int> clusters, int, Random&) { return clusters.back(); };
      break;
    case Slip::one_too_many:
      rule.fresh = [=](int drawn, int) { return fresh_chance(concentration, drawn + 1); };
      break;
    case Slip::one_too_few:
      rule.fresh = [=](int drawn, int) { return fresh_chance(concentration, drawn - 1); };
      break;
    case Slip::swapped:
      rule.fresh = [=](int drawn, int) { return 1 - fresh_chance(concentration, drawn); };
      break;
  }
  return rule;
}

Profile slipped_profile(const UrnExercise& urn, Slip slip) {
  const UrnRule rule = slipped_rule(urn.concentration, slip);
  Random random(1);
  VectorXd x(urn.length);
  const auto next = [&]() -> const VectorXd& {
    x = as_vector(draw_urn({urn.concentration, urn.base, urn.length}, rule, random).values);
    return x;
  };
  return simulated_profile(measure_sequence, statistics_per_place * urn.length - 3,
                           simulated_sequences, next);
}

std::vector<Suspect> suspects(const UrnExercise& urn) {
  std::vector<Suspect> result;
  const auto add = [&](Slip slip, Bug bug, const char* explanation) {
    result.push_back({bug, explanation, [urn, slip] { return slipped_profile(urn, slip); }});
  };
  for (const Slip slip : {Slip::distinct, Slip::distinct_count}) {
    add(slip, Bug::distinct_values,
        "a copy is chosen among the distinct values. Choose among all the earlier draws, so that a "
        "value seen three times is three times as likely.");
  }
  add(Slip::last, Bug::last_value,
      "a copy always repeats the latest value. Choose one of all the earlier draws at random.");
  for (const Slip slip : {Slip::one_too_many, Slip::one_too_few}) {
    add(slip, Bug::fresh_probability,
        "the chance of a new value is off by one. It is α/(α + n), where n counts the draws made "
        "so far.");
  }
  add(Slip::swapped, Bug::fresh_probability,
      "the two branches are swapped. A new value has chance α/(α + n), and a copy n/(α + n).");
  return result;
}

}  // namespace

Standard UrnExercise::standard() const {
  require_between("The concentration", concentration, 0.2, 20);
  require_between("The length of a sequence", length, 3, 20);
  Standard result{.measure = measure_sequence,
                  .suspects = suspects(*this),
                  .markov = false,
                  .escape_advice =
                      "Every value is a draw from the base distribution or a copy of one. Check "
                      "that the place copied from has already been filled."};
  std::vector<double> means;
  std::vector<double> mean_squares;
  const auto expect = [&](const std::string& label, double mean, double mean_square) {
    result.labels.push_back(label);
    means.push_back(mean);
    mean_squares.push_back(mean_square);
  };
  // By exchangeability every value has the base law, and any two are equal as often as the first.
  const auto moment = [&](int power) {
    return std::exp(log_beta(base.a + power, base.b) - log_beta(base.a, base.b));
  };
  const double tie = tie_chance(concentration);
  for (int i = 0; i < length; ++i) {
    const std::string name = "x[" + std::to_string(i + 1) + "]";
    result.parameters.push_back(
        {name, unit_interval, 5e-4, moment(1), std::sqrt(moment(2) - square(moment(1)))});
    expect("the mean of " + name, moment(1), moment(2));
    expect("the mean square of " + name, moment(2), moment(4));
    if (i > 0) {
      const double fresh = fresh_chance(concentration, i);
      expect("the chance that " + name + " equals x[1]", tie, tie);
      expect("the chance that " + name + " equals the value before it", tie, tie);
      expect("the chance that " + name + " is a new value", fresh, fresh);
    }
  }
  result.exact.mean = as_vector(means);
  result.exact.sd = (as_vector(mean_squares).array() - result.exact.mean.square()).sqrt();
  return result;
}

}  // namespace bayes
