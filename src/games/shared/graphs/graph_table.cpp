#include "games/shared/graphs/graph_table.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace nimber::detail {
namespace {

/// Of the arrays that are made of a graph while its options are listed, for each of its own bytes.
constexpr unsigned working_copies = 12;

/// The graph with one more vertex, whose earlier neighbours are those with a place below its own.
template <class Place>
GraphTrie::Node with_vertex(GraphTrie& trie, GraphTrie::Node graph, std::span<const std::uint32_t> neighbours,
                            std::uint32_t own, const Place& place_of) {
  std::uint32_t distance = 0;
  for (const std::uint32_t next : neighbours) {
    const std::uint32_t place = place_of(next);
    if (place >= own) continue;
    if (distance != 0) graph = trie.with_edge(graph, distance, false);
    distance = own - place;
  }
  return trie.with_edge(graph, distance, true);
}

/// For each count of vertices, the graph on so many of the first.
std::vector<GraphTrie::Node> starts_of(const Lists& graph, GraphTrie& trie) {
  std::vector<GraphTrie::Node> starts(graph.owners() + 1, GraphTrie::empty_graph);
  for (std::uint32_t vertex = 0; vertex < graph.owners(); ++vertex)
    starts[vertex + 1] =
        with_vertex(trie, starts[vertex], graph[vertex], vertex, [](std::uint32_t next) { return next; });
  return starts;
}

/// Whether swapping the vertex with the one before it keeps the edges.
bool follows_twin(const Lists& graph, std::uint32_t vertex) {
  const auto is_image = [&](std::uint32_t a, std::uint32_t b) { return a == b || (a + 1 == vertex && b == vertex); };
  return vertex > 0 && std::equal(graph[vertex].begin(), graph[vertex].end(), graph[vertex - 1].begin(),
                                  graph[vertex - 1].end(), is_image);
}

}  // namespace

/// Finds the parts that a move leaves of a laid-out graph, by a look at a *window* of vertices around the move. All
/// before the window hang together, as the order is breadth first, and the window goes on until all after it do. So a
/// part is a start of the graph with some of the window, or the same in the mirror, or lies within the window. Only one
/// that goes round the move takes longer.
class GraphTable::Splitter {
 public:
  Splitter(GraphTable& table, const Lists& graph)
      : table_(table),
        graph_(graph),
        size_(static_cast<std::uint32_t>(graph.owners())),
        mirrored_(mirrored_graph(graph)),
        starts_(starts_of(graph, table.trie_)),
        mirrored_starts_(starts_of(mirrored_, table.trie_)),
        places_(size_, nowhere),
        is_met_(size_) {
    find_window_ends();
  }

  [[nodiscard]] GraphTrie::Node mirrored_whole() const { return mirrored_starts_.back(); }

  /// Valid until the next call.
  [[nodiscard]] std::span<const Part> parts_after(Take take) {
    first_ = take.a;
    end_ = 0;
    for_each_taken(graph_, table_.moves_, take, [&](std::uint32_t vertex) {
      first_ = std::min(first_, vertex);
      end_ = std::max(end_, window_ends_[vertex]);
      is_met_[vertex] = 1;
    });
    table_.budget_.tick(8 + 2 * std::uint64_t{graph_.starts[end_] - graph_.starts[first_]});
    parts_.clear();
    before_.clear();
    after_.clear();
    bool goes_round = false;
    for (std::uint32_t vertex = first_; vertex < end_; ++vertex) {
      if (is_met_[vertex] == 0) goes_round = flood_from(vertex) || goes_round;
    }
    std::fill(is_met_.begin() + first_, is_met_.begin() + end_, 0);
    if (goes_round) {
      add_round_part();
      return parts_;
    }
    if (first_ > 0) add_part(graph_, starts_, first_, before_);
    for (std::uint32_t& vertex : after_) vertex = size_ - 1 - vertex;
    if (end_ < size_) add_part(mirrored_, mirrored_starts_, size_ - end_, after_);
    return parts_;
  }

 private:
  static constexpr std::uint32_t nowhere = UINT32_MAX;

