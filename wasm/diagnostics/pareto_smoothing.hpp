#pragma once

#include <optional>
#include <span>

namespace bayes {

/// Pareto-smoothed importance sampling (Vehtari, Simpson, Gelman, Yao and Gabry 2024). Replaces the
/// largest log ratios by quantiles of a generalised Pareto fit, shifts all so that the largest raw
/// one is 0, and returns the fit's shape k. `efficiency` is the effective share of the draws.
/// There is no k, and no smoothing, if the tail has under five draws or is mostly ties.
std::optional<double> pareto_smooth(std::span<double> log_ratios, double efficiency);

/// Above this k, so many draws cannot give a reliable importance-sampling estimate.
double largest_reliable_k(int draws);

}  // namespace bayes
