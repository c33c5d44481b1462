#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace bayes {

/// Input that a function cannot accept. The message is a sentence meant for the student.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// `value` to twelve digits, for messages.
std::string to_text(double value);

/// Throws "<name> must be <requirement>, not <value>."
[[noreturn]] void reject(std::string_view name, std::string_view requirement, double value);

void require(bool condition, std::string_view message);

// Each of these returns its value, and refuses NaN and the infinities.
double require_finite(std::string_view name, double value);
double require_positive(std::string_view name, double value);
double require_non_negative(std::string_view name, double value);
double require_count(std::string_view name, double value);
double require_between(std::string_view name, double value, double lowest, double highest);

}  // namespace bayes
