#include "diagnostics/autocovariance.hpp"

#include <bit>
#include <complex>
#include <unsupported/Eigen/FFT>
#include <utility>

namespace bayes {
namespace {

// Where the direct sums have cost about half as much as one FFT.
constexpr Eigen::Index direct_lags = 32;
constexpr Eigen::Index direct_indicator_lags = 1024;

// Wiener-Khinchin, well past `lag`. Each zero appended keeps one more lag from wrapping around.
std::vector<double> lags_beyond(const Eigen::MatrixXd& centred, Eigen::Index lag) {
  // Its twiddle factors cost as much as a transform, so they are kept.
  static thread_local Eigen::FFT<double> fft({}, Eigen::FFT<double>::HalfSpectrum);
  const Eigen::Index padded = centred.rows() + std::min(centred.rows(), 16 * lag);
  const auto length = static_cast<Eigen::Index>(std::bit_ceil<std::size_t>(padded));
  std::vector<double> series(length);
  std::vector<std::complex<double>> spectrum(length / 2 + 1);
  std::vector<std::complex<double>> power(spectrum.size());
  for (const auto column : centred.colwise()) {
    std::copy_n(column.data(), column.size(), series.begin());
    fft.fwd(spectrum.data(), series.data(), length);
    for (std::size_t i = 0; i < power.size(); ++i) {
      power[i] += std::norm(spectrum[i]) / static_cast<double>(centred.size());
    }
  }
  fft.inv(series.data(), power.data(), length);
  series.resize(length - centred.rows());
  return series;
}

}  // namespace

Autocovariance::Autocovariance(Eigen::MatrixXd columns)
    : centred_(std::move(columns)), means_(centred_.cols()) {
  for (Eigen::Index j = 0; j < centred_.cols(); ++j) {
    means_[j] = centred_.col(j).mean();
    centred_.col(j).array() -= means_[j];
  }
}

double Autocovariance::next() {
  const Eigen::Index lag = lag_++;
  if (lag >= direct_lags) {
    if (lag >= std::ssize(transformed_)) {
      transformed_ = lags_beyond(centred_, lag);
    }
    return transformed_[lag];
  }
  const Eigen::Index pairs = centred_.rows() - lag;
  double sum = 0;
  for (const auto column : centred_.colwise()) {
    sum += column.head(pairs).dot(column.tail(pairs));
  }
  return sum / centred_.size();
}

IndicatorAutocovariance::IndicatorAutocovariance(const Eigen::MatrixXd& columns, double threshold)
    : columns_(&columns), threshold_(threshold), means_(columns.cols()), paired_(columns.cols()) {
  const Eigen::Index length = columns.rows();
  for (Eigen::Index j = 0; j < columns.cols(); ++j) {
    // A spare word at the end lets a shifted read run past the last draw.
    std::vector<std::uint64_t>& words = bits_.emplace_back(length / 64 + 2);
    const double* values = columns.col(j).data();
    int ones = 0;
    for (Eigen::Index start = 0; start < length; start += 64) {
      std::uint64_t word = 0;
      for (Eigen::Index i = std::min(start + 64, length) - 1; i >= start; --i) {
        word = 2 * word + static_cast<std::uint64_t>(values[i] <= threshold);
      }
      words[start / 64] = word;
      ones += std::popcount(word);
    }
    means_[j] = static_cast<double>(ones) / length;
    paired_[j] = 2.0 * ones;
  }
}

// The sum of (b[i] - p)(b[i + lag] - p), multiplied out.
double IndicatorAutocovariance::next_in(Eigen::Index column) {
  const std::vector<std::uint64_t>& words = bits_[column];
  const auto skipped = static_cast<std::size_t>(lag_ / 64);
  const auto shift = static_cast<unsigned>(lag_ % 64);
  int both = 0;
  for (std::size_t i = skipped; i + 1 < words.size(); ++i) {
    const std::uint64_t later = (words[i] >> shift) | (words[i + 1] << 1U << (63 - shift));
    both += std::popcount(words[i - skipped] & later);
  }
  const Eigen::Index pairs = columns_->rows() - lag_;
  const double p = means_[column];
  const double sum = both - p * paired_[column] + pairs * p * p;
  for (const Eigen::Index dropped : {lag_, pairs - 1}) {
    paired_[column] -= static_cast<double>((*columns_)(dropped, column) <= threshold_);
  }
  return sum;
}

double IndicatorAutocovariance::next() {
  if (lag_ >= std::max<Eigen::Index>(direct_indicator_lags, std::ssize(transformed_))) {
    const Eigen::MatrixXd indicator = (columns_->array() <= threshold_).cast<double>();
    transformed_ = lags_beyond(indicator.rowwise() - means_.transpose(), lag_);
  }
  if (lag_ >= direct_indicator_lags) {
    return transformed_[lag_++];
  }
  double sum = 0;
  for (Eigen::Index j = 0; j < means_.size(); ++j) {
    sum += next_in(j);
  }
  ++lag_;
  return sum / columns_->size();
}

}  // namespace bayes
