#include "games/hackenbush/hackenbush.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>

#include "core/bits.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "games/hackenbush/bush.hpp"
#include "games/shared/wholes/rooted_graph_game.hpp"

namespace nimber::detail {
namespace {

std::size_t count_edges(const State& edges) {
  std::size_t count = 0;
  for (const Heap word : edges) count += count_bits(word);
  return count;
}

/// Of several that join the two, the first that is there.
std::uint32_t find_edge(const Bush& bush, const State& edges, std::string_view from, std::string_view to,
                        std::string_view role) {
  const std::uint32_t a = bush.graph().vertex(from, role);
  const std::uint32_t b = bush.graph().vertex(to, role);
  // The edges of every vertex on the ground are listed at the first.
  const auto at_a = bush.edges_at(a).empty() ? bush.edges_at(bush.ground()) : bush.edges_at(a);
  bool is_gone = false;
  for (const std::uint32_t edge : at_a) {
    const auto [first, second] = bush.graph().list.edges[edge];
    if (std::minmax(first, second) != std::minmax(a, b)) continue;
    if (has_bit(edges, edge)) return edge;
    is_gone = true;
  }
  throw InputError(fmt::format("{}: {} {} and {}{}", role, is_gone ? "the edge between" : "no edge joins",
                               in_quotes(from), in_quotes(to), is_gone ? " is gone" : ""));
}

/// Larger graphs get no picture, and their states have more than one number.
constexpr std::uint32_t most_drawn_edges = 96;

class HackenbushGraph final : public RootedGraph, public std::enable_shared_from_this<HackenbushGraph> {
 public:
  explicit HackenbushGraph(SpelledGraph graph) : graph_(std::move(graph)) {
    graph_.list.ways.clear();
    fingerprint_ = graph_.fingerprint();
  }

  [[nodiscard]] const SpelledGraph& graph() const override { return graph_; }
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }
  [[nodiscard]] TermPtr position(Names ground_names, Names cuts) const override;

  /// With nothing cut.
  [[nodiscard]] Value value_on(std::uint32_t ground, Budget& budget) const {
    const std::lock_guard lock(mutex_);
    if (values_.empty()) values_ = values_from_every_ground(graph_, budget);
    return values_[ground];
  }

 private:
  SpelledGraph graph_;
  std::uint64_t fingerprint_;
  mutable std::atomic<bool> has_had_ground_ = false;
  mutable std::mutex mutex_;
  mutable std::vector<std::uint32_t> values_;
};

/// The value is known, and all else waits until it is asked for.
class KnownValue final : public Analysis {
 public:
  KnownValue(Value value, std::function<std::unique_ptr<Analysis>(State&)> analyse)
      : value_(value), analyse_(std::move(analyse)) {}

  [[nodiscard]] std::optional<Value> value() const override { return value_; }
  bool for_each_move_to(Value target, StateVisitor visit) override { return full().for_each_move_to(target, visit); }
  [[nodiscard]] Wide count_moves_to(Value target) override { return full().count_moves_to(target); }
  [[nodiscard]] std::string working() override { return full().working(); }

 private:
  Analysis& full() {
    if (!full_) full_ = analyse_(state_);
    return *full_;
  }

  Value value_;
  std::function<std::unique_ptr<Analysis>(State&)> analyse_;
  State state_;
  std::unique_ptr<Analysis> full_;
};

/// On a large graph, a state of one number stands for all that the one ground holds up. It takes no time to make.
class Hackenbush final : public WholeRules {
 public:
  Hackenbush(std::shared_ptr<const HackenbushGraph> shared, std::vector<std::uint32_t> grounds)
      : shared_(std::move(shared)), grounds_(std::move(grounds)) {}

  [[nodiscard]] const Bush& bush() const {
    const std::lock_guard lock(mutex_);
    if (!bush_) bush_ = std::make_unique<Bush>(graph(), grounds_);
    return *bush_;
  }

  [[nodiscard]] Domain domain() const override {
    const EdgeList& list = graph().list;
    return {.kind = Domain::Kind::wholes, .file = list.file ? &*list.file : nullptr, .bytes = 3 * list.bytes()};
  }

