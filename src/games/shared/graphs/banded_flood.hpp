#pragma once

#include <array>
#include <optional>
#include <span>

#include "games/shared/graphs/graph.hpp"

namespace nimber::detail {

/// Finds the connected parts of several sets at once, among a graph's first 128 vertices. It serves graphs whose edges
/// join numbers that differ by one of a few amounts, as on boards and rings: all the edges of one difference are then
/// crossed by a shift. It needs `processor_runs_bit_kernels`.
class BandedFlood {
 public:
  static constexpr std::size_t most_vertices = 128;
  static constexpr std::size_t most_sets = 8;
  /// With more, a flood from vertex to vertex is as quick.
  static constexpr std::size_t most_bands = 10;

  struct Band {
    std::uint64_t difference;
    Bits<2> lower_ends;  ///< Of its edges.
  };
  /// Part k of set i has the index `k * most_sets + i`. Indices are sorted by size as they are found, which takes no
  /// branch.
  struct Parts {
    static constexpr std::size_t most = most_sets * most_vertices / 2;

    std::array<std::uint32_t, most_sets> lone_vertices;  ///< For each set, the count of those with no neighbour.
    std::array<std::uint64_t, most> low_words;
    std::array<std::uint64_t, most> high_words;
    std::array<std::uint16_t, most + 1> small;
    std::array<std::uint16_t, most + 1> large;
    std::size_t small_count = 0;
    std::size_t large_count = 0;
  };

  /// Nothing if the graph has too many differences. A part of at most `small_size` vertices counts as small.
  [[nodiscard]] static std::optional<BandedFlood> of(const BitGraph& graph, unsigned small_size);

  [[nodiscard]] std::span<const Band> bands() const { return bands_; }

  /// `sets` has `words` words for each set, and none of them has a vertex above `highest`.
  void split(std::span<const std::uint64_t> sets, std::size_t words, std::size_t highest, Parts& parts) const;

 private:
  std::vector<Band> bands_;
  unsigned small_size_ = 0;
};

}  // namespace nimber::detail
