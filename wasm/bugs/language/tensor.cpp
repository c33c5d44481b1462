#include "bugs/language/tensor.hpp"

#include <algorithm>

#include "bugs/limits.hpp"
#include "math/error.hpp"

namespace bayes::bugs {

Shape squeezed(Shape shape) {
  shape.erase(std::ranges::remove(shape, 1).begin(), shape.end());
  return shape;
}

std::string shape_in_words(const Shape& shape) {
  if (squeezed(shape).empty()) {
    return "a number";
  }
  std::string sizes;
  for (const int size : shape) {
    sizes += (sizes.empty() ? "" : " × ") + std::to_string(size);
  }
  if (shape.size() == 1) {
    return "a vector of " + sizes;
  }
  return "a " + sizes + (shape.size() == 2 ? " matrix" : " array");
}

int checked_size(double elements) {
  if (!(elements <= limits::array_elements)) {
    throw InputError("This needs " + to_text(elements) + " numbers, and a model may hold " +
                     std::to_string(limits::array_elements) + ".");
  }
  return static_cast<int>(elements);
}

}  // namespace bayes::bugs
