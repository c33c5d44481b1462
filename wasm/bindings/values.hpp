#pragma once

#include <emscripten/val.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Checked reads of JavaScript values. `name` is what an error calls the value.
namespace bayes::bindings {

using emscripten::val;

[[noreturn]] void wrong_type(std::string_view name, std::string_view expected);

bool is_absent(const val& value);
double read_number(const val& value, std::string_view name);
double read_whole(const val& value, std::string_view name, double lowest, double highest);
bool read_flag(const val& value, std::string_view name);
std::string read_text(const val& value, std::string_view name);
void expect_object(const val& value, std::string_view name);

/// The length of an array or a typed array.
std::size_t read_length(const val& value, std::string_view name);

/// Copies an array of exactly `into.size()` numbers.
void read_numbers(const val& value, std::string_view name, std::span<double> into);

/// A Float64Array of its own: a view would be detached, without a word, when memory grows.
val write_numbers(std::span<const double> numbers);

/// Which of `choices` the text `value` is.
std::size_t read_choice(const val& value, std::string_view name,
                        const std::vector<std::string>& choices);

/// Which of `kinds` the object `value` has as its `kind`.
std::size_t read_kind(const val& value, std::string_view name,
                      std::span<const std::string_view> kinds);

/// An object that is empty but for its `kind`, if it has one.
val new_object(std::string_view kind);

}  // namespace bayes::bindings
