#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bugs/data/scanner.hpp"

namespace bayes::bugs::data {

enum class ValueKind { numbers, text, list };

/// An R value, under the name that it has as an argument or as a member of a list.
struct Value {
  ValueKind kind = ValueKind::numbers;
  std::string name;
  TextSpan span;
  std::vector<double> numbers;
  /// Empty for a plain vector.
  std::vector<int> dims;
  std::vector<Value> members;
};

/// The number that a token stands for, if any. NA is NaN, and TRUE is 1.
std::optional<double> literal(const Token& token);

/// Reads a number, a range, a string, or a call of one of the functions that build R's data.
Value read_value(Scanner& scanner);

}  // namespace bayes::bugs::data
