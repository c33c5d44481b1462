#include "bugs/plan/conjugacy.hpp"

#include <algorithm>

#include "bugs/graph/algebra.hpp"
#include "bugs/graph/matrices.hpp"
#include "bugs/language/laws.hpp"
#include "bugs/plan/statistics.hpp"

namespace bayes::bugs {
namespace {

using Kind = Statistic::Kind;

// A posterior is proper, so where a variable is free to reach the end of a family's support, the
// parameter that governs that end must be valid. Elsewhere its validity has to be seen.
ConjugateDraw scalar_draw(Graph& graph, NaturalForm form, int x, const Range& range) {
  const bool open_below = form.lower_bounds.empty();
  const bool open_above = form.upper_bounds.empty();
  form.lower_bounds.emplace_back(range.lower);
  form.upper_bounds.emplace_back(range.upper);
  const auto from = [&](Method method, const Law& law, Expr first, Expr second) {
    return ConjugateDraw{method,
                         {draw(graph, law, Exprs{first, second}, greatest(form.lower_bounds),
                               least(form.upper_bounds))}};
  };
  const auto positive = [](const Expr& parameter) {
    const Range values = parameter.range();
    return values.lower > 0 || (values.lower == 0 && !values.stepped && !parameter.constant());
  };
  const bool unbounded_above = open_above && range.upper == infinity;
  if (form.coefficients.contains({Kind::product, x, x}) &&
      form.has_only({Kind::value, Kind::product})) {
    const Expr precision = -2 * form.coefficient({Kind::product, x, x});
    if (positive(precision) || (unbounded_above && open_below && range.lower == -infinity)) {
      const Expr variance = reciprocal(precision);
      return from(Method::conjugate_normal, laws::normal,
                  form.coefficient({Kind::value, x}) * variance, sqrt(variance));
    }
  }
  const Expr shape = form.coefficient({Kind::log, x}) + 1;
  const bool valid_shape = positive(shape) || (open_below && range.lower == 0);
  if (range.lower < 0 || !valid_shape) {
    return {};
  }
  if (range.upper <= 1 && form.has_only({Kind::log, Kind::log_complement})) {
    const Expr other = form.coefficient({Kind::log_complement, x}) + 1;
    if (positive(other) || (open_above && range.upper == 1)) {
      return from(Method::conjugate_beta, laws::beta, shape, other);
    }
  }
  if (form.coefficients.contains({Kind::value, x}) && form.has_only({Kind::value, Kind::log})) {
    const Expr rate = -form.coefficient({Kind::value, x});
    if (positive(rate) || unbounded_above) {
      return from(Method::conjugate_gamma, laws::gamma, shape, rate);
    }
  }
  return {};
}

ConjugateDraw dirichlet_draw(Graph& graph, const NaturalForm& form, std::span<const int> shares) {
  if (form.has_walls() || !form.has_only({Kind::log})) {
    return {};
  }
  Exprs concentrations;
  for (const int share : shares) {
    concentrations.push_back(form.coefficient({Kind::log, share}) + 1);
  }
  return {Method::conjugate_dirichlet, draw_dirichlet(graph, concentrations)};
}

ConjugateDraw wishart_draw(Graph& graph, const NaturalForm& form, ExprSpan matrix) {
  const int n = order_of(matrix);
  const Expr power = form.coefficient({Kind::special, 0});
  bool fits = !form.has_walls() && form.has_only({Kind::value, Kind::special});
  for (int k = 1; k < n; ++k) {
    fits = fits && form.coefficient({Kind::special, k}) == power;
  }
  if (!fits) {
    return {};
  }
  Exprs rate(matrix.size());
  for (int j = 0; j < n; ++j) {
    for (int i = j; i < n; ++i) {
      rate[i + j * n] =
          (i == j ? -2 : -1) * form.coefficient({Kind::value, matrix[i + j * n].node->variable});
    }
  }
  const Exprs drawn = draw_wishart(graph, rate, 2 * power + (n + 1));
  ConjugateDraw result{Method::conjugate_wishart};
  for (int j = 0; j < n; ++j) {
    for (int i = j; i < n; ++i) {
      result.draws.push_back(drawn[i + j * n]);
    }
  }
  return result;
}

}  // namespace

ConjugateDraw conjugate_draw(const Posterior& posterior, Graph& graph,
                             std::span<const int> variables, Dependence& varies) {
  const RandomNode& node = *posterior.node_of[variables[0]];
  const Structure structure = node.distribution->structure;
  // The log determinant of a matrix is the sum of these.
  Exprs log_pivots;
  if (structure == Structure::positive_definite) {
    log_pivots = Factors(node.value).pivots();
    std::ranges::transform(log_pivots, log_pivots.begin(), [](const Expr& x) { return log(x); });
  }
  std::optional<NaturalForm> form = natural_form(posterior.terms_of(variables), varies, log_pivots);
  if (!form) {
    return {};
  }
  if (structure == Structure::positive_definite) {
    return wishart_draw(graph, *form, node.value);
  }
  return structure == Structure::simplex
             ? dirichlet_draw(graph, *form, variables)
             : scalar_draw(graph, std::move(*form), variables[0], posterior.range(variables[0]));
}

}  // namespace bayes::bugs
