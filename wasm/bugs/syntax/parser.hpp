#pragma once

#include <string_view>

#include "bugs/syntax/tree.hpp"

namespace bayes::bugs {

/// Throws a ModelError at the first mistake.
SyntaxTree parse_model(std::string_view text);

}  // namespace bayes::bugs
