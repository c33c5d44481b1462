#pragma once

/// What the engine refuses, before it allocates.
namespace bayes::bugs::limits {

/// Numbers in all of a model's arrays, data included.
constexpr int array_elements = 20'000'000;
/// Operations and random variables in the unrolled model.
constexpr int nodes = 6'000'000;
/// The inputs of all those operations.
constexpr unsigned operands = 30'000'000;
/// Pairs of a formula and an unknown that it depends on.
constexpr int dependencies = 60'000'000;
/// Passes through loops.
constexpr int loop_passes = 20'000'000;
/// Brackets, calls and loops inside one another.
constexpr int nesting = 200;
/// Numbers that a run keeps: chains times draws times monitored values.
constexpr double stored_values = 100'000'000;

}  // namespace bayes::bugs::limits
