#pragma once

#include <string_view>
#include <vector>

#include "bugs/data/value.hpp"

namespace bayes::bugs::data {

struct Call {
  std::string_view function;
  TextSpan span;
  /// Inside `list(...)`, `.Data =` is WinBUGS's, which has the last index vary fastest.
  bool in_list = false;
  std::vector<Value> arguments;
};

void add_argument(Call& call, Value argument);

/// The result of c, list, structure, matrix, array, rep, or a conversion such as as.integer.
Value construct(Call call, Scanner& scanner);

/// Reorders values whose last index varies fastest so that the first does.
std::vector<double> to_column_major(const std::vector<double>& values,
                                    const std::vector<int>& dims);

}  // namespace bayes::bugs::data
