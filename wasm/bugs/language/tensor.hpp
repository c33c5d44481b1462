#pragma once

#include <boost/container/small_vector.hpp>
#include <string>

#include "bugs/graph/expr.hpp"

namespace bayes::bugs {

using Shape = boost::container::small_vector<int, 4>;

/// The value of an expression. The first index varies fastest, and a scalar has no shape.
struct Tensor {
  Shape shape;
  boost::container::small_vector<Expr, 1> values;

  static Tensor scalar(Expr value) { return {{}, {value}}; }
  static Tensor vector(ExprSpan values) {
    return {{length(values)}, {values.begin(), values.end()}};
  }

  int size() const { return length(values); }
  ExprSpan span() const { return {values.data(), values.size()}; }
};

/// Without its dimensions of length 1, which never matter when shapes are compared.
Shape squeezed(Shape shape);

/// "a number", "a vector of 3", "a 2 × 3 matrix"
std::string shape_in_words(const Shape& shape);

/// Refuses an array of more elements than the limit.
int checked_size(double elements);

}  // namespace bayes::bugs
