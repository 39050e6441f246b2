#include "games/shared/graphs/banded_isomorphisms.hpp"

#include <bit>
#include <cstring>

#include "core/cpu_dispatch.hpp"

namespace nimber::detail {
namespace {

using ColourLanes [[gnu::vector_size(32)]] = std::uint8_t;
using ColourPairs [[gnu::vector_size(32)]] = std::uint16_t;
using ColourQuads [[gnu::vector_size(32)]] = std::uint32_t;

/// Colours are matched by their low bits.
constexpr std::size_t colour_classes = 64;

/// A byte for each of 32 vertices.
struct alignas(32) Colours32 {
  ColourLanes of{};
};

/// Colour refinement (Weisfeiler and Leman): in each round, a vertex's colour is mixed with the sum of its neighbours'.
/// A colour is a byte, so all the edges of one band are crossed by one load. Colours only guide `match`, which then
/// checks every edge.
template <std::size_t vectors>
class BandedIsomorphisms final : public Isomorphisms {
 public:
  BandedIsomorphisms(std::span<const BandedFlood::Band> bands, std::uint64_t vertices) : Isomorphisms(vertices) {
    for (const BandedFlood::Band& given : bands) {
      Band band{given.difference, given.lower_ends.words[0] & vertices & vertices >> given.difference};
      Bits<1>{{band.lower_ends}}.for_each([&](std::size_t low) {
        const std::size_t high = low + band.difference;
        band.has_higher[low / 32].of[low % 32] = band.has_lower[high / 32].of[high % 32] = UINT8_MAX;
        neighbours_[low] |= std::uint64_t{1} << high;
        neighbours_[high] |= std::uint64_t{1} << low;
      });
      if (band.lower_ends != 0) bands_.push_back(band);
    }
  }

  /// Three sums over the vertices, of their last two colours.
  [[nodiscard]] NIMBER_BIT_KERNEL std::uint64_t invariant(std::uint64_t set) const override {
    Colouring earlier;
    Colouring last;
    refine(set, earlier, last);
    ColourPairs first{};
    ColourPairs second{};
    ColourPairs third{};
    const auto add = [&](ColourPairs& both) {
      both *= 0x9E37;
      both ^= both >> 7;
      first += both;
      second += both * both;
      both *= 0x79B9;
      third += both ^ both >> 8;
    };
    for (std::size_t i = 0; i < vectors; ++i) {
      const auto a = reinterpret_cast<ColourPairs>(earlier[i].of);
      const auto b = reinterpret_cast<ColourPairs>(last[i].of);
      ColourPairs of_even = (a & 0xFF) | b << 8;
      ColourPairs of_odd = a >> 8 | (b & 0xFF00);
      add(of_even);
      add(of_odd);
    }
    return mix_bits(sum_of(first) | sum_of(second) << 16 | sum_of(third) << 32);
  }

  /// Maps each vertex in turn to one of its colour, beside the image of a neighbour. It never goes back on a choice.
  [[nodiscard]] NIMBER_BIT_KERNEL bool match(std::uint64_t set, std::uint64_t other) const override {
    if (count_bits(set) != count_bits(other)) return false;
    Colouring earlier;
    Colouring of_set;
    Colouring of_other;
    refine(set, earlier, of_set);
    refine(other, earlier, of_other);
    std::array<std::uint64_t, colour_classes> coloured{};
    for (std::uint64_t rest = other; rest != 0; rest &= rest - 1) {
      const std::size_t colour = class_of(of_other, lowest(rest));
      coloured[colour] |= rest & (0 - rest);
    }
    Mapping mapping;
    mapping.around_image[64] = UINT64_MAX;
    std::uint64_t mapped = 0;
    std::uint64_t unused = other;
    for (std::uint64_t next = set & (0 - set); next != 0;) {
      const std::size_t vertex = lowest(next);
      const std::uint64_t choices =
          coloured[class_of(of_set, vertex)] & unused & mapping.around_image[lowest(neighbours_[vertex] & mapped)];
      if (choices == 0) return false;
      mapping.image[vertex] = static_cast<std::uint8_t>(lowest(choices));
      mapping.around_image[vertex] = neighbours_[lowest(choices)];
      unused -= choices & (0 - choices);
      mapped |= next & (0 - next);
      next = (next | neighbours_[vertex]) & set & ~mapped;
    }
    return unused == 0 && keeps_edges(mapping, set, other);
  }

 private:
  using Colouring = std::array<Colours32, vectors>;

  /// A fifth would find 1% more matches on Cram.
  static constexpr int rounds = 4;

  struct Band {
    std::uint64_t difference;
    std::uint64_t lower_ends;
    Colouring has_higher{};  ///< 255 for each vertex that has such an edge.
    Colouring has_lower{};
  };
  struct Mapping {
    std::array<std::uint8_t, 64> image;
    std::array<std::uint64_t, 65> around_image;  ///< The last is for the first vertex, which may go anywhere.
  };

