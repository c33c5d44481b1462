#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace bayes {

/// A generator's state as plain numbers, so that a chain can pause in one place and go on in
/// another.
using RandomState = std::array<std::uint32_t, 8>;

/// xoshiro256++ (Blackman and Vigna) and the base variates. Every draw is the same on every
/// platform, which the distributions of the standard library do not promise.
class Random {
 public:
  using result_type = std::uint64_t;

  /// Streams with the same seed and different numbers are independent; a chain takes one each.
  explicit Random(std::uint32_t seed, std::uint32_t stream = 0);
  explicit Random(const RandomState& state);

  [[nodiscard]] RandomState state() const;

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

  result_type operator()() {
    const std::uint64_t result = std::rotl(words_[0] + words_[3], 23) + words_[0];
    const std::uint64_t shifted = words_[1] << 17U;
    words_[2] ^= words_[0];
    words_[3] ^= words_[1];
    words_[1] ^= words_[2];
    words_[0] ^= words_[3];
    words_[2] ^= shifted;
    words_[3] = std::rotl(words_[3], 45);
    return result;
  }

  /// Strictly between 0 and 1, so its logarithm and its odds are finite.
  double uniform() {
    return (static_cast<double>(static_cast<std::int64_t>((*this)() >> 12U)) + 0.5) * 0x1p-52;
  }

  /// A whole number from 0 to `count` - 1.
  int index(int count) { return static_cast<int>(uniform() * count); }

  double normal();
  double exponential();

  /// Gamma with rate 1. For a tiny shape most of the mass lies below the smallest double and the
  /// draw rounds to 0; `log_gamma` keeps it.
  double gamma(double shape);
  double log_gamma(double shape);

 private:
  std::array<std::uint64_t, 4> words_{};
};

}  // namespace bayes
