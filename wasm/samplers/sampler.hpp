#pragma once

#include <variant>

#include "samplers/chain.hpp"
#include "samplers/hierarchy_gibbs.hpp"
#include "samplers/metropolis_chains.hpp"
#include "samplers/plane_gibbs.hpp"

namespace bayes {

/// A sampler together with what it samples. Each alternative is a plain struct with a `kind` and
/// `ChainChunk advance(const ChainState&, int iterations) const`.
using Sampler = std::variant<PoissonGammaGibbs, RandomWalk, IndependenceChain, Componentwise,
                             NormalGibbs, CorrelatedGibbs>;

inline ChainChunk advance_chain(const Sampler& sampler, const ChainState& state, int iterations) {
  return std::visit([&](const auto& held) { return held.advance(state, iterations); }, sampler);
}

}  // namespace bayes
