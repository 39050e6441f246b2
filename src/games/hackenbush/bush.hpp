#pragma once

#include "core/lists.hpp"
#include "games/shared/graphs/spelled_graph.hpp"
#include "games/shared/wholes/whole_rules.hpp"

// A state of Hackenbush has a bit for each edge that still stands.

namespace nimber::detail {

/// A graph with some of its vertices on the ground, which count as one.
class Bush {
 public:
  /// The graph must outlive it.
  Bush(const SpelledGraph& graph, std::vector<std::uint32_t> grounds);

  [[nodiscard]] const SpelledGraph& graph() const { return graph_; }
  [[nodiscard]] const std::vector<std::uint32_t>& grounds() const { return grounds_; }
  [[nodiscard]] std::uint32_t ground() const { return grounds_[0]; }
  [[nodiscard]] std::uint32_t vertices() const { return graph_.list.nodes; }
  [[nodiscard]] std::uint32_t edges() const { return static_cast<std::uint32_t>(ends_.size()); }
  /// With every vertex on the ground as `ground`.
  [[nodiscard]] EdgeList::Edge ends(std::uint32_t edge) const { return ends_[edge]; }
  [[nodiscard]] std::uint32_t other_end(std::uint32_t edge, std::uint32_t end) const {
    return ends_[edge].from ^ ends_[edge].to ^ end;
  }
  /// A loop is there once.
  [[nodiscard]] std::span<const std::uint32_t> edges_at(std::uint32_t vertex) const { return edges_at_[vertex]; }

  /// By vertex, whether it is the ground or an end of a standing edge.
  [[nodiscard]] std::vector<bool> held_up_by(const State& state) const;
  [[nodiscard]] bool touches(const std::vector<bool>& held, std::uint32_t edge) const {
    return held[ends_[edge].from] || held[ends_[edge].to];
  }
  [[nodiscard]] State all_edges() const;
  /// Those of the edges that do not fall.
  [[nodiscard]] State standing(State edges) const;
  [[nodiscard]] State after_cutting(State edges, std::uint32_t edge) const {
    flip_bit(edges, edge);
    return standing(std::move(edges));
  }

 private:
  const SpelledGraph& graph_;
  std::vector<std::uint32_t> grounds_;
  std::vector<EdgeList::Edge> ends_;
  Lists edges_at_;
};

/// The colon and fusion principles.
[[nodiscard]] std::unique_ptr<Analysis> analyse_hackenbush(const Bush& bush, const State& state, Budget& budget);
/// By vertex, the value of the whole graph with that one alone on the ground.
[[nodiscard]] std::vector<std::uint32_t> values_from_every_ground(const SpelledGraph& graph, Budget& budget);

}  // namespace nimber::detail
