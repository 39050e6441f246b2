#pragma once

#include <bit>

#include "core/budget.hpp"
#include "core/lists.hpp"

namespace nimber::detail {

/// Some nodes below 2^31 for each node: its followers, or its leaders. A crowded list is kept as bits, so a dense graph
/// takes a bit for each pair of nodes, and a sparse one four bytes for each move.
class NodeSets {
 public:
  using Node = std::uint32_t;

  /// The claim grows with it.
  explicit NodeSets(Claim& claim) : claim_(claim) {}

  /// To the set of the next owner.
  void add(Node node) {
    if (lists_.items.size() == lists_.items.capacity()) make_room();
    lists_.items.push_back(node);
  }
  /// Of nodes below the bound.
  void end_set(std::size_t bound);
  /// Makes it the reverse of other sets: the leaders, if those are the followers. Returns how often each node occurs in
  /// it.
  [[nodiscard]] std::vector<std::uint32_t> reverse(const NodeSets& others, Budget& budget);

  [[nodiscard]] std::size_t owners() const { return lists_.owners(); }

  /// A node that was added twice may be visited twice.
  template <class Visitor>
  void for_each(std::size_t owner, Budget& budget, const Visitor& visit) const {
    const std::span<const std::uint32_t> items = lists_[owner];
    if (!are_bits(items)) {
      budget.tick(1 + items.size());
      for (const Node node : items) visit(node);
      return;
    }
    budget.tick(items[0] - bits_follow);
    for (std::uint32_t word = 1; word < items.size(); ++word) {
      for (std::uint32_t bits = items[word]; bits != 0; bits &= bits - 1)
        visit(32 * (word - 1) + static_cast<Node>(std::countr_zero(bits)));
    }
  }

 private:
  /// In a first item, plus how many they are.
  static constexpr std::uint32_t bits_follow = 1U << 31;

  [[nodiscard]] static bool are_bits(std::span<const std::uint32_t> items) {
    return !items.empty() && items[0] >= bits_follow;
  }
  void make_room();
  /// Calls `visit(node, first, mask)` for all that it holds: the node is in the set of owner `first + i` for each bit
  /// i. `first` is a multiple of 32.
  template <class Visitor>
  void for_each_by_32_owners(Budget& budget, const Visitor& visit) const;

  Claim& claim_;
  Lists lists_;
  std::vector<std::uint32_t> bits_;
  bool has_bits_ = false;
};

}  // namespace nimber::detail
