#include <fmt/format.h>

#include <algorithm>

#include "core/disjoint_sets.hpp"
#include "core/text.hpp"
#include "games/hackenbush/bush.hpp"
#include "games/hackenbush/chains.hpp"

// A depth-first search from the ground numbers the vertices. Each has a *stem*, the edge that it was reached by, and
// every other edge goes *back* to an ancestor, and *covers* the stems between its ends. A stem that nothing covers is a
// bridge. Without the bridges the graph falls into *knots*, each of which fuses to one vertex with a loop for each
// edge.
//
// Cutting an edge of a knot frees the edges that lie on just the same cycles as it does. Such edges form a *necklace*:
// a ring with a bead between each two, which stays fused. The cut leaves two stalks of beads on the bead nearest the
// ground. Two stems are in one necklace when the same back edges cover them, and a back edge joins the stems that it
// alone covers.

namespace nimber::detail {
namespace {

class HackenbushAnalysis final : public Analysis {
 public:
  HackenbushAnalysis(const Bush& bush, const State& state, Budget& budget, bool searches_all = false)
      : bush_(bush), state_(state), budget_(budget), claim_(budget, "the branches of the graph") {
    claim_.resize(Wide{bush.vertices()} * (2 * sizeof(Node) + 48) + Wide{bush.edges()} * 4 * sizeof(BackEdge));
    std::vector<std::uint32_t> index_of(bush.vertices(), none);
    search(bush.ground(), index_of);
    for (std::uint32_t vertex = 0; searches_all && vertex < bush.vertices(); ++vertex) {
      if (index_of[vertex] == none && !bush.edges_at(vertex).empty()) search(vertex, index_of);
    }
    for (std::size_t index = nodes_.size(); index-- > 1;) {
      const Node& node = nodes_[index];
      if (node.stem == none) continue;
      nodes_[node.parent].covers += node.covers;
      nodes_[node.parent].value ^= node.covers == 0 ? node.value + 1 : node.value ^ 1U;
    }
  }

  [[nodiscard]] std::optional<Value> value() const override { return nodes_[0].value; }

  bool for_each_move_to(Value target, StateVisitor visit) override {
    return for_each_cut(target, [&](std::uint32_t edge) { return visit(bush_.after_cutting(state_, edge)); });
  }

  [[nodiscard]] Wide count_moves_to(Value target) override {
    Wide count = 0;
    for_each_cut(target, [&](std::uint32_t) { return ++count != 0; });
    return count;
  }

  [[nodiscard]] std::string working() override;

