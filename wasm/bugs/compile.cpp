#include <algorithm>

#include "bugs/compiled_model.hpp"
#include "bugs/describe/notes.hpp"
#include "bugs/language/names.hpp"
#include "bugs/run/observations.hpp"
#include "bugs/syntax/parser.hpp"
#include "bugs/unroll/random_node.hpp"
#include "bugs/unroll/unroller.hpp"

namespace bayes::bugs {
namespace {

Model without_observations(Model model) {
  for (RandomNode& node : model.nodes) {
    // With numbers for parameters, I( , ) is a truncated prior, and not an observation.
    if (!std::ranges::all_of(node.parameters, &Expr::constant)) {
      node.censoring = 0;
    }
    if (node.observed) {
      hide_observation(node, *model.graph);
      for (int i = 0; i < length(node.value); ++i) {
        model.arrays[node.relation->target.symbol].values[node.offsets[i]] = node.value[i];
      }
    }
  }
  return model;
}

std::vector<Problem> warnings_for(const CompiledModel& compiled,
                                  const std::vector<DataArray>& data) {
  std::vector<Problem> warnings;
  std::vector<std::string_view> defined;
  defined.reserve(compiled.tree.model.relations.size());
  for (const Relation& relation : compiled.tree.model.relations) {
    defined.push_back(relation.target.name);
  }
  for (const DataArray& array : data) {
    if (std::ranges::count(compiled.tree.names, array.name) == 0) {
      warnings.push_back({{},
                          "The model does not use the data " + array.name + ".",
                          suggest(array.name, defined)});
    }
  }
  if (!compiled.prior_only && !data.empty() &&
      std::ranges::none_of(compiled.model.nodes, &RandomNode::observed)) {
    warnings.push_back(
        {{},
         "Nothing in the model is observed, so the draws are from its prior.",
         "To fit it, give data under the name of a variable that has a distribution."});
  }
  return warnings;
}

}  // namespace

CompiledModel::CompiledModel(SyntaxTree syntax, const std::vector<DataArray>& data,
                             const CompileOptions& options)
    : tree(std::move(syntax)),
      choice(options.sampler.value_or(SamplerChoice::automatic)),
      prior_only(options.prior_only.value_or(false)),
      model(unroll(tree, data, options.data_seed.value_or(1))) {
  if (prior_only) {
    model = without_observations(std::move(model));
  }
  posterior = find_posterior(model);
  plans = make_plans(model, posterior, choice);
}

Compilation compile_model(std::string_view text, const std::vector<DataArray>& data,
                          const CompileOptions& options) {
  try {
    SyntaxTree tree = parse_model(text);
    if (std::vector<Problem> errors = check_names(tree); !errors.empty()) {
      return {.errors = std::move(errors)};
    }
    const auto compiled = std::make_shared<CompiledModel>(std::move(tree), data, options);
    return {.model = compiled, .warnings = warnings_for(*compiled, data)};
  } catch (const ModelError& error) {
    return {.errors = {error.problem()}};
  } catch (const InputError& error) {
    return {.errors = {{{}, error.what()}}};
  }
}

SyntaxCheck check_syntax(std::string_view text) {
  try {
    const SyntaxTree tree = parse_model(text);
    return {check_names(tree), find_notes(tree)};
  } catch (const ModelError& error) {
    return {{error.problem()}};
  }
}

std::vector<std::string> observation_names(const CompiledModel& model) {
  std::vector<std::string> names;
  for (const Observation& observation : observations_of(model)) {
    names.push_back(model.model.name_of(*observation.node));
  }
  return names;
}

}  // namespace bayes::bugs
