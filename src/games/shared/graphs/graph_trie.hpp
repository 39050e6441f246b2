#pragma once

#include <utility>
#include <vector>

#include "core/budget.hpp"
#include "core/lists.hpp"
#include "nimber/errors.hpp"

namespace nimber::detail {

/// A number for each graph that has been met, with its vertices in their order; and its value, once that is known.
///
/// A graph is spelled vertex by vertex, each as the distances back to its earlier neighbours. Graphs that start alike
/// share that much, so one that differs from another only near its end is found in a few steps, however long it is.
class GraphTrie {
 public:
  using Node = std::uint32_t;
  static constexpr Node empty_graph = 0;
  static constexpr std::uint32_t unknown = UINT32_MAX;

  explicit GraphTrie(Budget& budget) : claim_(budget, "the table of graphs") {}

  /// Each vertex is an edge to each earlier neighbour, the farthest first, with the last marked. One that has none is a
  /// marked edge of distance 0.
  [[nodiscard]] Node with_edge(Node graph, std::uint32_t distance, bool is_last) {
    const Entry wanted{graph, 2 * distance + (is_last ? 1 : 0)};
    // A chain that was added at once lies in a row, and needs no slots.
    if (graph + 1 == entries_.size()) return add(wanted);
    if (entries_[graph + 1].is(wanted)) return graph + 1;
    const std::size_t slot = slot_of(wanted);
    if (slots_[slot] != 0) return slots_[slot];
    if (2 * (hashed_ + 1) > slots_.size()) grow();
    const Node added = add(wanted);
    slots_[slot_of(wanted)] = added;
    ++hashed_;
    return added;
  }

  [[nodiscard]] std::uint32_t& value(Node graph) { return entries_[graph].value; }

  [[nodiscard]] Lists graph_of(Node graph) const {
    std::vector<std::uint32_t> symbols;
    std::size_t vertices = 0;
    for (; graph != empty_graph; graph = entries_[graph].before)
      vertices += symbols.emplace_back(entries_[graph].symbol) % 2;
    return Lists::of(vertices, [&](const auto& add_neighbour) {
      std::uint32_t vertex = 0;
      for (auto symbol = symbols.rbegin(); symbol != symbols.rend(); ++symbol) {
        if (const std::uint32_t distance = *symbol / 2; distance != 0) {
          add_neighbour(vertex, vertex - distance);
          add_neighbour(vertex - distance, vertex);
        }
        vertex += *symbol % 2;
      }
    });
  }

 private:
  struct Entry {
    Node before = 0;
    std::uint32_t symbol = 0;
    std::uint32_t value = unknown;

    [[nodiscard]] bool is(const Entry& other) const { return before == other.before && symbol == other.symbol; }
  };

  [[nodiscard]] std::size_t slot_of(const Entry& wanted) const {
    auto slot =
        static_cast<std::size_t>(mix_bits(std::uint64_t{wanted.before} << 32 | wanted.symbol) & (slots_.size() - 1));
    while (slots_[slot] != 0 && !entries_[slots_[slot]].is(wanted)) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  Node add(const Entry& entry) {
    if (entries_.size() == INT32_MAX) throw LimitError("the table of graphs is at its limit of 2^31 edges");
    claim_.reserve(entries_, entries_.size() + 1);
    entries_.push_back(entry);
    return static_cast<Node>(entries_.size() - 1);
  }

  void grow() {
    claim_.add(Wide{slots_.size()} * 2 * sizeof(Node));
    const std::vector<Node> old = std::exchange(slots_, std::vector<Node>(2 * slots_.size()));
    for (const Node node : old) {
      if (node != 0) slots_[slot_of(entries_[node])] = node;
    }
    claim_.resize(excess(claim_.bytes(), old.size() * sizeof(Node)));
  }

  Claim claim_;
  std::vector<Entry> entries_ = {{0, 0, 0}};
  std::vector<Node> slots_ = std::vector<Node>(16);
  std::size_t hashed_ = 0;
};

}  // namespace nimber::detail
