#include "models/contours.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "diagnostics/ranks.hpp"
#include "distributions/multivariate.hpp"
#include "math/error.hpp"

namespace bayes {
namespace {

struct Node {
  int column;
  int row;
  auto operator<=>(const Node&) const = default;
};

/// Where an outline passes between two neighbouring nodes.
struct Crossing {
  Node inside;
  Node outside;
  auto operator<=>(const Crossing&) const = default;
};

bool on_grid(const DensityGrid& grid, Node node) {
  return node.column >= 0 && node.column < grid.x.size() && node.row >= 0 &&
         node.row < grid.y.size();
}

// Marching squares. A border of cells around the grid counts as outside, which closes every ring,
// and a saddle joins its two inside corners, which keeps a thin diagonal ridge whole.
std::map<Crossing, Crossing> link_crossings(const DensityGrid& grid, double level) {
  const auto inside = [&](Node node) {
    return on_grid(grid, node) && grid.log_density(node.row, node.column) >= level;
  };
  std::map<Crossing, Crossing> next;
  for (int column = -1; column < grid.x.size(); ++column) {
    for (int row = -1; row < grid.y.size(); ++row) {
      const std::array<Node, 4> corners{
          {{column, row}, {column + 1, row}, {column + 1, row + 1}, {column, row + 1}}};
      const auto corner = [&](std::size_t turn) { return corners[turn % 4]; };
      for (std::size_t leave = 0; leave < 4; ++leave) {
        if (!inside(corner(leave)) || inside(corner(leave + 1))) {
          continue;
        }
        std::size_t enter = leave + 2;
        while (!inside(corner(enter))) {
          ++enter;
        }
        next[{corner(leave), corner(leave + 1)}] = {corner(enter), corner(enter - 1)};
      }
    }
  }
  return next;
}

void add_point(Curve& ring, const DensityGrid& grid, double level, Crossing crossing) {
  const Node from = crossing.inside;
  const Node to = on_grid(grid, crossing.outside) ? crossing.outside : from;
  const double high = grid.log_density(from.row, from.column);
  const double low = grid.log_density(to.row, to.column);
  const double share = high > low ? (high - level) / (high - low) : 0;
  ring.x.push_back(std::lerp(grid.x[from.column], grid.x[to.column], share));
  ring.y.push_back(std::lerp(grid.y[from.row], grid.y[to.row], share));
}

std::vector<Curve> rings_at(const DensityGrid& grid, double level) {
  std::map<Crossing, Crossing> next = link_crossings(grid, level);
  std::vector<Curve> rings;
  while (!next.empty()) {
    Curve& ring = rings.emplace_back();
    Crossing crossing = next.begin()->first;
    add_point(ring, grid, level, crossing);
    while (const auto link = next.extract(crossing)) {
      crossing = link.mapped();
      add_point(ring, grid, level, crossing);
    }
  }
  return rings;
}

}  // namespace

void GridWindow::validate() const {
  require_positive("The width of the window", x[1] - x[0]);
  require_positive("The height of the window", y[1] - y[0]);
  require_between("The number of points along a side", points, 2, 1000);
}

DensityGrid tabulate_density(const GridWindow& window,
                             const std::function<double(double, double)>& log_density) {
  const int points = window.points;
  DensityGrid grid{Eigen::VectorXd::LinSpaced(points, window.x[0], window.x[1]),
                   Eigen::VectorXd::LinSpaced(points, window.y[0], window.y[1]),
                   Eigen::MatrixXd(points, points)};
  for (int column = 0; column < points; ++column) {
    for (int row = 0; row < points; ++row) {
      grid.log_density(row, column) = log_density(grid.x[column], grid.y[row]);
    }
  }
  return grid;
}

DensityGrid target_grid(const TargetModel& model, const GridWindow& window) {
  const AnyTarget target(model);
  require(target.dimension() == 2, "Only a target with two parameters can be drawn on a plane.");
  Eigen::VectorXd point(2);
  return tabulate_density(window, [&](double x, double y) {
    point << x, y;
    return target.log_density(point);
  });
}

std::vector<DensityContour> density_contours(const DensityGrid& grid,
                                             const std::vector<double>& masses) {
  const Eigen::MatrixXd& heights = grid.log_density;
  require(heights.size() > 0 && heights.rows() == grid.y.size() && heights.cols() == grid.x.size(),
          "A grid needs a log density for each x and y.");
  require(!heights.hasNaN() && std::isfinite(heights.maxCoeff()),
          "The density must be a number everywhere in the window, and positive somewhere.");
  const SortedDraws sorted = sort_draws(elements(heights));
  std::vector<double> mass_below;
  mass_below.reserve(sorted.size());
  double total = 0;
  for (const SortedDraw& node : sorted) {
    total += std::exp(node.value - sorted.back().value);
    mass_below.push_back(total);
  }
  std::vector<DensityContour> contours;
  for (const double mass : masses) {
    const double outside = (1 - require_between("A contour's mass", mass, 0, 0.999999)) * total;
    const auto lowest = std::ranges::lower_bound(mass_below, outside) - mass_below.begin();
    contours.push_back({mass, rings_at(grid, sorted[lowest].value)});
  }
  return contours;
}

Curve normal_ellipse(const Eigen::VectorXd& centre, const Eigen::MatrixXd& covariance,
                     std::array<int, 2> axes, double mass) {
  require(covariance.rows() == centre.size() && covariance.cols() == centre.size() &&
              centre.allFinite(),
          "The centre needs one finite value for each row and column of the covariance.");
  for (const int axis : axes) {
    require_between("An axis", axis, 0, centre.size() - 1.0);
  }
  const Eigen::MatrixXd lower =
      PositiveDefinite::checked("The covariance", covariance(axes, axes)).factor();
  const double radius = std::sqrt(-2 * std::log1p(-require_between("The mass", mass, 0, 0.999999)));
  constexpr int sides = 96;
  Curve outline;
  for (int i = 0; i <= sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    const double first = radius * std::cos(angle);
    const double second = radius * std::sin(angle);
    outline.x.push_back(centre[axes[0]] + lower(0, 0) * first);
    outline.y.push_back(centre[axes[1]] + lower(1, 0) * first + lower(1, 1) * second);
  }
  return outline;
}

}  // namespace bayes
