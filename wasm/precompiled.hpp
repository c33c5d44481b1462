#pragma once

// Parsing these takes most of the time that a source file needs, so the build does it once. Every
// file still includes what it uses.
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <numbers>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>
