#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

/// The TypeScript declarations of a module, gathered from its C++ signatures.
namespace bayes::bindings {

/// `log_evidence` as `logEvidence`.
std::string camel_case(std::string_view name);

/// The last part of a qualified name, out of the `__PRETTY_FUNCTION__` of `type_name`.
std::string unqualified(std::string_view signature);

template <class T>
std::string type_name() {
  return unqualified(__PRETTY_FUNCTION__);
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// True the first time that a name is claimed, so that a type that contains itself is declared
/// once.
bool claim(const std::string& name);

void declare_type(const std::string& name, const std::string& definition);

/// `signature` is "name(first, second)"; `types` are those of its parameters.
void declare_function(std::string_view signature, std::initializer_list<std::string> types,
                      const std::string& result);

/// The names in "name(first, second)": the function's, then its parameters'.
std::vector<std::string> names_in(std::string_view signature);

/// Puts off the work of declaring until the declarations are asked for, which only the build does.
void declare_later(void (*declare)(std::string_view), std::string_view signature);

}  // namespace bayes::bindings
