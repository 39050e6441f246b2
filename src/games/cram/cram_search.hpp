#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/bits.hpp"
#include "nimber/search.hpp"
#include "nimber/types.hpp"

namespace nimber::detail {

/// Whether canonical forms try a quarter turn too. On a longer board the shapes that could turn are small and few, and
/// to test them all costs more than to search some twice.
[[nodiscard]] constexpr bool turns_cram_shapes(std::size_t stride, std::size_t lines) { return lines <= stride + 1; }

/// Cram on bits. Each line of the board is followed by an empty bit, so two cells are adjacent exactly when they are
/// 1 or `stride` bits apart, wherever the shape lies. A canonical shape is therefore just shifted down to bit 0.
template <std::size_t words>
class CramSearch {
 public:
  using Position = Bits<words>;
  /// Tuned together with `weight`.
  static constexpr SearchOrder search_order{.open_small_value = 22,
                                            .never_searched = 45,
                                            .lighter_part_share = 5,
                                            .lighter_part_bonus = 11,
                                            .seeks_zero = 9,
                                            .seeks_each_unit = 8,
                                            .bounded_bonus = 27};

  CramSearch(std::size_t stride, std::size_t lines)
      : stride_(stride),
        images_((lines * stride - 2) / group_bits + 1),
        turned_(((stride - 1) * stride - 2) / group_bits + 1) {
    const std::size_t width = stride - 1;
    for (std::size_t cell = 0; cell + 1 < lines * stride; ++cell) {
      const std::size_t line = cell / stride;
      const std::size_t across = cell % stride;
      line_start_[cell] = static_cast<std::uint8_t>(cell - across);
      if (across == width) {
        gaps_.insert(cell);
        continue;
      }
      if (line < width && turns_cram_shapes(stride, lines)) square_.insert(cell);
      for (unsigned group = 0; group < 1U << group_bits; ++group) {
        for (unsigned flips = 0; flips < 4 && (group >> cell % group_bits & 1U) != 0; ++flips) {
          const auto place = [&](std::size_t y, std::size_t height, std::size_t x) {
            return (flips / 2 == 1 ? height - 1 - y : y) * stride + (flips % 2 == 1 ? width - 1 - x : x);
          };
          images_[cell / group_bits][group][flips].insert(place(line, lines, across));
          if (line < width) turned_[cell / group_bits][group][flips].insert(place(across, width, line));
        }
      }
    }
  }

  template <class Visitor>
  void for_each_move(Position cells, const Visitor& visit) const {
    while (!(cells & gaps_).empty()) cells = cells << 1;
    (cells & cells >> 1).for_each([&](std::size_t cell) {
      visit(cells - Position::only(cell) - Position::only(cell + 1));
    });
    (cells & cells >> stride_).for_each([&](std::size_t cell) {
      visit(cells - Position::only(cell) - Position::only(cell + stride_));
    });
  }

  template <class Visitor>
  void for_each_component(const Position& position, const Visitor& visit) const {
    for (Position cells = without_idle_cells(position); !cells.empty();) {
      Position part = Position::only(cells.lowest());
      for (Position before; !(part == before) && !(part == cells);) {
        for (int step = 0; step < 4; ++step) {
          before = part;
          part = grown(part, cells);
        }
      }
      cells = cells - part;
      visit(part);
    }
  }

  [[nodiscard]] Position canonical(const Position& component) const {
    const Position cells = component >> line_start_[component.lowest()];
    const Position least = least_image(images_, cells);
    return (cells - square_).empty() ? std::min(least, least_image(turned_, cells)) : least;
  }

