#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bugs/syntax/tree.hpp"

namespace bayes::bugs {

/// Unknown functions and distributions, wrong counts of arguments, and misplaced links and bounds.
std::vector<Problem> check_names(const SyntaxTree& tree);

/// "Did you mean x?" if one of the candidates is a slip of the hand away; otherwise empty.
std::string suggest(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace bayes::bugs
