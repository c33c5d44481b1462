#include "exact/regression.hpp"

#include <algorithm>

#include "exact/ridge.hpp"
#include "math/calculus.hpp"
#include "math/error.hpp"
#include "math/log_space.hpp"

namespace bayes {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

constexpr int highest_degree = 15;
/// Leaves room to square a number and add up a million of them.
constexpr double largest_entry = 1e120;
/// A column that the earlier ones give to this relative error has under five digits of its own.
constexpr double least_novelty = 1e-11;

void fill_features(const PolynomialRegression& model, double x, VectorXd& row) {
  const double t = (require_finite("Each x", x) - model.origin) / model.unit;
  row[0] = 1;
  for (int j = 1; j <= model.degree; ++j) {
    row[j] = row[j - 1] * t;
  }
  require(std::abs(row[model.degree]) < largest_entry,
          "The powers of x are too large. Choose a larger unit or a lower degree.");
}

/// Reads the data once; after that no cost depends on their number.
class Evidence {
 public:
  explicit Evidence(const PolynomialRegression& model)
      : data_(static_cast<Index>(require_between("The degree", model.degree, 0, highest_degree)) +
              1),
        count_(static_cast<double>(model.y.size())) {
    require_finite("The origin", model.origin);
    require_positive("The unit", model.unit);
    require(model.x.size() == model.y.size(), "There must be one x for each y.");
    require(count_ > data_.size(),
            "There must be more observations than weights. Add rows or lower the degree.");
    VectorXd row(data_.size() + 1);
    for (std::size_t i = 0; i < model.y.size(); ++i) {
      fill_features(model, model.x[i], row);
      row[data_.size()] = require_between("Each y", model.y[i], -largest_entry, largest_entry);
      total_square_ += square(model.y[i]);
      data_.observe(row);
    }
    for (Index j = 0; j < data_.size(); ++j) {
      require(data_.factor()(j, j) > least_novelty * data_.factor().row(j).norm(),
              "The powers of x are too alike to tell apart. Lower the degree, or put the origin "
              "among the values of x.");
    }
  }

  const Ridge& data() const { return data_; }

  /// `posterior` is the data penalised by α/β.
  double log_at(Precisions at, const Ridge& posterior) const {
    return (static_cast<double>(data_.size()) * std::log(at.alpha / at.beta) -
            posterior.log_determinant() + count_ * (std::log(at.beta) - log_two_pi) -
            at.beta * posterior.minimum()) /
           2;
  }

  Ridge posterior(Precisions at) const {
    return data_.penalised(require_positive(
        "The ratio α/β", require_positive("α", at.alpha) / require_positive("β", at.beta)));
  }

  /// For a given α/β the best β has a closed form, so one scan finds every maximum.
  EvidenceProfile profile() const {
    require(data_.minimum() > 1e-24 * total_square_,
            "The points lie exactly on the curve, so the noise cannot be estimated.");
    // A stationary point has α/β = γ‖y - Φm‖² / ((n - γ)‖m‖²), which gives the lower end. Beyond
    // the upper end the prior has flattened the curve to nothing.
    const double log_size = std::log(data_.factor().squaredNorm());
    const double log_least = std::log(data_.minimum() / (count_ * data_.solution().squaredNorm()));
    const double first = std::min(log_least, log_size) - 4;
    require(std::isfinite(first), "The powers of x are too small. Choose a smaller unit.");
    constexpr double step = 0.25;
    const int last = static_cast<int>((log_size + 14 - first) / step);

    EvidenceProfile result;
    for (int i = 0; i <= last; ++i) {
      result.curve.x.push_back(std::exp(first + step * i));
      result.curve.y.push_back(best_at(first + step * i).log_evidence);
    }
    const std::vector<double>& heights = result.curve.y;
    const auto keep = [&](double log_ratio) {
      const EvidencePeak peak = best_at(log_ratio);
      const auto lower = std::ranges::find_if(result.peaks, [&](const EvidencePeak& other) {
        return other.log_evidence < peak.log_evidence;
      });
      result.peaks.insert(lower, peak);
    };
    const auto height = [&](double log_ratio) { return best_at(log_ratio).log_evidence; };
    for (int i = 1; i < last; ++i) {
      if (heights[i] > heights[i - 1] && heights[i] >= heights[i + 1]) {
        keep(maximise(height, first + step * (i - 1), first + step * (i + 1)).at);
      }
    }
    if (heights[last] > heights[last - 1] || result.peaks.empty()) {
      keep(first + step * last);
    }
    return result;
  }

