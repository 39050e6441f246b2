#include "games/shared/graphs/sparse_graph.hpp"

#include <algorithm>
#include <tuple>

namespace nimber::detail {
namespace {

constexpr std::uint32_t not_placed = UINT32_MAX;

/// A breadth-first walk of a connected graph.
struct Levels {
  Vertices order;
  std::vector<std::uint32_t> depths;

  /// `arrange` may order the vertices that one vertex has been the first to reach.
  template <class Arrange>
  Levels(const Lists& graph, std::uint32_t start, const Arrange& arrange) : depths(graph.owners(), not_placed) {
    order.reserve(graph.owners());
    order.push_back(start);
    depths[start] = 0;
    for (std::size_t at = 0; at < order.size(); ++at) {
      const std::size_t first = order.size();
      for (const std::uint32_t next : graph[order[at]]) {
        if (depths[next] != not_placed) continue;
        depths[next] = depths[order[at]] + 1;
        order.push_back(next);
      }
      if (order.size() > first + 1) arrange(std::span(order).subspan(first));
    }
  }
  Levels(const Lists& graph, std::uint32_t start) : Levels(graph, start, [](std::span<std::uint32_t>) {}) {}

  /// Of the farthest vertices, one with the fewest neighbours.
  [[nodiscard]] std::uint32_t end(const Lists& graph) const {
    std::uint32_t best = order.back();
    for (auto vertex = order.rbegin(); vertex != order.rend() && depths[*vertex] == depths[best]; ++vertex) {
      if (graph[*vertex].size() < graph[best].size()) best = *vertex;
    }
    return best;
  }
};

LaidOutGraph lay_out(const Lists& graph, const Levels& levels) {
  // What lies beyond a vertex: how far it goes, by how many edges, and a hash of its shape.
  std::vector<std::tuple<std::uint32_t, std::uint32_t, std::uint64_t>> limbs(graph.owners());
  for (auto vertex = levels.order.rbegin(); vertex != levels.order.rend(); ++vertex) {
    auto& [height, edges, shape] = limbs[*vertex];
    for (const std::uint32_t next : graph[*vertex]) {
      if (levels.depths[next] <= levels.depths[*vertex]) continue;
      height = std::max(height, std::get<0>(limbs[next]) + 1);
      shape += std::get<2>(limbs[next]);
      ++edges;
    }
    shape = mix_bits(shape + graph[*vertex].size());
  }
  Levels arranged(graph, levels.order[0], [&](std::span<std::uint32_t> reached) {
    std::sort(reached.begin(), reached.end(),
              [&](std::uint32_t a, std::uint32_t b) { return std::tie(limbs[a], a) < std::tie(limbs[b], b); });
  });
  Lists renumbered = induced_graph(graph, arranged.order);
  return {std::move(arranged.order), std::move(renumbered)};
}

}  // namespace

Lists induced_graph(const Lists& graph, std::span<const std::uint32_t> vertices) {
  std::vector<std::uint32_t> places(graph.owners(), not_placed);
  std::size_t most_items = 0;
  for (std::uint32_t place = 0; place < vertices.size(); ++place) {
    places[vertices[place]] = place;
    most_items += graph[vertices[place]].size();
  }
  Lists induced;
  induced.starts.reserve(vertices.size() + 1);
  induced.items.reserve(most_items);
  for (const std::uint32_t vertex : vertices) {
    for (const std::uint32_t next : graph[vertex]) {
      if (places[next] != not_placed) induced.items.push_back(places[next]);
    }
    const auto first = induced.items.begin() + induced.starts.back();
    if (!std::is_sorted(first, induced.items.end())) std::sort(first, induced.items.end());
    induced.starts.push_back(static_cast<std::uint32_t>(induced.items.size()));
  }
  return induced;
}

Lists mirrored_graph(const Lists& graph) {
  Lists mirrored{{graph.starts.rbegin(), graph.starts.rend()}, {graph.items.rbegin(), graph.items.rend()}};
  for (std::uint32_t& start : mirrored.starts) start = graph.starts.back() - start;
  for (std::uint32_t& vertex : mirrored.items) vertex = static_cast<std::uint32_t>(graph.owners() - 1 - vertex);
  return mirrored;
}

std::vector<Vertices> connected_parts(const Lists& graph, std::vector<bool> left) {
  std::vector<Vertices> parts;
  for (std::uint32_t first = 0; first < graph.owners(); ++first) {
    if (!left[first]) continue;
    left[first] = false;
    Vertices& part = parts.emplace_back(1, first);
    for (std::size_t at = 0; at < part.size(); ++at) {
      for (const std::uint32_t next : graph[part[at]]) {
        if (left[next]) part.push_back(next);
        left[next] = false;
      }
    }
    std::sort(part.begin(), part.end());
  }
  return parts;
}

bool is_paired_by_reversal(const Lists& graph) {
  const std::size_t size = graph.owners();
  for (std::size_t vertex = 0; vertex < size / 2; ++vertex) {
    const auto own = graph[vertex];
    const auto partners = graph[size - 1 - vertex];
    const auto mirrors = [&](std::uint32_t a, std::uint32_t b) { return a + b == size - 1 && b != vertex; };
    if (!std::equal(own.begin(), own.end(), partners.rbegin(), partners.rend(), mirrors)) return false;
  }
  return size % 2 == 0;
}

std::optional<Take> take_to_pairing(const Lists& graph, const VertexMoves& moves) {
  std::optional<Take> middle;
  // A pairing leaves no edge between partners, so only the first such move can serve.
  for_each_take(graph, moves, [&](Take take) {
    if (!middle && take.a + take.b + 1 == graph.owners()) middle = take;
  });
  if (!middle) return std::nullopt;
  std::vector<bool> is_taken(graph.owners());
  for_each_taken(graph, moves, *middle, [&](std::uint32_t vertex) { is_taken[vertex] = true; });
  Vertices left;
  for (std::uint32_t vertex = 0; vertex < graph.owners(); ++vertex) {
    if (!is_taken[vertex]) left.push_back(vertex);
  }
  return is_paired_by_reversal(induced_graph(graph, left)) ? middle : std::nullopt;
}

std::array<LaidOutGraph, 2> LaidOutGraph::from_both_ends(const Lists& graph) {
  const Levels from_one_end(graph, Levels(graph, 0).end(graph));
  LaidOutGraph one = lay_out(graph, from_one_end);
  LaidOutGraph other = lay_out(graph, Levels(graph, from_one_end.end(graph)));
  if (std::tie(other.graph.starts, other.graph.items) < std::tie(one.graph.starts, one.graph.items))
    std::swap(one, other);
  return {std::move(one), std::move(other)};
}

}  // namespace nimber::detail
