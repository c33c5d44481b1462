#include "bindings/declarations.hpp"

#include <emscripten/bind.h>

#include <algorithm>
#include <utility>

namespace bayes::bindings {
namespace {

struct Registry {
  std::vector<std::pair<void (*)(std::string_view), std::string_view>> pending;
  std::vector<std::string> claimed;
  std::string types;
  std::string functions;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

std::string declarations() {
  for (const auto& [declare, signature] : std::exchange(registry().pending, {})) {
    declare(signature);
  }
  return registry().types + "export interface Functions {\n" + registry().functions + "}";
}

}  // namespace

std::string camel_case(std::string_view name) {
  std::string result;
  bool capital = false;
  for (const char letter : name) {
    if (letter != '_') {
      result += capital && letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    capital = letter == '_';
  }
  return result;
}

std::string unqualified(std::string_view signature) {
  signature.remove_suffix(1);
  return std::string(signature.substr(signature.find_last_of(": ") + 1));
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const auto& part : parts) {
    result.append(result.empty() ? "" : separator).append(part);
  }
  return result;
}

bool claim(const std::string& name) {
  auto& claimed = registry().claimed;
  if (std::ranges::find(claimed, name) != claimed.end()) {
    return false;
  }
  claimed.push_back(name);
  return true;
}

void declare_type(const std::string& name, const std::string& definition) {
  registry().types += "export type " + name + " = " + definition + ";\n";
}

std::vector<std::string> names_in(std::string_view signature) {
  constexpr std::string_view punctuation = "(), ";
  std::vector<std::string> names;
  for (std::size_t start = 0; start != std::string_view::npos;) {
    const std::size_t end = signature.find_first_of(punctuation, start);
    names.emplace_back(signature.substr(start, end - start));
    start = signature.find_first_not_of(punctuation, end);
  }
  return names;
}

void declare_function(std::string_view signature, std::initializer_list<std::string> types,
                      const std::string& result) {
  const auto names = names_in(signature);
  std::vector<std::string> parameters;
  for (const auto& type : types) {
    parameters.push_back(names.at(parameters.size() + 1) + type);
  }
  registry().functions += "  " + names[0] + "(" + joined(parameters, ", ") + "): " + result + ";\n";
}

void declare_later(void (*declare)(std::string_view), std::string_view signature) {
  registry().pending.emplace_back(declare, signature);
}

EMSCRIPTEN_BINDINGS(declarations) { emscripten::function("declarations", &declarations); }

}  // namespace bayes::bindings