 private:
  EvidencePeak best_at(double log_ratio) const {
    const double ratio = std::exp(log_ratio);
    const Ridge penalised = data_.penalised(ratio);
    const double beta = count_ / penalised.minimum();
    const Precisions at{ratio * beta, beta};
    return {at, log_at(at, penalised)};
  }

  Ridge data_;
  double count_;
  double total_square_ = 0;
};

Eigen::MatrixXd weight_covariance(const Ridge& posterior, double beta) {
  const Index size = posterior.size();
  Eigen::MatrixXd whitened(size, size);
  Eigen::MatrixXd result(size, size);
  for (Index j = 0; j < size; ++j) {
    whitened.col(j) = posterior.whiten(VectorXd::Unit(size, j));
    for (Index i = 0; i <= j; ++i) {
      result(i, j) = result(j, i) = whitened.col(i).dot(whitened.col(j)) / beta;
    }
  }
  return result;
}

/// MacKay's γ: how many weights the data, and not the prior, determine.
double determined_weights(const Ridge& data, const Ridge& posterior) {
  double total = 0;
  for (Index j = 0; j < data.size(); ++j) {
    total += posterior.whiten(data.factor().col(j)).squaredNorm();
  }
  return total;
}

}  // namespace

RegressionFit fit_regression(const PolynomialRegression& model, std::span<const double> at,
                             std::optional<Precisions> precisions) {
  const Evidence evidence(model);
  const Precisions chosen = precisions ? *precisions : evidence.profile().peaks.front().precisions;
  const Ridge posterior = evidence.posterior(chosen);
  RegressionFit fit{.precisions = chosen,
                    .noise_sd = 1 / std::sqrt(chosen.beta),
                    .log_evidence = evidence.log_at(chosen, posterior),
                    .mean = posterior.solution(),
                    .covariance = weight_covariance(posterior, chosen.beta),
                    .least_squares = evidence.data().solution()};

  VectorXd features(posterior.size());
  double misfit = 0;
  for (std::size_t i = 0; i < model.y.size(); ++i) {
    fill_features(model, model.x[i], features);
    misfit += square(fit.residuals.emplace_back(model.y[i] - features.dot(fit.mean)));
  }
  const auto count = static_cast<double>(model.y.size());
  const double determined = determined_weights(evidence.data(), posterior);
  fit.log_likelihood = (count * (std::log(chosen.beta) - log_two_pi) - chosen.beta * misfit) / 2;
  fit.reestimated = {determined / fit.mean.squaredNorm(), (count - determined) / misfit};

  for (const double x : at) {
    fill_features(model, x, features);
    const double leverage = posterior.whiten(features).squaredNorm();
    fit.predicted.push_back(features.dot(fit.mean));
    fit.curve_sd.push_back(fit.noise_sd * std::sqrt(leverage));
    fit.predictive_sd.push_back(fit.noise_sd * std::sqrt(1 + leverage));
  }
  return fit;
}

EvidenceProfile evidence_profile(const PolynomialRegression& model) {
  return Evidence(model).profile();
}

Eigen::MatrixXd evidence_surface(const PolynomialRegression& model, std::span<const double> alphas,
                                 std::span<const double> betas) {
  require(std::max(alphas.size(), betas.size()) <= 500, "Use at most 500 values along each side.");
  const Evidence evidence(model);
  Eigen::MatrixXd result(alphas.size(), betas.size());
  for (Index j = 0; j < result.cols(); ++j) {
    for (Index i = 0; i < result.rows(); ++i) {
      const Precisions at{alphas[i], betas[j]};
      result(i, j) = evidence.log_at(at, evidence.posterior(at));
    }
  }
  return result;
}

}  // namespace bayes
