#pragma once

#include <array>
#include <vector>

#include "verify/proofs/stated_sets.hpp"

namespace nimber::detail::proofs {

/// The values of small graphs in normal play, by the mex rule.
class SmallParts {
 public:
  /// The most vertices that it takes under a rule.
  [[nodiscard]] static unsigned reach(StatedSets::Rule rule) {
    return rule == StatedSets::Rule::node_kayles ? most_vertices : most_in_table;
  }

  explicit SmallParts(const StatedSets& game)
      : rule_(game.rule),
        joined_(game.elements),
        values_(std::size_t{2} << pairs(std::min(game.small, most_in_table))) {
    for (unsigned a = 0; a < game.elements; ++a)
      for_each_element(game.neighbours[a], [&](unsigned b) { joined_[a][b] = 1; });
    for (unsigned mask = 1; mask < half; ++mask) {
      for (unsigned bits = 0; bits < half; ++bits)
        packed_[mask][bits] = static_cast<std::uint8_t>(2U * packed_[mask & (mask - 1)][bits] +
                                                        (bits >> first_of(std::uint64_t{mask}) & 1U));
    }
  }

  /// Of a set that is not empty.
  template <class Set>
  [[nodiscard]] unsigned value(const Set& set) {
    std::array<unsigned, most_vertices> members;
    unsigned count = 0;
    std::uint64_t edges = 0;
    for_each_element(set, [&](unsigned vertex) {
      std::uint64_t earlier = 0;
      for (unsigned i = count; i-- > 0;) earlier = 2 * earlier + joined_[vertex][members[i]];
      edges |= earlier << pairs(count);
      members[count++] = vertex;
    });
    return value_of(count, edges);
  }

 private:
  static constexpr unsigned most_vertices = 11;
  static constexpr unsigned most_in_table = 7;
  /// A set of vertices is two digits in this base.
  static constexpr unsigned half = 64;

  [[nodiscard]] static constexpr unsigned pairs(unsigned count) { return count * (count - 1) / 2; }

  /// Vertices a < b are joined if `edges` has the bit `pairs(b) + a`.
  [[nodiscard]] unsigned value_of(unsigned count, std::uint64_t edges) {
    if (count == 0) return 0;
    if (count > most_in_table) return mex(count, edges);
    std::uint8_t& kept = values_[static_cast<std::size_t>(edges) | std::size_t{1} << pairs(count)];
    if (kept == 0) kept = static_cast<std::uint8_t>(1 + mex(count, edges));
    return kept - 1U;
  }

  [[nodiscard]] unsigned value_within(std::uint64_t edges, std::uint64_t left) {
    const std::uint64_t low = left % half;
    const unsigned low_count = size_of(low);
    unsigned count = 0;
    std::uint64_t kept = 0;
    for (std::uint64_t rest = left; rest != 0; rest &= rest - 1, ++count) {
      const unsigned b = first_of(rest);
      const std::uint64_t row = edges >> pairs(b) & ((1U << b) - 1);
      kept |= (packed_[low][row % half] | std::uint64_t{packed_[left / half][row / half]} << low_count) << pairs(count);
    }
    return value_of(count, kept);
  }

  [[nodiscard, gnu::noinline]] unsigned mex(unsigned count, std::uint64_t edges) {
    std::uint64_t reached = 0;
    const auto reach_without = [&](std::uint64_t taken) {
      reached |= std::uint64_t{1} << value_within(edges, ((1U << count) - 1) & ~taken);
    };
    for (unsigned b = 0; b < count; ++b) {
      const std::uint64_t earlier = edges >> pairs(b) & ((1U << b) - 1);
      if (rule_ == StatedSets::Rule::node_kayles) {
        std::uint64_t later = 0;
        for (unsigned c = b + 1; c < count; ++c) later |= (edges >> (pairs(c) + b) & 1U) << c;
        reach_without(earlier | 1U << b | later);
        continue;
      }
      if (rule_ == StatedSets::Rule::graph_kayles) reach_without(1U << b);
      for_each_element(earlier, [&](unsigned a) { reach_without(1U << a | 1U << b); });
    }
    return first_of(~reached);
  }

  StatedSets::Rule rule_;
  std::vector<std::array<std::uint8_t, most_elements>> joined_;
  std::array<std::array<std::uint8_t, half>, half> packed_{};  ///< For a mask and bits: those under it, side by side.
  std::vector<std::uint8_t> values_;  ///< 1 more than a value, by the edges under a leading 1; or 0 until it is known.
};

}  // namespace nimber::detail::proofs
