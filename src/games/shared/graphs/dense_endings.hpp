#pragma once

#include <array>
#include <bit>
#include <optional>
#include <vector>

#include "core/cpu_dispatch.hpp"
#include "games/shared/graphs/small_graphs.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace nimber::detail {

/// Answers questions about the small components of a dense graph, where a vertex takes its neighbours with it. Play
/// there ends within a few moves, so a search on one word of vertices, with no table and no parts, is quicker than to
/// look the options up. It needs `processor_runs_bit_kernels`.
class DenseEndings {
 public:
  /// It is only worth using where one instruction gathers bits.
#if defined(__x86_64__)
  static constexpr bool is_fast = true;
  [[nodiscard, gnu::target("bmi2")]] static std::uint64_t gather(std::uint64_t bits, std::uint64_t mask) {
    return _pext_u64(bits, mask);
  }
#else
  static constexpr bool is_fast = false;
  [[nodiscard]] static std::uint64_t gather(std::uint64_t bits, std::uint64_t mask) {
    std::uint64_t gathered = 0;
    for (unsigned place = 0; mask != 0; mask &= mask - 1) gathered |= (bits >> std::countr_zero(mask) & 1U) << place++;
    return gathered;
  }
#endif

  explicit DenseEndings(const SmallGraphs& small) : small_(small), edges_within_(std::size_t{1} << most_vertices) {
    for (std::size_t set = 1; set < edges_within_.size(); ++set) {
      const std::size_t last = Bits<1>{{set}}.highest();
      const std::size_t earlier = set - (std::size_t{1} << last);
      edges_within_[set] = edges_within_[earlier] | std::uint64_t{earlier} << SmallGraphs::pairs_among(last);
    }
  }

  struct Answer {
    std::optional<bool> found;  ///< Nothing if the set is too large or too sparse to tell soon.
    unsigned nodes = 0;
  };

  /// Whether an option of `set` has this value.
  template <std::size_t words>
  [[nodiscard]] Answer has_option(const std::vector<Bits<words>>& neighbours, const Bits<words>& set,
                                  unsigned value) const {
    const unsigned count = set.count();
    if (count > most_searched) return {};
    Ending ending;
    ending.taken[64] = 0;
    const MemberList<words> members(set);
    unsigned all_taken = 0;
    for (std::size_t index = 0; index < count; ++index) {
      std::uint64_t row = 0;
      for (std::size_t i = words; i-- > 0;)
        row = row << count_bits(set.words[i]) | gather(neighbours[members[index]].words[i], set.words[i]);
      ending.taken[index] = row | std::uint64_t{1} << index;
      all_taken += count_bits(row) + 1;
    }
    if (!ends_soon(count, all_taken, value)) return {};
    const bool found = move_to(value, (std::uint64_t{1} << count) - 1, ending) != 0;
    return {ending.nodes < most_nodes ? std::optional(found) : std::nullopt, ending.nodes};
  }

 private:
  /// The most whose adjacency fits in a word.
  static constexpr std::size_t most_vertices = 11;
  /// On queens' graphs, larger sets gain more from meeting again in the table than it costs.
  static constexpr unsigned most_searched = 52;
  /// A few milliseconds. A set may be dense and yet fall apart, which this search does not see.
  static constexpr unsigned most_nodes = 1U << 14;

  /// A set's vertices, numbered from 0 in their order.
  struct Ending {
    std::array<std::uint64_t, 65> taken;  ///< By a move on each. The last is for no vertex.
    unsigned nodes = 0;                   ///< From `most_nodes` on, results mean nothing.
  };

  /// Whether a few average moves leave one word of adjacency. Each smaller value is a further question at every node,
  /// so a larger value allows fewer moves.
  [[nodiscard]] static bool ends_soon(unsigned count, unsigned all_taken, unsigned value) {
    constexpr std::array<int, 5> moves_for_value = {4, 4, 2, 2, 1};
    const float share_left = 1 - static_cast<float>(all_taken) / static_cast<float>(count * count);
    auto left = static_cast<float>(count);
    for (int move = 0; move < moves_for_value[std::min(value, 4U)]; ++move) left *= share_left;
    return left < most_vertices;
  }