  bool for_each_move(const State& given, Budget& /*budget*/, StateVisitor visit) const override {
    const State state = in_full(given);
    for (std::uint32_t edge = 0; edge < edges(); ++edge) {
      if (has_bit(state, edge) && !visit(bush().after_cutting(state, edge))) return false;
    }
    return true;
  }
  [[nodiscard]] double count_moves(const State& state) const override {
    return static_cast<double>(count_edges(in_full(state)));
  }
  [[nodiscard]] std::uint64_t work_of_move() const override { return edges(); }
  [[nodiscard]] std::size_t size_of_option(const State& /*state*/) const override { return edges() / 64 + 1; }
  [[nodiscard]] std::string identity() const override {
    return fmt::format("hackenbush on {:016x}", shared_->fingerprint());
  }

  [[nodiscard]] std::string exact_identity() const override { return address(); }

  [[nodiscard]] std::unique_ptr<Analysis> analyse(const State& state, Budget& budget) const override {
    if (!is_uncut(state)) return analyse_hackenbush(bush(), state, budget);
    return std::make_unique<KnownValue>(shared_->value_on(grounds_[0], budget), [this, &state, &budget](State& edges) {
      edges = in_full(state);
      return analyse_hackenbush(bush(), edges, budget);
    });
  }
  [[nodiscard]] std::string statement() const override {
    return "A branch is worth 1 more than all that its edge carries, and the branches at a vertex XOR (the colon "
           "principle).\n"
           "The vertices of a cycle may be fused into one, which makes each of its edges a loop, worth 1 (the fusion "
           "principle).";
  }

  [[nodiscard]] std::string spelling(const State& state) const override {
    std::string text = quote_if_needed(graph().spelling) + " ground";
    for (const std::uint32_t vertex : grounds_) text += " " + graph().word_for(vertex);
    const auto cuts = cuts_of(state);
    if (!cuts.empty()) text += " cut";
    for (const auto& [a, b] : cuts) text += fmt::format(" {} {}", graph().word_for(a), graph().word_for(b));
    return text;
  }

  [[nodiscard]] PositionData data(const State& state) const override {
    PositionData all{.graph = graph().as_data(), .roots = roots()};
    for (const auto& [a, b] : cuts_of(state))
      all.gone.insert(all.gone.end(), {graph().index_of(a), graph().index_of(b)});
    return all;
  }

  [[nodiscard]] TermMove describe(const State& given, const State& after) const override {
    const State before = in_full(given);
    const Bush& whole = bush();
    const std::vector<bool> held = whole.held_up_by(after);
    std::uint32_t cut = 0;
    while (has_bit(before, cut) == has_bit(after, cut) || !whole.touches(held, cut)) ++cut;
    const std::string from = graph().word_for(typed(cut).from);
    const std::string to = graph().word_for(typed(cut).to);
    const std::size_t fallen = count_edges(before) - count_edges(after) - 1;
    TermMove move{(from == to ? "cut the loop at " + from : fmt::format("cut the edge between {} and {}", from, to)) +
                  (fallen == 0 ? "" : fmt::format(", and {} more {}", fallen, fallen == 1 ? "falls" : "fall"))};
    move.vertices = {graph().index_of(typed(cut).from), graph().index_of(typed(cut).to)};
    if (is_drawn()) move.is_named_by({cut});
    for (std::uint32_t edge = 0; is_drawn() && edge < edges(); ++edge) {
      if (edge != cut && has_bit(before, edge) != has_bit(after, edge)) move.cells.push_back(edge);
    }
    return move;
  }
  [[nodiscard]] std::string move_notation() const override { return "the two ends of an edge, like 1 2, or 1-2"; }

  [[nodiscard]] State read_move(const State& state, std::span<const std::string> words) const override {
    const std::vector<std::string_view> ends =
        words.size() == 1 ? split(words[0], '-') : std::vector<std::string_view>(words.begin(), words.end());
    if (ends.size() != 2) throw UnreadableMove(move_notation());
    const State standing = in_full(state);
    return bush().after_cutting(standing, find_edge(bush(), standing, ends[0], ends[1], "the move"));
  }

