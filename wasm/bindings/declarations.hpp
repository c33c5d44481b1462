#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The TypeScript declarations of a module, gathered from its C++ signatures. Templates hand over
/// constant tables, so that describing a type adds almost no code to the download.
namespace bayes::bindings {

/// Gives a type's TypeScript name, and declares the type if it needs that.
using Describe = std::string (*)();

/// A field, a parameter or an alternative.
struct Slot {
  std::string_view name;
  Describe type;
  bool optional;
};

/// `log_evidence` as `logEvidence`.
std::string camel_case(std::string_view name);

/// The last part of a qualified name, out of the `__PRETTY_FUNCTION__` of `type_name`.
std::string_view unqualified(std::string_view signature);

template <class T>
std::string_view type_name() {
  return unqualified(__PRETTY_FUNCTION__);
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator);
std::string enclosed(std::string_view before, Describe type, std::string_view after);
std::string union_of(std::span<const Slot> alternatives);

// Each of these returns `name`.
std::string declare_record(std::string_view name, std::string_view kind,
                           std::span<const Slot> fields);
std::string declare_enumeration(std::string_view name, const std::vector<std::string>& values);

/// Takes "name(first, second)", and gives the function's name followed by its parameters'. The
/// declaration itself is written only when the build asks for it. A null `result` is void.
const std::vector<std::string>& declare_function(std::string_view signature,
                                                 std::span<const Slot> parameters, Describe result);

void declare_alias(std::string_view name, Describe type);

}  // namespace bayes::bindings