  /// All vertices of a knot have one value as the ground. Across a bridge, what was below becomes a branch.
  [[nodiscard]] std::vector<std::uint32_t> values_as_ground() const {
    std::vector<std::uint32_t> values(bush_.vertices());
    for (const Node& node : nodes_) {
      const std::uint32_t below = node.stem == none ? node.value : values[nodes_[node.parent].vertex];
      const bool is_bridge = node.stem != none && node.covers == 0;
      values[node.vertex] = is_bridge ? node.value ^ ((below ^ (node.value + 1)) + 1) : below;
    }
    return values;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Node {
    std::uint32_t vertex;
    std::uint32_t parent;
    std::uint32_t stem;
    std::uint32_t covers = 0;  ///< The back edges that cover its stem.
    /// Of all that is at or above it, with its knot fused; a back edge counts at its upper end.
    std::uint32_t value = 0;
  };
  struct BackEdge {
    std::uint32_t edge;
    std::uint32_t upper;
    std::uint32_t lower;
  };
  using CutVisitor = FunctionRef<bool(std::uint32_t edge)>;

  void search(std::uint32_t root, std::vector<std::uint32_t>& index_of) {
    index_of[root] = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({root, index_of[root], none});
    std::vector<std::pair<std::uint32_t, std::uint32_t>> path = {
        {index_of[root], 0}};  // Nodes, each with its next edge.
    while (!path.empty()) {
      budget_.tick();
      const std::uint32_t at = path.back().first;
      const auto edges = bush_.edges_at(nodes_[at].vertex);
      if (path.back().second == edges.size()) {
        path.pop_back();
        continue;
      }
      const std::uint32_t edge = edges[path.back().second++];
      if (!has_bit(state_, edge) || edge == nodes_[at].stem) continue;
      const std::uint32_t vertex = bush_.other_end(edge, nodes_[at].vertex);
      std::uint32_t& other = index_of[vertex];
      if (other == none) {
        other = static_cast<std::uint32_t>(nodes_.size());
        nodes_.push_back({vertex, at, edge});
        path.emplace_back(other, 0);
      } else if (other <= at) {
        back_edges_.push_back({edge, at, other});
        // The counts wrap below 0 here, and come right when those above are added.
        ++nodes_[at].covers;
        --nodes_[other].covers;
        nodes_[at].value ^= 1U;
      }
    }
  }

  /// For each node, the XOR by which a cut must change its knot's value; 0 where none can serve. Cuts of bridges are
  /// visited on the way.
  bool find_changes(Value target, std::vector<Value>& changes, CutVisitor visit) const {
    changes.assign(nodes_.size(), nodes_[0].value ^ target);
    for (std::size_t index = 1; index < nodes_.size(); ++index) {
      const Node& node = nodes_[index];
      changes[index] = changes[node.parent];
      if (node.covers != 0 || changes[index] == 0) continue;
      const Value of_branch = (Value{node.value} + 1) ^ changes[node.parent];
      changes[index] = of_branch == 0 ? 0 : node.value ^ (of_branch - 1);
      if (of_branch == 0 && !visit(node.stem)) return false;
    }
    return true;
  }

  bool for_each_cut(Value target, CutVisitor visit) {
    std::vector<Value> changes;
    if (!find_changes(target, changes, visit)) return false;
    // Each stem is given to the back edge that covers it and ends highest. The stems of one necklace then go to the
    // same one, in a row and with the same count of covers; and no others do.
    const Lists by_lower_end = Lists::of(nodes_.size(), [&](const auto& add) {
      for (std::uint32_t index = 0; index < back_edges_.size(); ++index) add(back_edges_[index].lower, index);
    });
    DisjointSets ungiven(nodes_.size());  // A root is the nearest node below whose stem is not yet given.
    std::vector<std::uint32_t> given;
    for (auto index = by_lower_end.items.rbegin(); index != by_lower_end.items.rend(); ++index) {
      const BackEdge& back = back_edges_[*index];
      const Value change = changes[back.upper];
      if (change == 0) continue;
      given.clear();
      for (std::uint32_t at = ungiven.root_of(back.upper); at > back.lower; at = ungiven.root_of(at)) {
        budget_.tick();
        given.push_back(at);
        ungiven.hang(at, nodes_[at].parent);
      }
      if (!for_each_cut_along(back, given, change, visit)) return false;
    }
    return true;
  }

  /// `given` are the nodes of the stems that were given to the back edge, from the top down.
  bool for_each_cut_along(const BackEdge& back, std::span<const std::uint32_t> given, Value change, CutVisitor visit) {
    const bool is_alone = given.empty() || nodes_[given[0]].covers > 1;
    if (is_alone && change == 1 && !visit(back.edge)) return false;
    while (!given.empty()) {
      const std::uint32_t covers = nodes_[given[0]].covers;
      std::vector<std::uint32_t> edges;
      std::vector<Value> beads;
      if (covers == 1) {
        edges.push_back(back.edge);
        beads.push_back(nodes_[given[0]].value ^ 1U);
      }
      for (; !given.empty() && nodes_[given[0]].covers == covers; given = given.subspan(1)) {
        edges.push_back(nodes_[given[0]].stem);
        if (given.size() > 1 && nodes_[given[1]].covers == covers)
          beads.push_back(nodes_[given[0]].value ^ nodes_[given[1]].value ^ 1U);
      }
      if (!for_each_cut_of_necklace(edges, std::move(beads), change, visit)) return false;
    }
    return true;
  }

  /// Bead i lies between edges i and i + 1.
  bool for_each_cut_of_necklace(std::span<const std::uint32_t> edges, std::vector<Value> beads, Value change,
                                CutVisitor visit) {
    budget_.tick(32 * edges.size());
    Value fused = edges.size() % 2;
    for (const Value bead : beads) fused ^= bead;
    const std::vector<Value> before = stalk_values(beads);
    std::reverse(beads.begin(), beads.end());
    const std::vector<Value> after = stalk_values(beads);
    for (std::size_t cut = 0; cut < edges.size(); ++cut) {
      if ((fused ^ before[cut] ^ after[beads.size() - cut]) == change && !visit(edges[cut])) return false;
    }
    return true;
  }

  const Bush& bush_;
  const State& state_;
  Budget& budget_;
  Claim claim_;
  std::vector<Node> nodes_;  ///< In the order of the search, so a parent comes first.
  std::vector<BackEdge> back_edges_;
};

std::string HackenbushAnalysis::working() {
  // The knots nearest the start of the search are shown, each by its lowest vertex, and from the top down.
  struct Knot {
    std::uint32_t node;
    std::uint64_t loops = 0;
    std::uint64_t branches = 0;
    std::vector<std::string> terms{};
  };
  std::vector<Knot> shown = {{0}};
  std::vector<std::uint32_t> knot_of(nodes_.size(), 0);
  bool hides_some = false;
  for (std::uint32_t index = 1; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    const std::uint32_t below = knot_of[node.parent];
    knot_of[index] = node.covers == 0 ? none : below;
    if (below == none) continue;
    if (node.covers != 0) {
      ++shown[below].loops;
      continue;
    }
    if (++shown[below].branches <= Theorem::most_shown / 2)
      shown[below].terms.push_back(
          fmt::format("({} + 1, by vertex {})", node.value, bush_.graph().word_for(node.vertex)));
    hides_some = hides_some || shown.size() == Theorem::most_shown;
    if (hides_some) continue;
    knot_of[index] = static_cast<std::uint32_t>(shown.size());
    shown.push_back({index});
  }
  for (const BackEdge& back : back_edges_) {
    if (knot_of[back.upper] != none) ++shown[knot_of[back.upper]].loops;
  }

  std::string text = hides_some ? "\n..." : "";
  for (auto knot = shown.rbegin(); knot != shown.rend(); ++knot) {
    if (knot->branches > knot->terms.size()) knot->terms.emplace_back("...");
    if (knot->loops > 0)
      knot->terms.push_back(fmt::format("({} for {} on cycles, as pairs of loops cancel)", knot->loops % 2,
                                        counted(knot->loops, "edge")));
    const Node& node = nodes_[knot->node];
    text += fmt::format("\n{} carries {} = {}",
                        knot->node == 0 ? "the ground" : "vertex " + bush_.graph().word_for(node.vertex),
                        knot->terms.empty() ? "nothing" : join(knot->terms, " xor "), node.value);
  }
  return text;
}

}  // namespace

std::unique_ptr<Analysis> analyse_hackenbush(const Bush& bush, const State& state, Budget& budget) {
  return std::make_unique<HackenbushAnalysis>(bush, state, budget);
}

std::vector<std::uint32_t> values_from_every_ground(const SpelledGraph& graph, Budget& budget) {
  const Bush bush(graph, {0});
  const State edges = bush.all_edges();
  return HackenbushAnalysis(bush, edges, budget, true).values_as_ground();
}

}  // namespace nimber::detail
