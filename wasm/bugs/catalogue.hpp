#pragma once

#include <string>
#include <vector>

namespace bayes::bugs {

struct CatalogueParameter {
  std::string name;
  std::string meaning;
};

/// A distribution or a function of the language, for hover and completion.
struct CatalogueEntry {
  std::string name;
  std::vector<std::string> aliases;
  bool distribution = false;
  std::string summary;
  std::vector<CatalogueParameter> parameters;
};

std::vector<CatalogueEntry> catalogue();

}  // namespace bayes::bugs
