#pragma once

// Every univariate family, with its probabilities and quantiles.
#include "distributions/beta.hpp"
#include "distributions/beta_counts.hpp"
#include "distributions/categorical.hpp"
#include "distributions/counts.hpp"
#include "distributions/gamma.hpp"
#include "distributions/log_scale.hpp"
#include "distributions/noncentral.hpp"
#include "distributions/survival.hpp"
#include "distributions/symmetric.hpp"
#include "distributions/tails.hpp"
