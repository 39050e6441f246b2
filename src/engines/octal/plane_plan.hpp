#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engines/octal/frontier.hpp"

namespace nimber::detail {

/// Far taps at least this long can run on other threads while the chain is up to three blocks behind.
inline constexpr std::size_t lookahead_blocks = 4;
inline constexpr Heap detached_distance = lookahead_blocks * block_heaps;

/// For each heap of a strip. A load is put at half a cycle, and twice that for the half of them that cross a cache
/// line.
inline constexpr double cycles_a_load = 0.75 / strip_heaps;

/// A move seen from the heap it is made on: the heap `distance` back, XOR a fixed small part with this index.
struct Tap {
  Heap distance;
  unsigned index;
  /// It stands for one tap for each lag of the joined planes, of which `distance` is the longest.
  bool joined = false;

  friend bool operator==(const Tap&, const Tap&) = default;
};

/// How much more one splitting move takes than another, if they are served together from joined planes. Else 0.
[[nodiscard]] Heap joined_spread(const OctalRule& rule);

/// A value without the lowest bit of the mask. Within a class that is one to one, keeps the order, and commutes with
/// XOR.
[[nodiscard]] inline unsigned index_of(Value value, const Mask& mask) {
  const Value below = (mask.bits & (0 - mask.bits)) - 1;
  return static_cast<unsigned>((value & below) | (value >> 1 & ~below));
}

/// The value with this index that is common, or rare, on `heap`.
[[nodiscard]] inline Value value_of(unsigned index, const Mask& mask, Heap heap, bool common) {
  const Value deleted = mask.bits & (0 - mask.bits);
  const Value spread = (index & (deleted - 1)) | (index & ~(deleted - 1)) << 1;
  return mask.is_common(spread, heap) == common ? spread : spread | deleted;
}

/// How the planes lie in memory.
struct PlaneShape {
  std::size_t planes = 0;
  std::size_t usual_planes = 0;  ///< Most blocks have no heap past these, and need no marks there.
  std::size_t rare_planes = 0;   ///< Those that the check may have to look at.
  Heap window = 0;               ///< Heaps kept before the first one of a pass.
  Heap longest_pass = 0;
  std::size_t stride = 0;
  Heap spread = 0;  ///< Unless it is 0, as many joined planes follow the others.
  /// Those are the OR of a plane shifted by each of these, which rise from 0 to `spread`.
  std::vector<Heap> lags;

  /// The last one holds indices, not bits.
  [[nodiscard]] std::size_t all_planes() const { return (spread > 0 ? 2 * planes : planes) + 1; }
  [[nodiscard]] std::size_t to_indices() const { return (all_planes() - 1) * stride; }
  [[nodiscard]] std::size_t bytes() const { return all_planes() * stride; }

  /// Nothing if recent values are too large for planes. `bytes` is what they should fit in.
  [[nodiscard]] static std::optional<PlaneShape> choose(const Frontier& frontier, std::uint64_t bytes);
};

/// Farther probes would offer more witnesses to choose from, but spread their loads over more of the cache.
inline constexpr Heap longest_probe = 16384;

/// A probe stays on the small side of every later split, so that it never pairs a heap with itself.
[[nodiscard]] inline Heap farthest_probe(const Frontier& frontier, const PlaneShape& shape) {
  return std::min({shape.window, longest_probe, frontier.size() / 2 - 1});
}

/// The loads that put the marks of these taps on plane `target`.
[[nodiscard]] TapProgram compile_taps(std::span<const Tap> taps, std::size_t target, const PlaneShape& shape,
                                      std::size_t unroll = 1);

/// Every move that can reach a common value, sorted by how it is best applied.
struct PlanePlan {
  using Tile = std::vector<TapProgram>;  ///< By plane, for taps that together touch about one L1 cache.

  PlanePlan(const Frontier& frontier, const PlaneShape& shape);
  /// Takes in the rare heaps that came after the plan was made.
  void add_new_rares(const Frontier& frontier);

  ChainPlan chain;
  Tile joining;                ///< Gives the joined planes of a block, after its chain.
  std::vector<Tile> attached;  ///< Must wait for the block before.
  std::vector<Tile> detached;
  std::vector<Tap> distant;  ///< Past the window, or new: applied heap by heap from the history.
  std::size_t detached_loads = 0;
  std::size_t new_taps = 0;
  std::size_t rares_known = 0;
};

}  // namespace nimber::detail
