#include "bindings/declarations.hpp"

#include <emscripten/bind.h>

#include <algorithm>
#include <list>

namespace bayes::bindings {
namespace {

struct Function {
  std::vector<std::string> names;
  std::span<const Slot> parameters;
  Describe result;
};

struct Registry {
  std::list<Function> functions;
  std::vector<Slot> aliases;
  std::vector<std::string_view> claimed;
  std::string types;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

/// True only the first time, so that a type that contains itself is declared once.
bool claim(std::string_view name) {
  auto& claimed = registry().claimed;
  if (std::ranges::find(claimed, name) != claimed.end()) {
    return false;
  }
  claimed.push_back(name);
  return true;
}

void declare_type(std::string_view name, const std::string& definition) {
  registry().types += "export type " + std::string(name) + " = " + definition + ";\n";
}

std::string declarations() {
  for (const Slot& alias : registry().aliases) {
    declare_type(alias.name, alias.type());
  }
  std::string text = "export interface Functions {\n";
  for (const auto& [names, slots, result] : registry().functions) {
    std::vector<std::string> parameters;
    for (const Slot& slot : slots) {
      parameters.push_back(names.at(parameters.size() + 1) +
                           enclosed(slot.optional ? "?: Input<" : ": Input<", slot.type, ">"));
    }
    text += "  " + names[0] + "(" + joined(parameters, ", ") +
            "): " + (result == nullptr ? "void" : result()) + ";\n";
  }
  return registry().types + text + "}";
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

std::string_view unqualified(std::string_view signature) {
  signature.remove_suffix(1);
  return signature.substr(signature.find_last_of(": ") + 1);
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const auto& part : parts) {
    result.append(result.empty() ? "" : separator).append(part);
  }
  return result;
}

std::string enclosed(std::string_view before, Describe type, std::string_view after) {
  return std::string(before).append(type()).append(after);
}

std::string union_of(std::span<const Slot> alternatives) {
  std::vector<std::string> types;
  for (const Slot& alternative : alternatives) {
    types.push_back(alternative.type());
  }
  return joined(types, " | ");
}

std::string declare_record(std::string_view name, std::string_view kind,
                           std::span<const Slot> fields) {
  if (claim(name)) {
    std::string members = kind.empty() ? "" : " kind: '" + std::string(kind) + "';";
    for (const Slot& field : fields) {
      members +=
          " " + camel_case(field.name) + enclosed(field.optional ? "?: " : ": ", field.type, ";");
    }
    declare_type(name, "{" + members + " }");
  }
  return std::string(name);
}

std::string declare_enumeration(std::string_view name, const std::vector<std::string>& values) {
  if (claim(name)) {
    declare_type(name, "'" + joined(values, "' | '") + "'");
  }
  return std::string(name);
}

const std::vector<std::string>& declare_function(std::string_view signature,
                                                 std::span<const Slot> parameters,
                                                 Describe result) {
  constexpr std::string_view punctuation = "(), ";
  Function& function = registry().functions.emplace_back(Function{{}, parameters, result});
  for (std::size_t start = 0; start != std::string_view::npos;) {
    const std::size_t end = signature.find_first_of(punctuation, start);
    function.names.emplace_back(signature.substr(start, end - start));
    start = signature.find_first_not_of(punctuation, end);
  }
  return function.names;
}

void declare_alias(std::string_view name, Describe type) {
  registry().aliases.push_back({name, type, false});
}

EMSCRIPTEN_BINDINGS(declarations) { emscripten::function("declarations", &declarations); }

}  // namespace bayes::bindings
