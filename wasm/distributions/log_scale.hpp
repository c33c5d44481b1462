#pragma once

#include "distributions/family.hpp"

/// Families whose logarithm is symmetric. The parameters are those of the logarithm.
namespace bayes {

struct LogNormal {
  static constexpr std::string_view kind = "logNormal";
  static constexpr bool discrete = false;
  double mean_log;
  double sd_log;

  auto parameters() const {
    return std::array{must_be::finite("meanLog", mean_log), must_be::positive("sdLog", sd_log)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<2> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

/// It has no finite moment, and a pole at 0 that holds next to no mass. Its `mode` is the peak
/// away from that pole, if there is one.
struct LogT {
  static constexpr std::string_view kind = "logT";
  static constexpr bool discrete = false;
  double df;
  double location;
  double scale;

  auto parameters() const {
    return std::array{must_be::positive("df", df), must_be::finite("location", location),
                      must_be::positive("scale", scale)};
  }
  void validate() const { enforce(parameters()); }
  static Support support() { return half_line; }
  double log_density(double x) const;
  Gradient<3> gradient(double x) const;
  double tail_mass(double x, Tail tail) const;
  double tail_point(double p, Tail tail) const;
  double draw(Random& random) const;
  Moments moments() const;
};

}  // namespace bayes