  /// For a move that takes nothing past a vertex. What follows the window has no edge to that vertex or an earlier one,
  /// and needs none of them to hang together.
  void find_window_ends() {
    window_ends_.assign(size_, size_);
    std::vector<bool> is_joined(size_);  // To the last vertex.
    const auto joins = [&](std::uint32_t next) { return is_joined[next]; };
    for (std::uint32_t lowest = size_ - 1, end = size_; lowest > 0; --lowest) {
      if (lowest + 1 == size_ || std::any_of(graph_[lowest].begin(), graph_[lowest].end(), joins)) flooded_ = {lowest};
      while (!flooded_.empty()) {
        const std::uint32_t vertex = flooded_.back();
        flooded_.pop_back();
        if (is_joined[vertex] || vertex < lowest) continue;
        is_joined[vertex] = true;
        flooded_.insert(flooded_.end(), graph_[vertex].begin(), graph_[vertex].end());
      }
      while (is_joined[end - 1]) --end;
      window_ends_[lowest - 1] = end;
    }
    for (std::uint32_t vertex = 0, reach = 0; vertex + 1 < size_; ++vertex) {
      reach = std::max(reach, graph_[vertex].back());
      window_ends_[vertex] = std::max(window_ends_[vertex], reach + 1);
    }
  }

  /// Within the window. Returns whether it has met both what is before and what is after.
  bool flood_from(std::uint32_t start) {
    bool meets_before = false;
    bool meets_after = false;
    flooded_.assign(1, start);
    is_met_[start] = 1;
    for (std::size_t at = 0; at < flooded_.size(); ++at) {
      for (const std::uint32_t next : graph_[flooded_[at]]) {
        meets_before = meets_before || next < first_;
        meets_after = meets_after || next >= end_;
        if (next >= first_ && next < end_ && std::exchange(is_met_[next], 1) == 0) flooded_.push_back(next);
      }
    }
    if (meets_before || meets_after) {
      Vertices& side = meets_before ? before_ : after_;
      for (const std::uint32_t vertex : flooded_) side.push_back(vertex);
    } else {
      add_part(graph_, starts_, 0, flooded_);
    }
    return meets_before && meets_after;
  }

  /// So many of the first vertices, and some later ones.
  void add_part(const Lists& graph, const std::vector<GraphTrie::Node>& starts, std::uint32_t count, Vertices& more) {
    std::sort(more.begin(), more.end());
    Part part{count, starts[count]};
    const auto place_of = [&](std::uint32_t vertex) { return vertex < count ? vertex : places_[vertex]; };
    for (const std::uint32_t vertex : more) {
      part.node = with_vertex(table_.trie_, part.node, graph[vertex], part.vertices, place_of);
      places_[vertex] = part.vertices++;
    }
    for (const std::uint32_t vertex : more) places_[vertex] = nowhere;
    parts_.push_back(part);
  }

  /// It is laid out at once, or each move on a ring would add a whole graph to the trie.
  void add_round_part() {
    table_.budget_.tick(16 * std::uint64_t{graph_.items.size()});
    for (std::uint32_t vertex = 0; vertex < size_; ++vertex) {
      if (vertex < first_ || vertex >= end_) before_.push_back(vertex);
    }
    before_.insert(before_.end(), after_.begin(), after_.end());
    const Lists part = LaidOutGraph::of(induced_graph(graph_, before_)).graph;
    parts_.push_back({static_cast<std::uint32_t>(part.owners()), starts_of(part, table_.trie_).back()});
  }

  GraphTable& table_;
  const Lists& graph_;
  std::uint32_t size_;
  Lists mirrored_;
  std::vector<GraphTrie::Node> starts_;
  std::vector<GraphTrie::Node> mirrored_starts_;
  std::vector<std::uint32_t> window_ends_;
  std::vector<std::uint32_t> places_;  ///< In the part that is being spelled.
  std::vector<std::uint8_t> is_met_;

  // Of the move at hand.
  std::uint32_t first_ = 0;
  std::uint32_t end_ = 0;
  Vertices flooded_;
  Vertices before_;  ///< Those of the window that hang on what is before it.
  Vertices after_;
  std::vector<Part> parts_;
};

void GraphTable::allow(std::uint64_t ticks) {
  last_tick_ = budget_.ticks() + std::min(ticks, UINT64_MAX - budget_.ticks());
}

