#include "bugs/data/read.hpp"

#include <set>
#include <string>
#include <utility>

#include "bugs/data/rectangular.hpp"
#include "bugs/data/value.hpp"

namespace bayes::bugs {
namespace {

using data::Value;
using data::ValueKind;
using Sets = std::vector<std::vector<DataArray>>;

/// Adds the members of a list as one set, and each list inside it as another.
void add_sets(std::vector<Value> members, Sets& sets) {
  std::vector<DataArray> arrays;
  std::set<std::string> names;
  for (Value& value : members) {
    if (value.kind == ValueKind::list) {
      add_sets(std::move(value.members), sets);
      continue;
    }
    if (value.name.empty()) {
      fail(value.span, "This value has no name.", "Write it as name = value.");
    }
    // JAGS keeps the state of its own generators among the initial values.
    if (value.name.starts_with(".RNG.")) {
      continue;
    }
    if (value.kind == ValueKind::text) {
      fail(value.span, value.name + " is not made of numbers.", "Number its categories from 1.");
    }
    if (!names.insert(value.name).second) {
      fail(value.span, value.name + " is given twice.");
    }
    if (value.dims.empty() && value.numbers.size() != 1) {
      value.dims = {static_cast<int>(value.numbers.size())};
    }
    arrays.push_back({std::move(value.name), std::move(value.dims), std::move(value.numbers)});
  }
  if (!arrays.empty()) {
    sets.push_back(std::move(arrays));
  }
}

}  // namespace

Sets read_data_sets(std::string_view text) {
  data::Scanner scanner(text);
  Sets sets;
  std::vector<Value> values;
  while (scanner.next().kind != data::TokenKind::end) {
    if (scanner.accept(";") || scanner.accept(",")) {
      continue;
    }
    if (!scanner.next().is_name()) {
      scanner.unexpected("a name", "Data look like N <- 3, or list(N = 3, y = c(1, 0, 2)).");
    }
    if (scanner.after_next().is("[")) {
      sets.push_back(data::read_rectangular(scanner));
      continue;
    }
    std::string name;
    if (!scanner.after_next().is("(")) {
      name = scanner.take().text;
      if (!scanner.accept("<-") && !scanner.accept("=")) {
        scanner.unexpected("“<-” after " + name);
      }
    }
    values.push_back(data::read_value(scanner));
    values.back().name = std::move(name);
  }
  add_sets(std::move(values), sets);
  return sets;
}

}  // namespace bayes::bugs
