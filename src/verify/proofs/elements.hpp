#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "core/numbers.hpp"

// Sets of elements, as the bits of a `std::uint64_t`, a `Wide` or a `Widest`. The solver has its own.

namespace nimber::detail::proofs {

inline constexpr unsigned most_elements = 256;

struct Widest {
  Wide low = 0;
  Wide high = 0;

  explicit operator bool() const { return (low | high) != 0; }
  Widest operator~() const { return {~low, ~high}; }
  Widest operator&(const Widest& b) const { return {low & b.low, high & b.high}; }
  Widest operator|(const Widest& b) const { return {low | b.low, high | b.high}; }
  Widest& operator&=(const Widest& b) { return *this = *this & b; }
  Widest& operator|=(const Widest& b) { return *this = *this | b; }
  Widest operator<<(unsigned by) const {
    if (by >= 128) return {0, low << (by - 128)};
    return {low << by, high << by | low >> 1 >> (127 - by)};
  }
  Widest operator>>(unsigned by) const {
    if (by >= 128) return {high >> (by - 128), 0};
    return {low >> by | high << 1 << (127 - by), high >> by};
  }
  bool operator==(const Widest& b) const { return low == b.low && high == b.high; }
  bool operator<(const Widest& b) const { return high != b.high ? high < b.high : low < b.low; }
};

template <class Set>
inline constexpr unsigned words_in = sizeof(Set) / 8;

[[nodiscard]] inline std::uint64_t word_of(std::uint64_t set, unsigned /*index*/) { return set; }
[[nodiscard]] inline std::uint64_t word_of(Wide set, unsigned index) {
  return static_cast<std::uint64_t>(index == 0 ? set : set >> 64);
}
[[nodiscard]] inline std::uint64_t word_of(const Widest& set, unsigned index) {
  return word_of(index < 2 ? set.low : set.high, index % 2);
}

template <class Set>
[[nodiscard]] Set narrowed(const Widest& set) {
  if constexpr (std::is_same_v<Set, Widest>) {
    return set;
  } else {
    return static_cast<Set>(set.low);
  }
}

template <class Set>
[[nodiscard]] Set singleton(unsigned element) {
  if constexpr (std::is_same_v<Set, Widest>) {
    const Wide bit = Wide{1} << element % 128;
    const Wide if_high = 0 - Wide{element / 128};
    return {bit & ~if_high, bit & if_high};
  } else {
    return Set{1} << element;
  }
}

template <class Set>
[[nodiscard]] bool holds(const Set& set, unsigned element) {
  return (word_of(set, element / 64) >> element % 64 & 1U) != 0;
}

template <class Set>
[[nodiscard]] bool is_empty(const Set& set) {
  return set == Set{};
}

template <class Set>
[[nodiscard]] bool is_within(const Set& inner, const Set& outer) {
  return is_empty(inner & ~outer);
}

template <class Set>
[[nodiscard]] unsigned size_of(const Set& set) {
  std::uint64_t total = 0;
  for (unsigned i = 0; i < words_in<Set>; ++i) {
    const std::uint64_t pairs = word_of(set, i) - (word_of(set, i) >> 1 & UINT64_MAX / 3);
    const std::uint64_t fours = (pairs & UINT64_MAX / 5) + (pairs >> 2 & UINT64_MAX / 5);
    total += ((fours + (fours >> 4)) & UINT64_MAX / 17) * (UINT64_MAX / 255) >> 56;
  }
  return static_cast<unsigned>(total);
}

// These two take a set that is not empty.
template <class Set>
[[nodiscard]] unsigned first_of(const Set& set) {
  unsigned i = 0;
  while (i + 1 < words_in<Set> && word_of(set, i) == 0) ++i;
  return 64 * i + static_cast<unsigned>(__builtin_ctzll(word_of(set, i)));
}
template <class Set>
[[nodiscard]] unsigned last_of(const Set& set) {
  unsigned i = words_in<Set> - 1;
  while (i > 0 && word_of(set, i) == 0) --i;
  return 64 * i + 63 - static_cast<unsigned>(__builtin_clzll(word_of(set, i)));
}

template <class Set, class Visitor>
void for_each_element(const Set& set, const Visitor& visit) {
  for (unsigned i = 0; i < words_in<Set>; ++i) {
    for (std::uint64_t rest = word_of(set, i); rest != 0; rest &= rest - 1)
      visit(64 * i + static_cast<unsigned>(__builtin_ctzll(rest)));
  }
}

/// With `to[element]` for each element.
template <class Set, class Map>
[[nodiscard]] Set image_of(const Set& set, const Map& to) {
  Set image{};
  for_each_element(set, [&](unsigned element) { image |= singleton<Set>(to[element]); });
  return image;
}

}  // namespace nimber::detail::proofs