std::uint32_t GraphTable::mex_of_options(const Lists& graph, std::vector<Part>& waiting, Claim& claim) {
  if (++listed_ % 16 == 0) budget_.report("positions", listed_, 0);
  const std::size_t waited = waiting.size();
  Splitter splitter(*this, graph);
  std::vector<bool> is_later_twin(graph.owners());
  for (std::uint32_t vertex = 0; vertex < graph.owners(); ++vertex) is_later_twin[vertex] = follows_twin(graph, vertex);
  std::vector<bool> seen(graph.owners() + 1);  // No value passes the length of the longest game.
  for_each_take(graph, moves_, [&](Take take) {
    if (is_later_twin[take.a] || (is_later_twin[take.b] && take.b != take.a + 1)) return;
    std::uint32_t total = 0;
    for (const Part& left : splitter.parts_after(take)) {
      total ^= trie_.value(left.node);
      if (trie_.value(left.node) != GraphTrie::unknown) continue;
      claim.reserve(waiting, waiting.size() + 1);
      waiting.push_back(left);
    }
    if (total < seen.size()) seen[total] = true;
  });
  // The smallest come off first, and most of the others then find their own options known.
  std::sort(waiting.begin() + static_cast<std::ptrdiff_t>(waited), waiting.end(),
            [](const Part& a, const Part& b) { return std::tie(a.vertices, a.node) > std::tie(b.vertices, b.node); });
  if (waiting.size() > waited) return GraphTrie::unknown;
  const auto mex = static_cast<std::uint32_t>(std::find(seen.begin(), seen.end(), false) - seen.begin());
  trie_.value(splitter.mirrored_whole()) = mex;
  return mex;
}

void GraphTable::visit(Part part, std::vector<Part>& waiting, Claim& claim) {
  const Lists spelled = trie_.graph_of(part.node);
  budget_.tick(64 + 16 * std::uint64_t{spelled.items.size()});
  if (spelled.bytes() > 1U << 16) budget_.require(Wide{spelled.bytes()} * working_copies, "the parts of the graph");
  const auto [one, other] = LaidOutGraph::from_both_ends(spelled);
  const GraphTrie::Node laid_out = starts_of(one.graph, trie_).back();
  if (trie_.value(laid_out) == GraphTrie::unknown) {
    const bool is_paired = is_paired_by_reversal(spelled) || is_paired_by_reversal(one.graph);
    const std::uint32_t found = is_paired ? 0 : mex_of_options(one.graph, waiting, claim);
    if (found == GraphTrie::unknown) return;
    trie_.value(laid_out) = found;
    // As which it is likely to be a part of longer graphs.
    trie_.value(starts_of(other.graph, trie_).back()) = found;
    trie_.value(starts_of(mirrored_graph(other.graph), trie_).back()) = found;
  }
  trie_.value(part.node) = trie_.value(laid_out);
}

std::optional<Value> GraphTable::value_of(Part root) {
  if (trie_.value(root.node) != GraphTrie::unknown) return trie_.value(root.node);
  Claim claim(budget_, "the line of play");
  for (std::vector<Part> waiting = {root}; !waiting.empty();) {
    if (trie_.value(waiting.back().node) != GraphTrie::unknown) {
      waiting.pop_back();
    } else if (budget_.ticks() > last_tick_) {
      return std::nullopt;
    } else {
      visit(waiting.back(), waiting, claim);
    }
  }
  return trie_.value(root.node);
}

std::optional<Value> GraphTable::value(const Lists& graph, std::uint64_t most_ticks) {
  allow(most_ticks);
  return value_of({static_cast<std::uint32_t>(graph.owners()), starts_of(graph, trie_).back()});
}

std::optional<std::vector<Take>> GraphTable::takes_worth(const Lists& graph, Value target, std::uint64_t most_ticks) {
  allow(most_ticks);
  const LaidOutGraph laid_out = LaidOutGraph::of(graph);
  Splitter splitter(*this, laid_out.graph);
  // A move stands for those on the later twins of its vertices.
  Vertices first_twins(graph.owners());
  for (std::uint32_t vertex = 0; vertex < graph.owners(); ++vertex)
    first_twins[vertex] = follows_twin(laid_out.graph, vertex) ? first_twins[vertex - 1] : vertex;
  std::set<Take> worth_target;
  std::vector<Take> takes;
  bool has_given_up = false;
  for_each_take(laid_out.graph, moves_, [&](Take take) {
    Take first{first_twins[take.a], first_twins[take.b]};
    if (first.a == first.b && take.a != take.b) ++first.b;
    if (first == take && !has_given_up) {
      Value total = 0;
      for (const Part& part : splitter.parts_after(take)) {
        const std::optional<Value> found = value_of(part);
        has_given_up = has_given_up || !found;
        total ^= found.value_or(0);
      }
      if (total == target) worth_target.insert(take);
    }
    const auto [a, b] = std::minmax(laid_out.order[take.a], laid_out.order[take.b]);
    if (worth_target.contains(first)) takes.push_back({a, b});
  });
  std::sort(takes.begin(), takes.end());
  return has_given_up ? std::nullopt : std::optional(std::move(takes));
}

}  // namespace nimber::detail
