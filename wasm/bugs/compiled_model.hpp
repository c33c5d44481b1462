#pragma once

#include "bugs/engine.hpp"
#include "bugs/plan/planner.hpp"

namespace bayes::bugs {

/// Each stage refers to those before it, so the whole never moves.
class CompiledModel {
 public:
  CompiledModel(SyntaxTree syntax, const std::vector<DataArray>& data,
                const CompileOptions& options);
  CompiledModel(const CompiledModel&) = delete;
  CompiledModel& operator=(const CompiledModel&) = delete;
  ~CompiledModel() = default;

  SyntaxTree tree;
  SamplerChoice choice;
  bool prior_only;
  Model model;
  Posterior posterior;
  Plans plans;
};

}  // namespace bayes::bugs
