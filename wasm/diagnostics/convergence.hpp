#pragma once

#include <Eigen/Core>
#include <optional>

/// Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), with the conventions of R's `posterior`.
/// Each takes the halves of the chains as columns, and is undefined if they are too short or hold
/// a single value.
namespace bayes {

/// The first and second half of each column, without the middle draw of an odd length.
Eigen::MatrixXd split_chains(const Eigen::MatrixXd& chains);

std::optional<double> effective_sample_size(Eigen::MatrixXd halves);

/// The effective sample size of the share of draws that are at most `threshold`.
std::optional<double> effective_sample_size(const Eigen::MatrixXd& halves, double threshold);

/// R-hat.
std::optional<double> potential_scale_reduction(const Eigen::MatrixXd& halves);

}  // namespace bayes
