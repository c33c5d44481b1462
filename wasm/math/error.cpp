#include "math/error.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace bayes {

std::string to_text(double value) {
  if (std::isnan(value)) {
    return "NaN";
  }
  if (std::isinf(value)) {
    return value > 0 ? "infinity" : "-infinity";
  }
  // std::to_chars would add 120 KB of tables to every page's download.
  std::array<char, 32> text{};
  const int length = std::snprintf(text.data(), text.size(), "%.12g", value);
  return {text.data(), static_cast<std::size_t>(length)};
}

void reject(std::string_view name, std::string_view requirement, double value) {
  throw InputError(std::string(name) + " must be " + std::string(requirement) + ", not " +
                   to_text(value) + ".");
}

void require(bool condition, std::string_view message) {
  if (!condition) {
    throw InputError(std::string(message));
  }
}

double require_finite(std::string_view name, double value) {
  if (!std::isfinite(value)) {
    reject(name, "a finite number", value);
  }
  return value;
}

double require_positive(std::string_view name, double value) {
  if (require_finite(name, value) <= 0) {
    reject(name, "positive", value);
  }
  return value;
}

double require_non_negative(std::string_view name, double value) {
  if (require_finite(name, value) < 0) {
    reject(name, "zero or more", value);
  }
  return value;
}

double require_count(std::string_view name, double value) {
  if (require_non_negative(name, value) != std::floor(value)) {
    reject(name, "a whole number", value);
  }
  return value;
}

double require_between(std::string_view name, double value, double lowest, double highest) {
  if (require_finite(name, value) < lowest || value > highest) {
    reject(name, "between " + to_text(lowest) + " and " + to_text(highest), value);
  }
  return value;
}

}  // namespace bayes
