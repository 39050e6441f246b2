#pragma once

#include "core/budget.hpp"
#include "core/disjoint_sets.hpp"
#include "core/lists.hpp"

namespace nimber::detail {

/// One maximum matching of a graph, by Edmonds's blossoms, and the vertices that some maximum matching misses.
class Matching {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// Of the vertices that are not `absent`.
  Matching(const Lists& neighbours, const std::vector<bool>& absent, Budget& budget);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::uint32_t mate(std::uint32_t vertex) const { return mate_[vertex]; }
  [[nodiscard]] bool can_be_missed(std::uint32_t vertex) const { return label_[vertex] == Label::even_for_good; }

 private:
  /// By the length of an alternating path from the root. A search that finds no augmenting path leaves its labels for
  /// good: no later path enters its tree, and its even vertices are those that can be missed (Gallai and Edmonds).
  enum class Label : std::uint8_t { unreached, even, odd, even_for_good, out_of_play };

  void match_greedily();
  void search_from(std::uint32_t root);
  /// Returns whether it has augmented the matching.
  bool follow_edge(std::uint32_t from, std::uint32_t to);
  void reach(std::uint32_t vertex, Label label);

  [[nodiscard]] std::uint32_t common_base(std::uint32_t a, std::uint32_t b);
  void shrink_side(std::uint32_t vertex, std::uint32_t across, std::uint32_t base);

  const Lists& neighbours_;
  Budget& budget_;
  Claim claim_;
  std::size_t size_ = 0;
  std::vector<std::uint32_t> mate_;
  std::vector<Label> label_;
  std::vector<std::uint32_t> before_;   ///< The vertex before it on a path from the root that ends with a free edge.
  DisjointSets blossoms_;               ///< The root of each is its base.
  std::vector<std::uint64_t> visited_;  ///< By which call of `common_base`.
  std::uint64_t calls_ = 0;
  std::vector<std::uint32_t> reached_;
  std::vector<std::uint32_t> waiting_;  ///< The even vertices, in the order that their edges are followed.
};

}  // namespace nimber::detail
