#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace nimber::detail {

/// A set of values, in words that it does not own. The last word stays empty, so some value is always missing.
class ValueBits {
 public:
  ValueBits() = default;
  explicit ValueBits(std::uint64_t* words) : words_(words) {}

  /// Without the last one, for values below `range`.
  [[nodiscard]] static std::size_t words_for(std::size_t range) { return (range + 63) / 64; }

  [[nodiscard]] std::uint64_t* words() const { return words_; }
  [[nodiscard]] bool has(std::size_t value) const { return (words_[value / 64] >> (value % 64) & 1U) != 0; }
  void add(std::size_t value) const { words_[value / 64] |= std::uint64_t{1} << (value % 64); }
  void add_all(std::span<const std::uint64_t> others) const {
    std::uint64_t* word = words_;
    for (const std::uint64_t other : others) *word++ |= other;
  }

  [[nodiscard]] std::size_t first_missing(std::size_t from) const {
    std::size_t word = from / 64;
    std::uint64_t missing = ~words_[word] & ~std::uint64_t{0} << (from % 64);
    while (missing == 0) missing = ~words_[++word];
    return 64 * word + static_cast<std::size_t>(std::countr_zero(missing));
  }

  /// The least value that only `other` has, which there must be.
  [[nodiscard]] std::size_t first_missing_of(ValueBits other) const {
    std::size_t word = 0;
    while ((other.words_[word] & ~words_[word]) == 0) ++word;
    return 64 * word + static_cast<std::size_t>(std::countr_zero(other.words_[word] & ~words_[word]));
  }

 private:
  std::uint64_t* words_ = nullptr;
};

}  // namespace nimber::detail
