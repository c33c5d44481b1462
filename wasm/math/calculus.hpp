#pragma once

#include <functional>

/// Integrals, roots and maxima of functions of one variable.
namespace bayes {

using RealFunction = std::function<double(double)>;

/// Adaptive Gauss-Kronrod quadrature, to a relative `tolerance`. Either limit may be infinite, and
/// neither is evaluated. It can miss a peak far narrower than the range (than 1, if that is
/// infinite), so centre and scale the variable first, and transform a pole away.
double integrate(const RealFunction& f, double lower, double upper, double tolerance = 1e-10);

/// Where `f` changes sign between two finite limits, to nearly the last digit. If it does not, the
/// limit at which it is closer to zero.
double find_root(const RealFunction& f, double lower, double upper);

/// The least x in [lower, upper] at which `reached` holds, given that it holds from there on;
/// `upper` if there is none. Exact after at most 64 tests, on any range, infinite ones too.
double first_where(const std::function<bool(double)>& reached, double lower, double upper);

struct Maximum {
  double at;
  double value;
};

/// A local maximum between two finite limits, by Brent's method; `at` has about eight digits.
Maximum maximise(const RealFunction& f, double lower, double upper);

}  // namespace bayes
