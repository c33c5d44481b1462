#pragma once

#include "bugs/graph/expr.hpp"

namespace bayes::bugs {

/// Interval arithmetic: what follows for an operation's result from the ranges of its operands.
Range range_of(Op op, ExprSpan operands, const Law* law);

}  // namespace bayes::bugs
