#include "bindings/expose.hpp"

#include <new>

#include "math/error.hpp"

namespace bayes::bindings {
namespace {

val error(const char* type, const std::string& message) { return val::global(type).new_(message); }

}  // namespace

val guarded(val (*body)(const val&, const std::vector<std::string>&), const val& arguments,
            const std::vector<std::string>& names) {
  try {
    return body(arguments, names);
  } catch (const InputError& problem) {
    return error("RangeError", problem.what());
  } catch (const std::bad_alloc&) {
    return error("RangeError", "There is not enough memory for a job of this size.");
  } catch (const std::exception& problem) {
    return error("Error", problem.what());
  }
}

}  // namespace bayes::bindings