  /// The edges by name, in rows.
  [[nodiscard]] Board board(const State& state) const override {
    constexpr std::uint32_t in_row = 8;
    if (!is_drawn()) return {};
    Board picture{.kind = Board::Kind::bush, .graph = graph().as_data(), .roots = roots()};
    for (std::uint32_t edge = 0; edge < edges(); ++edge) {
      const std::string name = graph().word_for(typed(edge).from) + "-" + graph().word_for(typed(edge).to);
      picture.cells.push_back({name, edge / in_row, edge % in_row, has_bit(state, edge)});
    }
    return picture;
  }

 private:
  [[nodiscard]] const SpelledGraph& graph() const { return shared_->graph(); }
  [[nodiscard]] std::size_t edges() const { return graph().list.edges.size(); }
  [[nodiscard]] bool is_drawn() const { return edges() > 0 && edges() <= most_drawn_edges; }
  [[nodiscard]] bool is_uncut(const State& state) const { return state.size() == 1 && edges() > most_drawn_edges; }
  [[nodiscard]] State in_full(const State& state) const {
    return is_uncut(state) ? bush().standing(bush().all_edges()) : state;
  }

  [[nodiscard]] std::vector<std::size_t> roots() const {
    std::vector<std::size_t> indices;
    for (const std::uint32_t vertex : grounds_) indices.push_back(graph().index_of(vertex));
    return indices;
  }

  /// The edges that are gone but would not have fallen, in order.
  [[nodiscard]] std::vector<std::pair<std::uint32_t, std::uint32_t>> cuts_of(const State& state) const {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> cuts;
    if (is_uncut(state)) return cuts;
    const Bush& whole = bush();
    const std::vector<bool> held = whole.held_up_by(state);
    for (std::uint32_t edge = 0; edge < edges(); ++edge) {
      if (!has_bit(state, edge) && whole.touches(held, edge))
        cuts.emplace_back(std::minmax(typed(edge).from, typed(edge).to));
    }
    std::sort(cuts.begin(), cuts.end());
    return cuts;
  }

  [[nodiscard]] const EdgeList::Edge& typed(std::uint32_t edge) const { return graph().list.edges[edge]; }

  std::shared_ptr<const HackenbushGraph> shared_;
  std::vector<std::uint32_t> grounds_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<Bush> bush_;
};

TermPtr HackenbushGraph::position(Names ground_names, Names cuts) const {
  std::vector<std::uint32_t> grounds;
  for (const std::string& name : ground_names)
    grounds.push_back(graph_.vertex(name, fmt::format("ground number {}", grounds.size() + 1)));
  if (cuts.size() % 2 == 1)
    throw InputError(fmt::format("each cut is the two ends of an edge, and {} stands alone", in_quotes(cuts.back())));
  const auto rules = std::make_shared<Hackenbush>(shared_from_this(), std::move(grounds));
  // The values from every ground pay from the second on.
  const bool is_uncut = ground_names.size() == 1 && cuts.empty() && graph_.list.edges.size() > most_drawn_edges;
  if (is_uncut && has_had_ground_.exchange(true)) return make_whole_term(rules, {0});
  const Bush& bush = rules->bush();
  State edges = bush.standing(bush.all_edges());
  for (std::size_t at = 0; at < cuts.size(); at += 2)
    flip_bit(edges, find_edge(bush, edges, cuts[at], cuts[at + 1], fmt::format("cut number {}", at / 2 + 1)));
  if (!cuts.empty()) edges = bush.standing(std::move(edges));
  return make_whole_term(rules, edges);
}

RootedGraphPtr make_hackenbush_graph(SpelledGraph graph, Budget& /*budget*/) {
  return std::make_shared<HackenbushGraph>(std::move(graph));
}

}  // namespace

GameKindPtr make_hackenbush(const GameRequest& request) {
  std::vector<std::string> samples = {"cycle:5 ground 1",
                                      "path:1 ground 1",
                                      "path:6 ground 2",
                                      "grid:2x3 ground 0,0 1,0",
                                      "triangle:3 ground 1 cut 4 5 2 3",
                                      "complete:4 ground 0",
                                      "0-1, 1-2 1-3"};
  return std::make_shared<RootedGraphGame>(
      RootedGraphGame::Form{"ground", "cut", GraphDemands::Edges::multiple, std::move(samples), make_hackenbush_graph},
      request.options);
}

}  // namespace nimber::detail
