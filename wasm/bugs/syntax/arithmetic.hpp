#pragma once

#include <string_view>

namespace bayes::bugs {

/// The value of a typed answer: numbers, pi, e, + - * / ^, brackets, sqrt, exp and log. Throws an
/// InputError unless it is finite.
double evaluate_expression(std::string_view text);

}  // namespace bayes::bugs
