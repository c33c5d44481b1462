#pragma once

#include "bugs/graph/subgraph.hpp"
#include "bugs/plan/plan.hpp"
#include "bugs/plan/posterior.hpp"

namespace bayes::bugs {

struct ConjugateDraw {
  Method method = Method::none;
  /// One for each variable.
  Exprs draws;
};

/// A draw from the full conditional of a continuous scalar, or of the variables of a Dirichlet or a
/// Wishart node, if that belongs to a known family.
ConjugateDraw conjugate_draw(const Posterior& posterior, Graph& graph,
                             std::span<const int> variables, Dependence& varies);

/// Joint draws of as many variables as are normal together given the rest.
std::vector<GaussianUpdate> gaussian_blocks(const Posterior& posterior);

}  // namespace bayes::bugs
