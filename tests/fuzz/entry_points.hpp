#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

/// What the fuzzer drives, and what the tests replay its findings through. Each returns the
/// sentence of a refusal, or "accepted". Any other way of ending is a fault.
namespace bayes::fuzz {

std::string try_arithmetic(std::string_view text);

/// R dump, WinBUGS lists and rectangular tables.
std::string try_data(std::string_view text);

/// Parts a model from its data, and then from its initial values.
constexpr std::string_view part_mark = "\n%%\n";

/// Compiles a model, describes it and samples a little. The comments #metropolis,
/// #metropolis_within_gibbs, #slice and #nuts force a sampler, #prior hides the observations, and
/// #trial makes the warm-up long enough to compare plans.
std::string try_model(std::string_view text);

inline std::string_view as_text(const std::uint8_t* bytes, std::size_t size) {
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace bayes::fuzz
