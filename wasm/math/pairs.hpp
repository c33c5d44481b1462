#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numbers>

#include "math/log_space.hpp"

/// Two doubles at a time, which is the width of WebAssembly's SIMD.
namespace bayes::simd {

using Pair [[gnu::vector_size(16)]] = double;
using PairBits [[gnu::vector_size(16)]] = std::uint64_t;

inline Pair both(double x) { return Pair{x, x}; }

inline Pair load(const double* from) {
  Pair pair;
  std::memcpy(&pair, from, sizeof pair);
  return pair;
}

inline void store(double* into, Pair pair) { std::memcpy(into, &pair, sizeof pair); }
inline double total(Pair pair) { return pair[0] + pair[1]; }
inline PairBits bits(Pair pair) { return std::bit_cast<PairBits>(pair); }
inline Pair from_bits(PairBits pattern) { return std::bit_cast<Pair>(pattern); }
inline Pair magnitude(Pair x) { return from_bits(bits(x) & ~bits(both(-0.0))); }

/// x where a comparison holds, and 0 elsewhere.
inline Pair where(auto comparison, Pair x) {
  return from_bits(std::bit_cast<PairBits>(comparison) & bits(x));
}

/// The bits of 2^(i / 256), less what `exp_below_overflow` adds back along with the exponent.
extern const std::array<std::uint64_t, 256> exp_table;

/// For x below 709. What would be subnormal is 0. Tang's (1989) table method.
inline Pair exp_below_overflow(Pair x) {
  constexpr double rounder = 0x1.8p52;
  constexpr double step_high = 0x1.62e42fef8p-9;
  constexpr double step_low = 0x1.1cf79abc9e3b4p-44;
  const Pair shifted = x * (256 * std::numbers::log2e) + rounder;
  const Pair steps = shifted - rounder;
  const Pair r = x - steps * step_high - steps * step_low;
  const PairBits whole = bits(shifted);
  const Pair scale =
      from_bits(PairBits{exp_table[whole[0] & 255U], exp_table[whole[1] & 255U]} + (whole << 44U));
  const Pair r2 = r * r;
  const Pair series = r + r2 * (0.5 + r * (1.0 / 6) + r2 * (1.0 / 24));
  return where(~(x < -708), scale + scale * series);
}

inline Pair exp_of_minus_magnitude(Pair x) { return exp_below_overflow(-magnitude(x)); }
inline Pair exp(Pair x) { return x > 709 ? both(infinity) : exp_below_overflow(x); }

/// For positive normal numbers, by the series of atanh about the nearest power of 2.
inline Pair log_of_normal(Pair x) {
  constexpr std::uint64_t root_half = 0x3FE6A09E667F3BCDULL;
  const PairBits exponent = (bits(x) + (0x3FF0000000000000ULL - root_half)) >> 52U;
  const Pair m = from_bits(bits(x) - ((exponent - 1023) << 52U));
  const Pair power = from_bits(exponent | bits(both(0x1p52))) - (0x1p52 + 1023);
  const Pair s = (m - 1) / (m + 1);
  const Pair z = s * s;
  const Pair z2 = z * z;
  const Pair z4 = z2 * z2;
  const Pair low = (2.0 / 3 + z * (2.0 / 5)) + z2 * (2.0 / 7 + z * (2.0 / 9));
  const Pair high = (2.0 / 11 + z * (2.0 / 13)) + z2 * (2.0 / 15 + z * (2.0 / 17));
  return power * std::numbers::ln2 + s * (2 + z * (low + z4 * (high + z4 * (2.0 / 19))));
}

inline Pair log(Pair x) {
  const auto normal = (x > 1e-300) & (x < 1e300);
  return (normal[0] & normal[1]) != 0 ? log_of_normal(x) : Pair{std::log(x[0]), std::log(x[1])};
}

/// log(1 + e^x), given `small`, which is e^-|x|. The quotient restores what rounding took from the
/// sum.
inline Pair softplus(Pair x, Pair small) {
  const Pair sum = 1 + small;
  return where(x > 0, x) + log_of_normal(sum) + (small - (sum - 1)) * (1 / sum);
}

}  // namespace bayes::simd
