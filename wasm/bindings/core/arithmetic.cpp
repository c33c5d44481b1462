#include "bugs/syntax/arithmetic.hpp"

#include "bindings/expose.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(arithmetic) { expose<bugs::evaluate_expression>("evaluateExpression(text)"); }

}  // namespace bayes::bindings
