#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"

// A *sketch* of Sprouts is a string of marks: each boundary with its end, and each region with its end.

namespace nimber::detail::proofs {

/// Marks below 3 are Glop's `0`, `1` and `2`: a spot with so many lines, which is written once.
inline constexpr char end_of_boundary = 3;
inline constexpr char end_of_region = 4;
/// From here on, a mark names a spot with one life, which is written twice: on one boundary, or in two regions.
inline constexpr unsigned least_letter = 5;
inline constexpr unsigned most_lives_in_land = 240;

[[nodiscard]] constexpr unsigned mark_at(std::string_view sketch, std::size_t at) {
  return static_cast<std::uint8_t>(sketch[at]);
}
[[nodiscard]] unsigned lives_in(std::string_view land);

/// The sketch of each land in Glop's notation, present or old. Throws `Flaw`.
[[nodiscard]] std::vector<std::string> read_sketches(std::string_view position);
[[nodiscard]] std::string glop_text(std::string_view land);

/// Writes a land in one way for all the names of its letters, the starts and the order of its boundaries, and the order
/// and the mirror images of its regions. Hashes only choose among such spellings, so equal results are equal games.
class LandSpeller {
 public:
  explicit LandSpeller(const Budget& budget) : budget_(budget) {}

  [[nodiscard]] std::string spelling(std::string_view land);

 private:
  using Colours = std::vector<std::uint64_t>;
  /// Each array has an entry for either direction of the walk.
  struct Boundary {
    std::size_t start;
    std::size_t length;
    std::size_t region;
    std::array<std::uint64_t, 2> hash;
  };

  void survey(std::string_view land);
  /// Hashes the walk from each mark, and so each boundary and region.
  void look(const Colours& colours);
  /// Colours each link by what is seen from it, until that tells no more apart. Returns the colours in order.
  Colours refine(Colours& colours);
  [[nodiscard]] std::string written(std::string_view land) const;

  const Budget& budget_;
  /// For each mark: what it is apart from a name, in each direction; or for a link, its index.
  std::vector<std::array<std::uint64_t, 2>> kinds_;
  std::vector<std::size_t> links_;
  std::size_t link_count_ = 0;
  std::vector<Boundary> boundaries_;
  std::vector<std::array<std::uint64_t, 2>> walks_;
  std::vector<std::array<std::uint64_t, 2>> regions_;
};

}  // namespace nimber::detail::proofs
