#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "bugs/graph/graph.hpp"
#include "bugs/graph/subgraph.hpp"
#include "bugs/language/distribution.hpp"
#include "bugs/syntax/tree.hpp"

/// A model with its loops unrolled and its data in place.
namespace bayes::bugs {

struct Array {
  std::string name;
  /// A scalar's are {1}. Empty if the name is no variable's.
  std::vector<int> dims;
  /// Empty unless the array was given as data. NaN is missing.
  std::vector<double> data;
  /// Empty unless relations define the array. NaN marks an element that none does.
  Exprs values;
  std::vector<const Relation*> relations;

  bool exists() const { return !dims.empty() || !relations.empty(); }
  int size() const;
  bool has_datum(int offset) const { return !data.empty() && !std::isnan(data[offset]); }
  Expr at(int offset) const;
  bool scalar() const { return size() == 1; }
  /// "b[2,1]"
  std::string element_name(int offset) const;
};

inline bool is_missing(const Expr& x) { return x.constant() && std::isnan(x.scale); }

/// One use of a stochastic relation.
struct RandomNode {
  const Relation* relation = nullptr;
  const Distribution* distribution = nullptr;
  /// Where its value lies in the relation's array.
  std::vector<int> offsets;
  /// Numbers where it is observed.
  Exprs value;
  Exprs parameters;
  Ends truncation;
  /// The support, cut down by the truncation.
  Ends bounds;
  /// With guards for the parameters, but without the bounds.
  Expr log_density;
  /// Walls for the bounds that depend on other nodes.
  Expr walls;
  /// Walls for I(lower, upper).
  Expr censoring;
  /// Its unknowns are consecutive variables of the graph.
  int first_variable = 0;
  int variable_count = 0;
  /// Its place among the model's nodes.
  int index = 0;
  bool observed = false;

  bool truncated() const {
    return !truncation.lower.is(-infinity) || !truncation.upper.is(infinity);
  }
  /// A draw from its distribution, given its parents, between the bounds.
  Exprs draw(Graph& graph, const Ends& within) const;
};

struct Model {
  std::unique_ptr<Graph> graph = std::make_unique<Graph>();
  /// By the symbols of the syntax tree.
  std::vector<Array> arrays;
  /// Parents come before their children.
  std::deque<RandomNode> nodes;

  const Array& array_of(const RandomNode& node) const {
    return arrays[node.relation->target.symbol];
  }
  /// "y[3]", "p[2,1:4]"
  std::string name_of(const RandomNode& node) const;
};

/// Defines a node's variables by formulas for the elements of its value.
void define_variables(const RandomNode& node, ExprSpan formulas, Definitions& definitions);

}  // namespace bayes::bugs