  /// 64 for none.
  [[nodiscard]] static std::size_t lowest(std::uint64_t set) { return static_cast<std::size_t>(std::countr_zero(set)); }
  [[nodiscard]] static std::size_t class_of(const Colouring& colours, std::size_t vertex) {
    return reinterpret_cast<const std::uint8_t*>(colours.data())[vertex] % colour_classes;
  }

  [[nodiscard]] static std::uint64_t sum_of(const ColourPairs& lanes) {
    const auto words = reinterpret_cast<FourWords>(lanes);
    ColourPairs sums = lanes + reinterpret_cast<ColourPairs>(__builtin_shufflevector(words, words, 2, 3, 0, 1));
    const auto halves = reinterpret_cast<FourWords>(sums);
    sums += reinterpret_cast<ColourPairs>(__builtin_shufflevector(halves, halves, 1, 0, 3, 2));
    sums += reinterpret_cast<ColourPairs>(reinterpret_cast<FourWords>(sums) >> 32);
    sums += reinterpret_cast<ColourPairs>(reinterpret_cast<FourWords>(sums) >> 16);
    return sums[0];
  }

  /// 255 for each member.
  [[nodiscard]] static Colours32 spread(std::uint32_t set) {
    const auto copies = reinterpret_cast<ColourLanes>(ColourQuads{} + set);
    const ColourLanes bytes = __builtin_shufflevector(copies, copies, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1,
                                                      18, 18, 18, 18, 18, 18, 18, 18, 19, 19, 19, 19, 19, 19, 19, 19);
    const auto bits = reinterpret_cast<ColourLanes>(FourWords{} + 0x8040201008040201);
    return {reinterpret_cast<ColourLanes>((bytes & bits) == bits)};
  }

  /// Gives the colours of the last two rounds, with 0 outside the set.
  void refine(std::uint64_t set, Colouring& earlier, Colouring& last) const {
    // No band is as wide as the margins, and its masks drop what is read from them.
    alignas(64) std::array<std::uint8_t, 3 * sizeof(Colouring)> room;
    std::uint8_t* const colours = &room[sizeof(Colouring)];
    Colouring members;
    Colouring now;
    Colouring before;
#pragma GCC unroll 2
    for (std::size_t i = 0; i < vectors; ++i) {
      std::memset(room.data() + 32 * i, 0, 32);
      std::memset(colours + sizeof(Colouring) + 32 * i, 0, 32);
      members[i].of = spread(static_cast<std::uint32_t>(set >> 32 * i)).of;
      now[i].of = members[i].of & 0x5B;
    }
    for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 2
      for (std::size_t i = 0; i < vectors; ++i) {
        before[i].of = now[i].of;
        const ColourLanes stored = now[i].of;
        std::memcpy(colours + 32 * i, &stored, 32);
        now[i].of = (now[i].of ^ 0xA7) + now[i].of + now[i].of;
      }
      for (const Band& band : bands_) {
#pragma GCC unroll 2
        for (std::size_t i = 0; i < vectors; ++i) {
          ColourLanes higher;
          ColourLanes lower;
          std::memcpy(&higher, colours + 32 * i + band.difference, 32);
          std::memcpy(&lower, colours + 32 * i - band.difference, 32);
          now[i].of += (higher & band.has_higher[i].of) + (lower & band.has_lower[i].of);
        }
      }
#pragma GCC unroll 2
      for (std::size_t i = 0; i < vectors; ++i) {
        const ColourLanes mixed = now[i].of ^ now[i].of >> 3;
        now[i].of = (mixed + mixed + mixed) & members[i].of;
      }
    }
#pragma GCC unroll 2
    for (std::size_t i = 0; i < vectors; ++i) {
      earlier[i].of = before[i].of;
      last[i].of = now[i].of;
    }
  }

  /// Of a bijection: each edge goes to an edge, and `other` has no more.
  [[nodiscard]] bool keeps_edges(const Mapping& mapping, std::uint64_t set, std::uint64_t other) const {
    std::uint64_t all_kept = 1;
    unsigned surplus = 0;
    for (const Band& band : bands_) {
      const std::uint64_t edges = set & set >> band.difference & band.lower_ends;
      surplus += count_bits(other & other >> band.difference & band.lower_ends) - count_bits(edges);
      Bits<1>{{edges}}.for_each(
          [&](std::size_t low) { all_kept &= mapping.around_image[low] >> mapping.image[low + band.difference]; });
    }
    return all_kept != 0 && surplus == 0;
  }

  std::vector<Band> bands_;
  std::array<std::uint64_t, 64> neighbours_{};
};

}  // namespace

std::unique_ptr<Isomorphisms> banded_isomorphisms(std::span<const BandedFlood::Band> bands, std::uint64_t vertices) {
  if (vertices >> 32 == 0) return std::make_unique<BandedIsomorphisms<1>>(bands, vertices);
  return std::make_unique<BandedIsomorphisms<2>>(bands, vertices);
}

}  // namespace nimber::detail
