#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/function_ref.hpp"

// The vector loops, compiled once for each instruction set. docs/method.md explains planes, taps and indices.

namespace nimber::detail {

/// Far taps and the check work on a block of heaps at once; the chain works on a strip.
inline constexpr std::size_t block_heaps = 256;
inline constexpr std::size_t strip_heaps = 32;
/// Taps shorter than this are close, and are applied to a strip at a time.
inline constexpr std::size_t close_heaps = block_heaps / 2;
inline constexpr std::size_t close_unroll = 3;
/// With up to this many planes the marks of a heap fit in a word, its row.
inline constexpr std::size_t most_narrow_planes = 8;
inline constexpr std::size_t most_planes = 31;
/// A hunt among indices tries so many splits before it looks for a match.
inline constexpr std::size_t bytes_at_once = 128;

/// The loads whose OR gives one plane of marks.
struct TapProgram {
  struct Group {
    std::uint32_t loads;
    std::uint32_t twist;  ///< After the loads, bit b of every byte moves to bit b XOR twist.
  };
  std::vector<Group> groups;
  std::vector<std::int32_t> offsets;
};

/// A tap that lands inside a strip.
struct NearTap {
  std::uint8_t distance;
  std::uint8_t index;
};

/// The close taps of a chain with few planes. They have few different indices, so for each index the recent heaps are
/// written as a *copy*: rows that are ready to be ORed in.
struct NarrowPlan {
  /// The heaps before a block, the block, and a strip of zeros.
  static constexpr std::size_t heaps_in_copy = close_heaps + block_heaps + strip_heaps;
  /// The longest distance that the chain may follow in scalars.
  static constexpr std::size_t longest_shadow = 5;

  std::size_t row_bytes = 0;
  std::vector<std::uint8_t> copy_indices;
  std::size_t near_copies = 0;        ///< The first ones, which have a tap that lands inside a strip.
  std::vector<std::int32_t> offsets;  ///< From a heap's row in the first copy. Padded to a multiple of `close_unroll`.

  /// Row (index + 1) * strip_heaps + d holds the marks that a heap with that index puts on the heap d after it.
  std::vector<std::uint8_t> forward;
  /// By index, the same for the heaps from 1 to `longest_shadow` after it, inverted.
  std::array<std::array<std::uint64_t, 65>, longest_shadow> left_free{};

  [[nodiscard]] std::size_t copy_bytes() const { return heaps_in_copy * row_bytes; }
};

/// What the chain needs to turn marks into values.
struct ChainPlan {
  std::size_t planes = 0;
  std::size_t stride = 0;          ///< From one plane to the next.
  std::vector<TapProgram> middle;  ///< By plane: the taps from half a block long to a block.
  std::vector<NearTap> near;       ///< By rising distance.
  NarrowPlan narrow;
  /// With more planes than it serves: the close taps, in groups padded to a multiple of `close_unroll` loads.
  std::vector<TapProgram> close;

  /// A value is the XOR of entries for its index's two nibbles, and of `odd_flip` on odd heaps.
  std::array<std::uint8_t, 16> low_byte_by_low{}, low_byte_by_high{}, high_byte_by_high{};
  std::uint8_t odd_flip = 0;
  std::uint8_t deleted_bit = 1;
};

struct ChainBlock {
  std::uint8_t* planes;   ///< Plane 0 at the block's first heap.
  std::uint8_t* indices;  ///< Likewise. A rare heap has 255.
  std::uint8_t* far;      ///< The marks of the far taps, `block_heaps` for each plane, and zeros up to a whole row.
  std::uint8_t* copies;   ///< Scratch space for those of a `NarrowPlan`.
  std::uint16_t* values;
  std::uint8_t* rare_below;  ///< For each heap, how many rare values are less than its own.
  bool starts_odd;
  std::size_t ready_planes;                     ///< Those whose far marks are there. All, for a `NarrowPlan`.
  FunctionRef<void(std::size_t)> gather_plane;  ///< Brings the far marks of another.
};

/// A tap whose partners are not in the planes.
struct DistantTap {
  const std::uint16_t* partners;
  std::size_t skipped;  ///< Heaps at the start of the block that are too small to have a partner.
  std::uint16_t index;
  std::uint16_t mask;
  bool by_parity;
  bool zero_is_common;  ///< On the first partner.
};

/// Bit j of entry [k][x] says that nibble k of the j-th value sought is x.
using NibbleSieve = std::array<std::array<std::uint8_t, 16>, 4>;

/// 16-bit values as two arrays of bytes.
struct SplitBytes {
  const std::uint8_t* low;
  const std::uint8_t* high;
};

struct Kernel {
  std::string_view name;
  /// ORs a program's marks for a block into `marks`.
  void (*gather)(const TapProgram& program, const std::uint8_t* planes, std::uint8_t* marks);
  /// ORs a tap's marks for a block into the planes from `from` to below `to`.
  void (*mark_distant)(const DistantTap& tap, std::size_t from, std::size_t to, std::uint8_t* marks);
  /// Gives each heap of a block its least unmarked common value. Returns how many had one within the planes.
  std::size_t (*chain)(const ChainPlan& plan, const ChainBlock& block);
  /// Which rare indices of one plane the heaps of a block need and the probes miss. False if there are none.
  bool (*unwitnessed)(const TapProgram& probes, const std::uint8_t* planes, const std::uint8_t* rare_below,
                      std::size_t plane, std::uint8_t* missing);
  /// The first i below `count` with small[i] XOR large[-i] equal to `value`, or `count`.
  std::size_t (*find_pair)(const std::uint16_t* small, const std::uint16_t* large, std::size_t count,
                           std::uint16_t value);
  /// Lists some i from 1 to `count` with a[-i] XOR b[-i] equal to `byte`, small ones first, until `found` is full.
  /// Returns how many. `count` is a multiple of `bytes_at_once`.
  std::size_t (*find_bytes)(const std::uint8_t* a, const std::uint8_t* b, std::size_t count, std::uint8_t byte,
                            std::span<std::uint32_t> found);
  /// Turns 64 bytes into each of `words` words, with a bit for each byte that is not 0, and zeroes them.
  void (*take_bits)(std::uint8_t* bytes, std::size_t words, std::uint64_t* bits);
  /// Which of eight values occur among a[i] XOR b[i]. `count` is a multiple of 64; all values fit in `nibbles`.
  unsigned (*sift)(SplitBytes a, SplitBytes b, std::size_t count, const NibbleSieve& sieve, unsigned nibbles);
  /// Sets two planes of marks for each sixteen values, from the bytes that lie at these distances before a block. All
  /// are below 16 times `sixteens`, which is 1 or 2.
  void (*mark_bytes)(const std::uint8_t* block, std::span<const std::size_t> distances, unsigned sixteens,
                     std::uint8_t* marks);
};

/// Those that this processor can run, fastest first.
[[nodiscard]] std::vector<const Kernel*> vector_kernels();

}  // namespace nimber::detail
