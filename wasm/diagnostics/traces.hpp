#pragma once

#include <optional>
#include <span>
#include <vector>

#include "math/curve.hpp"

/// One parameter in one chain, in the order that it was drawn.
namespace bayes {

/// The smallest and the largest of every `bucket` draws, in the order that they occur, against
/// iteration numbers that count from `first`. With a bucket to a pixel it looks like the full
/// trace. Infinite draws, which no plot can show, are passed over.
Curve trace_envelope(std::span<const double> values, int first, int bucket);

/// At lags 0 to `lags`, or as many as the series has. Undefined for a chain that never moves.
std::optional<std::vector<double>> autocorrelation(std::span<const double> values, int lags);

std::vector<double> running_mean(std::span<const double> values);

/// The first draw, and every `interval`th after it.
std::vector<double> thin(std::span<const double> values, int interval);

/// The most draws in a row that hold one value.
int longest_stall(std::span<const double> values);

}  // namespace bayes
