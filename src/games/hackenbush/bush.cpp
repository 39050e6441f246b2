#include "games/hackenbush/bush.hpp"

#include <algorithm>

#include "core/disjoint_sets.hpp"

namespace nimber::detail {

Bush::Bush(const SpelledGraph& graph, std::vector<std::uint32_t> grounds)
    : graph_(graph), grounds_(std::move(grounds)), ends_(graph_.list.edges) {
  std::vector<bool> on_ground(vertices());
  for (const std::uint32_t vertex : grounds_) on_ground[vertex] = true;
  for (auto& [from, to] : ends_) {
    if (on_ground[from]) from = ground();
    if (on_ground[to]) to = ground();
  }
  edges_at_ = Lists::of(vertices(), [&](const auto& add) {
    for (std::uint32_t edge = 0; edge < edges(); ++edge) {
      add(ends_[edge].from, edge);
      if (ends_[edge].to != ends_[edge].from) add(ends_[edge].to, edge);
    }
  });
}

std::vector<bool> Bush::held_up_by(const State& state) const {
  std::vector<bool> held(vertices());
  held[ground()] = true;
  for (std::uint32_t edge = 0; edge < edges(); ++edge) {
    if (has_bit(state, edge)) held[ends_[edge].from] = held[ends_[edge].to] = true;
  }
  return held;
}

State Bush::all_edges() const {
  State all(edges() / 64, UINT64_MAX);
  all.push_back((Heap{1} << edges() % 64) - 1);
  return all;
}

State Bush::standing(State edges) const {
  // Joining sets edge by edge misses the cache far less often than a search does.
  DisjointSets joined(vertices());
  for (std::uint32_t edge = 0; edge < ends_.size(); ++edge) {
    if (!has_bit(edges, edge)) continue;
    const std::uint32_t a = joined.root_of(ends_[edge].from);
    const std::uint32_t b = joined.root_of(ends_[edge].to);
    joined.hang(std::max(a, b), std::min(a, b));
  }
  const std::uint32_t grounded = joined.root_of(ground());
  for (std::uint32_t edge = 0; edge < ends_.size(); ++edge) {
    if (has_bit(edges, edge) && joined.root_of(ends_[edge].from) != grounded) flip_bit(edges, edge);
  }
  return edges;
}

}  // namespace nimber::detail