  /// The bit of a vertex whose move leaves this value, or 0. Those that leave least are tried first.
  [[nodiscard, gnu::noinline]] NIMBER_BIT_KERNEL std::uint64_t move_to(unsigned value, std::uint64_t set,
                                                                       Ending& ending) const {
    if (ending.nodes == most_nodes) return 0;
    ++ending.nodes;
    std::array<std::uint64_t, most_searched> by_size{};
    std::uint64_t sizes = 0;
    Bits<1>{{set}}.for_each([&](std::size_t vertex) {
      const unsigned size = count_bits(set & ~ending.taken[vertex]);
      by_size[size] |= std::uint64_t{1} << vertex;
      sizes |= std::uint64_t{1} << size;
    });
    std::uint64_t refuted = 0;
    for (; sizes != 0; sizes &= sizes - 1) {
      const auto size = static_cast<unsigned>(std::countr_zero(sizes));
      for (std::uint64_t moves = by_size[size] & ~refuted; moves != 0; moves &= (moves - 1) & ~refuted) {
        const std::uint64_t left = set & ~ending.taken[Bits<1>{{moves}}.lowest()];
        if (size <= most_vertices) {
          if (is_worth(value, size, edges_of(left, ending))) return moves & (0 - moves);
          continue;
        }
        // The two moves commute, so this one would answer the reply as well.
        const std::uint64_t reply = move_to(value, left, ending);
        refuted |= reply;
        if (reply == 0 && reaches_all_below(value, left, ending)) return moves & (0 - moves);
      }
    }
    return 0;
  }

  [[nodiscard]] bool reaches_all_below(unsigned value, std::uint64_t set, Ending& ending) const {
    unsigned smaller = 0;
    while (smaller < value && move_to(smaller, set, ending) != 0) ++smaller;
    return smaller == value;
  }

  /// As in `SmallGraphs`.
  [[nodiscard]] static std::uint64_t edges_of(std::uint64_t set, const Ending& ending) {
    std::uint64_t edges = 0;
    std::uint64_t later = set & (set - 1);
#pragma GCC unroll 16
    for (std::size_t index = 1; index < most_vertices; ++index, later &= later - 1) {
      const std::uint64_t around = ending.taken[static_cast<std::size_t>(std::countr_zero(later))];
      edges |= gather(around, set - later) << SmallGraphs::pairs_among(index);
    }
    return edges;
  }

  /// The options that are in the table of small graphs come first, with no branch, and often answer.
  [[nodiscard]] bool is_worth(unsigned wanted, unsigned count, std::uint64_t edges) const {
    if (count <= small_.reach()) return value(count, edges) == wanted;
    const std::size_t all = (std::size_t{1} << count) - 1;
    std::uint64_t reached = 0;
    std::array<std::size_t, most_vertices + 1> large;
    std::size_t large_count = 0;
    for (std::size_t vertex = 1; vertex <= all; vertex *= 2) {
      const std::size_t left = left_by(vertex, all, edges);
      const std::size_t is_small = count_bits(left) <= small_.reach() ? 1 : 0;
      large[large_count] = left;
      large_count += 1 - is_small;
      reached |= std::uint64_t{is_small} << value_within(left & (0 - is_small), edges);
    }
    for (std::size_t i = 0; i < large_count && (reached >> wanted & 1U) == 0; ++i)
      reached |= std::uint64_t{1} << value_within(large[i], edges);
    return static_cast<unsigned>(std::countr_one(reached)) == wanted;
  }

  /// `vertex` is a bit of `all`.
  [[nodiscard]] std::size_t left_by(std::size_t vertex, std::size_t all, std::uint64_t edges) const {
    const auto others = static_cast<std::size_t>(gather(~edges, edges_within_[all] - edges_within_[all - vertex]));
    // Those from the vertex on move up, to make room for it.
    return others + (others & (0 - vertex));
  }

  [[nodiscard]] unsigned value_within(std::size_t set, std::uint64_t edges) const {
    return value(count_bits(set), gather(edges, edges_within_[set]));
  }

  [[nodiscard]] unsigned value(unsigned count, std::uint64_t edges) const {
    const auto compute = [&] { return mex_of_options(count, edges); };
    return count <= small_.reach() ? small_.value_of(count, static_cast<std::uint32_t>(edges), compute) : compute();
  }

  [[nodiscard, gnu::noinline]] NIMBER_BIT_KERNEL unsigned mex_of_options(unsigned count, std::uint64_t edges) const {
    const std::size_t all = (std::size_t{1} << count) - 1;
    unsigned reached = 0;
    for (std::size_t vertex = 1; vertex <= all; vertex *= 2)
      reached |= 1U << value_within(left_by(vertex, all, edges), edges);
    return static_cast<unsigned>(std::countr_one(reached));
  }

  const SmallGraphs& small_;
  std::vector<std::uint64_t> edges_within_;  ///< For each set of vertices, the bits of all its pairs.
};

}  // namespace nimber::detail
