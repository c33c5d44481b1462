#pragma once

#include <gtest/gtest.h>

#include <boost/mp11/algorithm.hpp>
#include <boost/pfr/core.hpp>
#include <fstream>
#include <string>
#include <variant>
#include <vector>

#include "distributions/univariate.hpp"

/// The laws and values that tests/reference/distributions.R recorded.
namespace bayes {

using AnyFamily =
    std::variant<Normal, StudentT, Logistic, DoubleExponential, Uniform, Gamma, InverseGamma,
                 Exponential, ChiSquare, GeneralisedGamma, Beta, BetaPrime, FisherF, Weibull,
                 Pareto, Lomax, SquareRoot, SquareRootMarginal, LogNormal, LogT,
                 NoncentralChiSquare, NoncentralT, Hypergeometric, Bernoulli, Binomial, Poisson,
                 Geometric, NegativeBinomial, BetaBinomial, BetaNegativeBinomial>;

/// One face for every family, so that each test is compiled once.
struct Subject {
  bool discrete;
  bool valid;
  Support support;
  std::function<Moments()> moments;
  std::function<void()> validate;
  RealFunction log_density;
  std::function<double(double, Tail)> log_tail;
  std::function<double(double, Tail)> quantile;
  /// In x, and then in each parameter.
  std::function<std::vector<double>(double)> gradient;
  std::function<double(Random&)> draw;
};

template <Family Law>
Subject subject_of(const std::vector<double>& parameters) {
  Law law{};
  boost::pfr::for_each_field(law, [&](double& field, std::size_t i) { field = parameters.at(i); });
  return {Law::discrete,
          is_valid(law),
          law.support(),
          [law] { return law.moments(); },
          [law] { law.validate(); },
          [law](double x) { return law.log_density(x); },
          [law](double x, Tail tail) { return log_tail_probability(law, x, tail); },
          [law](double p, Tail tail) { return quantile(law, p, tail); },
          [law](double x) {
            const auto gradient = law.gradient(x);
            std::vector<double> all{gradient.x};
            for (const double derivative : gradient.parameters) {
              all.push_back(derivative);
            }
            return all;
          },
          [law](Random& random) { return law.draw(random); }};
}

struct RecordedPoint {
  double x;
  double log_density;
  double log_lower;
  double log_upper;
};

struct RecordedLaw {
  std::string kind;
  std::string label;
  std::vector<std::string> names;
  std::vector<double> parameters;
  std::vector<RecordedPoint> points;

  Subject with(const std::vector<double>& values) const {
    Subject result{};
    boost::mp11::mp_for_each<AnyFamily>([&]<class Law>(Law /*family*/) {
      if (Law::kind == kind) {
        result = subject_of<Law>(values);
      }
    });
    return result;
  }
};

inline std::vector<RecordedLaw> recorded_laws() {
  std::vector<RecordedLaw> laws;
  std::ifstream file("tests/reference/distributions.tsv");
  const auto number = [&file] {
    std::string text;
    file >> text;
    return std::strtod(text.c_str(), nullptr);
  };
  for (std::string kind, label; file >> kind >> label;) {
    if (laws.empty() || laws.back().kind != kind || laws.back().label != label) {
      laws.push_back({kind, label});
      std::istringstream pairs(label);
      for (std::string name, value;
           std::getline(pairs, name, '=') && std::getline(pairs, value, ',');) {
        laws.back().names.push_back(name);
        laws.back().parameters.push_back(std::stod(value));
      }
    }
    laws.back().points.push_back({number(), number(), number(), number()});
  }
  return laws;
}

}  // namespace bayes
