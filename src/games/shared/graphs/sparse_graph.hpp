#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/lists.hpp"
#include "games/shared/graphs/vertex_moves.hpp"

// A graph of any size is the `Lists` of each vertex's neighbours, in rising order and each once.

namespace nimber::detail {

using Vertices = std::vector<std::uint32_t>;

/// The one or two vertices that name a move.
struct Take {
  std::uint32_t a;
  std::uint32_t b;  ///< Not below `a`.

  friend bool operator==(const Take&, const Take&) = default;
  friend bool operator<(const Take& one, const Take& other) {
    return one.a != other.a ? one.a < other.a : one.b < other.b;
  }
};

template <class Visitor>
void for_each_take(const Lists& graph, const VertexMoves& moves, const Visitor& visit) {
  for (std::uint32_t a = 0; a < graph.owners(); ++a) {
    if (moves.takes_one) visit(Take{a, a});
    for (const std::uint32_t b : moves.takes_pair ? graph[a] : std::span<const std::uint32_t>()) {
      if (b > a) visit(Take{a, b});
    }
  }
}

/// All that a move takes, in no order.
template <class Visitor>
void for_each_taken(const Lists& graph, const VertexMoves& moves, Take take, const Visitor& visit) {
  visit(take.a);
  if (take.b != take.a) visit(take.b);
  if (take.b != take.a || !moves.with_neighbours) return;
  for (const std::uint32_t next : graph[take.a]) visit(next);
}

/// The graph on some of its vertices, numbered in the order given.
[[nodiscard]] Lists induced_graph(const Lists& graph, std::span<const std::uint32_t> vertices);
/// With its vertices in reverse order.
[[nodiscard]] Lists mirrored_graph(const Lists& graph);
/// The connected parts of what is left, each in rising order.
[[nodiscard]] std::vector<Vertices> connected_parts(const Lists& graph, std::vector<bool> left);

/// Whether reversing the numbers keeps the edges, and swaps each vertex with one that is not its neighbour. The second
/// player then wins, as `Pairings` tells.
[[nodiscard]] bool is_paired_by_reversal(const Lists& graph);
/// A move in the middle that leaves such a graph.
[[nodiscard]] std::optional<Take> take_to_pairing(const Lists& graph, const VertexMoves& moves);

/// A connected graph, numbered breadth first from one of its ends.
struct LaidOutGraph {
  Vertices order;  ///< The numbers that the vertices had.
  Lists graph;

  /// The order goes by the shape alone, as far as that is quick to tell. So equal graphs get one of a few numberings,
  /// and graphs that start alike get numberings that start alike. Short limbs come first, and twins in a row.
  [[nodiscard]] static LaidOutGraph of(const Lists& graph) { return std::move(from_both_ends(graph)[0]); }
  /// The lesser comes first.
  [[nodiscard]] static std::array<LaidOutGraph, 2> from_both_ends(const Lists& graph);
};

}  // namespace nimber::detail