  /// Few moves are light, and so are compact shapes, which meet again in the table; corridors and branches are heavy.
  /// The factors minimise the nodes searched on boards of 28 to 42 cells, and only change the order of work.
  [[nodiscard]] int weight(const Position& cells) const {
    const Position right = cells & cells >> 1;
    const Position left = cells & cells << 1;
    const Position down = cells & cells >> stride_;
    const Position up = cells & cells << stride_;
    const Position across = right & left;
    const Position along = down & up;
    const Position branches = (across & (down | up)) | (along & (right | left));
    const Position links = (across | along | ((right | left) & (down | up))) - branches;
    const Position ends = cells - links - branches;
    const Position by_end = cells & (ends << 1 | ends >> 1 | ends << stride_ | ends >> stride_);
    const Position blocks = right & right >> stride_;
    const Position in_block = blocks | blocks << 1 | (blocks | blocks << 1) << stride_;
    const auto count = [](const Position& set) { return static_cast<int>(set.count()); };
    const auto pairs = [&](const Position& set) { return count(set & set >> 1) + count(set & set >> stride_); };
    const int shape =
        15 * (count(across) + count(along)) + 7 * count(links - in_block) - 25 * count(blocks) - 4 * count(in_block);
    const int forks = 5 * count(branches) + 8 * count(across & along) + 7 * pairs(branches) - 4 * pairs(links);
    const int dead_ends = 5 * count(ends) + 7 * count(by_end & branches) + 5 * count(by_end & in_block);
    return std::max(10 * pairs(cells) + shape + forks - dead_ends, 1);
  }

  /// No value passes the length of the game. And if a half turn maps the shape to itself with no domino and no cell
  /// fixed, the second player wins by mirroring.
  [[nodiscard]] Value value_bound(const Position& cells) const {
    const Position turned = reversed(cells);
    if (!(turned >> turned.lowest() == cells)) return cells.count() / 2;
    const std::size_t last = cells.highest();
    const auto fixes = [&](std::size_t length) {
      return last >= length && (last - length) % 2 == 0 && cells.contains((last - length) / 2) &&
             cells.contains((last + length) / 2);
    };
    return fixes(0) || fixes(1) || fixes(stride_) ? cells.count() / 2 : 0;
  }

 private:
  /// Tables for more bits at once would not fit the L1 cache.
  static constexpr std::size_t group_bits = 6;
  using Images = std::vector<std::array<std::array<Position, 4>, 1U << group_bits>>;

  [[nodiscard]] Position grown(const Position& part, const Position& cells) const {
    Position wider = (part | part << 1 | part >> 1 | part << stride_ | part >> stride_) & cells;
    // A carry runs to the end of each line's stretch at once.
    if constexpr (words == 1) wider.words[0] |= ~(cells.words[0] + wider.words[0]) & cells.words[0];
    return wider;
  }

  /// Drops lone cells, and all but one of the dead ends at any cell, since only one of those can ever be covered.
  [[nodiscard]] Position without_idle_cells(const Position& cells) const {
    const Position right = cells >> 1;
    const Position left = cells << 1;
    const Position down = cells >> stride_;
    const Position up = cells << stride_;
    const Position ends = cells - ((right & left) | (down & up) | ((right | left) & (down | up)));
    const Position by_one = cells & ends >> 1;
    const Position by_two = by_one | (cells & ends << 1);
    const Position by_three = by_two | (cells & ends >> stride_);
    const Position spare = ends & (by_one >> 1 | by_two << stride_ | by_three >> stride_);
    return (cells & (right | left | down | up)) - spare;
  }

  [[nodiscard]] static Position least_image(const Images& tables, Position cells) {
    std::array<Position, 4> images{};
    for (const auto& table : tables) {
      const std::array<Position, 4>& part = table[cells.words[0] % table.size()];
      cells = cells >> group_bits;
      for (std::size_t i = 0; i < 4; ++i) images[i] = images[i] | part[i];
    }
    for (Position& image : images) image = image >> image.lowest();
    const auto lesser = [](Position a, Position b) { return b < a ? b : a; };
    return lesser(lesser(images[0], images[1]), lesser(images[2], images[3]));
  }

  [[nodiscard]] static Position reversed(const Position& cells) {
    Position result;
    for (std::size_t i = 0; i < words; ++i) {
      std::uint64_t word = __builtin_bswap64(cells.words[i]);
      word = (word & 0x0F0F0F0F0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F0F0F0F0F);
      word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
      result.words[words - 1 - i] = (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
    }
    return result;
  }

  std::size_t stride_;
  Position gaps_;
  Position square_;  ///< The first lines, as many as the board is wide, if shapes are turned.
  std::array<std::uint8_t, 64 * words> line_start_{};
  Images images_;  ///< The four reflections.
  Images turned_;  ///< Those of the transpose, for shapes that fit across the board.
};

}  // namespace nimber::detail
