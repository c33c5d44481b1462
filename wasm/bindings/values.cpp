#include "bindings/values.hpp"

#include <algorithm>
#include <cmath>

#include "bindings/declarations.hpp"
#include "math/error.hpp"

namespace bayes::bindings {

void wrong_type(std::string_view name, std::string_view expected) {
  throw InputError(std::string(name) + " must be " + std::string(expected) + ".");
}

bool is_absent(const val& value) { return value.isUndefined() || value.isNull(); }

double read_number(const val& value, std::string_view name) {
  if (!value.isNumber()) {
    wrong_type(name, "a number");
  }
  return value.as<double>();
}

double read_whole(const val& value, std::string_view name, double lowest, double highest) {
  const double number = require_between(name, read_number(value, name), lowest, highest);
  if (number != std::floor(number)) {
    reject(name, "a whole number", number);
  }
  return number;
}

bool read_flag(const val& value, std::string_view name) {
  if (!value.isTrue() && !value.isFalse()) {
    wrong_type(name, "true or false");
  }
  return value.isTrue();
}

std::string read_text(const val& value, std::string_view name) {
  if (!value.isString()) {
    wrong_type(name, "text");
  }
  return value.as<std::string>();
}

void expect_object(const val& value, std::string_view name) {
  if (is_absent(value) || value.isNumber() || value.isString()) {
    wrong_type(name, "an object");
  }
}

std::size_t read_length(const val& value, std::string_view name) {
  if (is_absent(value) || value.isString() || !value["length"].isNumber()) {
    wrong_type(name, "an array");
  }
  return value["length"].as<std::size_t>();
}

void read_numbers(const val& value, std::string_view name, std::span<double> into) {
  if (read_length(value, name) != into.size()) {
    wrong_type(name, "an array of " + std::to_string(into.size()) + " numbers");
  }
  // Copying alone would turn null and the empty string into 0.
  const auto holds = [&value](const val& item) { return value.call<bool>("includes", item); };
  if (value.isArray() && (holds(val::null()) || holds(val("")))) {
    wrong_type(name, "numbers only, with none missing");
  }
  val(emscripten::typed_memory_view(into.size(), into.data())).call<void>("set", value);
}

val write_numbers(std::span<const double> numbers) {
  return val(emscripten::typed_memory_view(numbers.size(), numbers.data())).call<val>("slice");
}

std::size_t read_choice(const val& value, std::string_view name,
                        const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, value.isString() ? value.as<std::string>() : "");
  if (found == choices.end()) {
    wrong_type(name, "one of " + joined(choices, ", "));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

std::size_t read_kind(const val& value, std::string_view name,
                      std::span<const std::string_view> kinds) {
  expect_object(value, name);
  return read_choice(value["kind"], "The kind of " + std::string(name),
                     {kinds.begin(), kinds.end()});
}

val new_object(std::string_view kind) {
  val object = val::object();
  if (!kind.empty()) {
    object.set("kind", std::string(kind));
  }
  return object;
}

}  // namespace bayes::bindings
