#pragma once

#include "games/shared/graphs/graph_trie.hpp"
#include "games/shared/graphs/sparse_graph.hpp"

namespace nimber::detail {

/// The values of connected graphs of any size, by the mex rule, each shape once. Where play leaves few shapes, as on a
/// long thin graph, an option takes a time that does not grow with the length. Values and lines of play have no limit.
///
/// Work that has taken `most_ticks` is given up, and what it has found is kept.
class GraphTable {
 public:
  GraphTable(const VertexMoves& moves, Budget& budget) : moves_(moves), budget_(budget), trie_(budget) {}

  [[nodiscard]] std::optional<Value> value(const Lists& graph, std::uint64_t most_ticks = UINT64_MAX);
  /// The moves to options of that value, in rising order.
  [[nodiscard]] std::optional<std::vector<Take>> takes_worth(const Lists& graph, Value target,
                                                             std::uint64_t most_ticks = UINT64_MAX);
  /// The graphs whose options it has listed.
  [[nodiscard]] std::uint64_t listed() const { return listed_; }

 private:
  class Splitter;
  /// A connected graph.
  struct Part {
    std::uint32_t vertices;
    GraphTrie::Node node;
  };

  void allow(std::uint64_t ticks);
  [[nodiscard]] std::optional<Value> value_of(Part root);
  /// Gives it its value, or else adds the parts that this waits for.
  void visit(Part part, std::vector<Part>& waiting, Claim& claim);

  /// Of a laid-out graph. It is unknown if parts have been added that it waits for.
  [[nodiscard]] std::uint32_t mex_of_options(const Lists& graph, std::vector<Part>& waiting, Claim& claim);

  VertexMoves moves_;
  Budget& budget_;
  GraphTrie trie_;
  std::uint64_t last_tick_ = 0;
  std::uint64_t listed_ = 0;
};

}  // namespace nimber::detail
