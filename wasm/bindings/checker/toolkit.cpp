// What a student's own sampler calls, millions of times. Laws cross as bare numbers, which is many
// times faster than as objects, and the module holds the one generator.
#include "bindings/eigen.hpp"
#include "bindings/expose.hpp"
#include "diagnostics/pooled.hpp"
#include "distributions/beta.hpp"
#include "distributions/counts.hpp"
#include "distributions/gamma.hpp"
#include "distributions/multivariate.hpp"
#include "distributions/symmetric.hpp"
#include "math/error.hpp"
#include "models/dose_response.hpp"

namespace bayes::bindings {
namespace {

Random& generator() {
  static Random instance(1);
  return instance;
}

template <Family Law, class... Numbers>
double draw(Numbers... parameters) {
  const Law law{parameters...};
  law.validate();
  return law.draw(generator());
}

template <Family Law, class... Numbers>
double log_density(double x, Numbers... parameters) {
  const Law law{parameters...};
  law.validate();
  return law.log_density(x);
}

template <Family Law, class... Numbers>
void expose_law(const std::string& name, const std::string& parameters) {
  // The declarations are written later, from views of these.
  static const std::string drawing = "draw" + name + "(" + parameters + ")";
  static const std::string measuring = "log" + name + "(x, " + parameters + ")";
  expose<draw<Law, Numbers...>>(drawing);
  expose<log_density<Law, Numbers...>>(measuring);
}

using Joint = std::shared_ptr<MultivariateNormal>;

}  // namespace

EMSCRIPTEN_BINDINGS(toolkit) {
  expose<[](std::uint32_t seed) { generator() = Random(seed); }>("reseed(seed)");
  expose<[](int count) {
    return generator().index(static_cast<int>(require_positive("The count", count)));
  }>("drawIndex(count)");
  expose_law<Uniform, double, double>("Uniform", "lower, upper");
  expose_law<Normal, double, double>("Normal", "mean, sd");
  expose_law<Gamma, double, double>("Gamma", "shape, rate");
  expose_law<InverseGamma, double, double>("InverseGamma", "shape, scale");
  expose_law<Beta, double, double>("Beta", "a, b");
  expose_law<Exponential, double>("Exponential", "rate");
  expose_law<Binomial, double, double>("Binomial", "trials, p");
  expose_law<Poisson, double>("Poisson", "rate");

  expose_handle<MultivariateNormal>();
  expose<[](const Eigen::VectorXd& mean, const Eigen::MatrixXd& covariance) {
    require(covariance.rows() == mean.size(), "The covariance needs a row for each coordinate.");
    return std::make_shared<MultivariateNormal>(
        MultivariateNormal::with_covariance(mean, covariance));
  }>("jointNormal(mean, covariance)");
  expose<[](const Joint& law) { return law->draw(generator()); }>("drawJoint(law)");
  expose<[](const Joint& law, const Eigen::VectorXd& x) {
    require(x.size() == law->mean.size(), "The point must have as many coordinates as the mean.");
    return law->log_density(x);
  }>("logJoint(law, x)");

  expose_handle<DoseResponse>();
  expose<[](const DoseResponse& model) { return std::make_shared<DoseResponse>(model); }>(
      "doseResponse(model)");
  expose<[](const std::shared_ptr<DoseResponse>& model, double mu, double log_sigma,
            double log_m1) {
    return model->evaluate(Eigen::Vector3d(mu, log_sigma, log_m1), nullptr);
  }>("logDoseResponse(model, mu, logSigma, logM1)");

  expose<[](double x) { return softplus(x); }>("softplus(x)");
  expose<[](double x) { return log1mexp(x); }>("log1mexp(x)");
  expose<covariance>("covariance(chains)");
}

}  // namespace bayes::bindings
