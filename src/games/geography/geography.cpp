#include "games/geography/geography.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "core/bits.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "games/geography/directed_search.hpp"
#include "games/geography/matching.hpp"
#include "games/shared/wholes/rooted_graph_game.hpp"

// A state is a bit for each vertex that has been visited, the token's too, and last the token's vertex. On a
// large graph a start is that vertex alone, so that each takes no time to make.

namespace nimber::detail {
namespace {

std::uint32_t token_of(const State& state) { return static_cast<std::uint32_t>(state.back()); }

constexpr std::uint32_t most_vertices_of_small_graph = 256;

bool is_short_start(const State& state) { return state.size() == 1; }
std::size_t size_of_state(const Lists& neighbours) { return neighbours.owners() / 64 + 2; }

bool is_visited(const State& state, std::uint32_t vertex) {
  return is_short_start(state) ? vertex == token_of(state) : has_bit(state, vertex);
}

State after_visiting(const Lists& neighbours, const State& before, std::uint32_t vertex) {
  State state = is_short_start(before) ? State(size_of_state(neighbours)) : before;
  if (is_short_start(before)) flip_bit(state, token_of(before));
  flip_bit(state, vertex);
  state.back() = vertex;
  return state;
}

/// Where a move from each vertex may lead: in rising order, and each once.
Lists neighbours_of(const EdgeList& list, Budget& budget) {
  Lists lists = Lists::of(list.nodes, [&](const auto& add) {
    list.for_each_arc(Way::both, [&](std::uint32_t from, std::uint32_t to) {
      budget.tick();
      if (from != to) add(from, to);
    });
  });
  lists.make_sets([&](std::size_t length) { budget.tick(length); });
  return lists;
}

bool has_one_way_move(const EdgeList& list, const Lists& neighbours) {
  return list.has_arrows() && std::any_of(list.edges.begin(), list.edges.end(), [&](EdgeList::Edge edge) {
           return edge.from != edge.to &&
                  !std::binary_search(neighbours[edge.to].begin(), neighbours[edge.to].end(), edge.from);
         });
}

std::vector<bool> visited_in(const State& state, const Lists& neighbours) {
  std::vector<bool> visited(neighbours.owners());
  for (std::uint32_t vertex = 0; vertex < visited.size(); ++vertex) visited[vertex] = is_visited(state, vertex);
  return visited;
}

class DirectedAnalysis final : public Analysis {
 public:
  DirectedAnalysis(const Lists& successors, const State& state, Budget& budget)
      : neighbours_(successors),
        moves_(successors[token_of(state)]),
        state_(state),
        search_(successors, visited_in(state, successors), budget),
        is_won_(std::any_of(moves_.begin(), moves_.end(), [&](std::uint32_t next) { return wins(next); })) {}

  [[nodiscard]] std::optional<Value> value() const override { return is_won_ ? std::nullopt : std::optional<Value>(0); }
  [[nodiscard]] bool has_values() const override { return false; }
  bool for_each_move_to(Value /*target*/, StateVisitor visit) override {
    return std::all_of(moves_.begin(), moves_.end(), [&](std::uint32_t next) {
      return !wins(next) || visit(after_visiting(neighbours_, state_, next));
    });
  }
  [[nodiscard]] Wide count_moves_to(Value /*target*/) override {
    return static_cast<Wide>(
        std::count_if(moves_.begin(), moves_.end(), [&](std::uint32_t next) { return wins(next); }));
  }
  [[nodiscard]] std::string working() override {
    return is_won_ ? "a search finds a move to a lost position" : "a search finds no move to a lost position";
  }

 private:
  bool wins(std::uint32_t next) { return !is_visited(state_, next) && search_.wins_by_entering(next); }

  const Lists& neighbours_;
  std::span<const std::uint32_t> moves_;
  const State& state_;
  DirectedSearch search_;
  bool is_won_;
};

/// A move wins just if it leaves a lost position: if some maximum matching of the vertices not yet visited misses the
/// vertex that it goes to. So one matching finds all winning moves.
class GeographyAnalysis final : public Analysis {
 public:
  /// At a start, a matching of the whole graph may be given. It tells who wins, and one winning move.
  GeographyAnalysis(const SpelledGraph& graph, const Lists& neighbours, const State& state, const Matching* whole,
                    Budget& budget)
      : graph_(graph), neighbours_(neighbours), state_(state), whole_(whole), budget_(budget) {
    if (whole == nullptr) match_the_rest();
  }

  [[nodiscard]] std::optional<Value> value() const override {
    const bool is_lost = whole_ != nullptr ? whole_->can_be_missed(token_of(state_)) : winning_.empty();
    return is_lost ? std::optional<Value>(0) : std::nullopt;
  }
  [[nodiscard]] bool has_values() const override { return false; }
  bool for_each_move_to(Value /*target*/, StateVisitor visit) override {
    const auto go = [&](std::uint32_t next) { return visit(after_visiting(neighbours_, state_, next)); };
    const std::uint32_t mate = whole_ != nullptr && !value() ? whole_->mate(token_of(state_)) : Matching::none;
    if (mate != Matching::none && !go(mate)) return false;
    match_the_rest();
    return std::all_of(winning_.begin(), winning_.end(), [&](std::uint32_t next) { return next == mate || go(next); });
  }
  [[nodiscard]] Wide count_moves_to(Value /*target*/) override {
    match_the_rest();
    return winning_.size();
  }

  [[nodiscard]] std::string working() override {
    match_the_rest();
    std::vector<std::string> pairs;
    for (const auto [a, b] : shown_) pairs.push_back(graph_.word_for(a) + "-" + graph_.word_for(b));
    if (edges_ > shown_.size()) pairs.emplace_back("...");
    const std::string token = graph_.word_for(token_of(state_));
    const std::string without = fmt::format("without {}, a maximum matching has {}{}{}", token, counted(edges_, "edge"),
                                            pairs.empty() ? "" : ": ", join(pairs, " "));
    if (winning_.empty())
      return fmt::format("{}\nwith {} it has no more, so that one misses the token, and it is lost", without, token);
    return fmt::format("{}\nwith {} it has one more, such as {}-{}, so each covers the token, and it is won", without,
                       token, token, graph_.word_for(winning_[0]));
  }

 private:
  void match_the_rest() {
    if (has_matched_) return;
    const Matching matching(neighbours_, visited_in(state_, neighbours_), budget_, whole_);
    for (const std::uint32_t next : neighbours_[token_of(state_)]) {
      if (matching.can_be_missed(next)) winning_.push_back(next);
    }
    edges_ = matching.size();
    for (std::uint32_t vertex = 0; vertex < neighbours_.owners() && shown_.size() < Theorem::most_shown; ++vertex) {
      if (matching.mate(vertex) < vertex) shown_.push_back({matching.mate(vertex), vertex});
    }
    has_matched_ = true;
  }

  const SpelledGraph& graph_;
  const Lists& neighbours_;
  const State& state_;
  const Matching* whole_;
  Budget& budget_;
  bool has_matched_ = false;
  std::vector<std::uint32_t> winning_;
  std::size_t edges_ = 0;
  std::vector<EdgeList::Edge> shown_;
};

class Geography final : public WholeRules, public RootedGraph, public std::enable_shared_from_this<Geography> {
 public:
  Geography(SpelledGraph graph, Budget& budget)
      : graph_(std::move(graph)),
        neighbours_(neighbours_of(graph_.list, budget)),
        is_directed_(has_one_way_move(graph_.list, neighbours_)),
        fingerprint_(graph_.fingerprint()) {}

  [[nodiscard]] const SpelledGraph& graph() const override { return graph_; }
  [[nodiscard]] TermPtr position(Names starts, Names gone) const override;

  [[nodiscard]] Domain domain() const override {
    const EdgeList& list = graph_.list;
    return {.kind = Domain::Kind::wholes,
            .file = list.file ? &*list.file : nullptr,
            .bytes = list.bytes() + neighbours_.bytes()};
  }

  bool for_each_move(const State& state, Budget& /*budget*/, StateVisitor visit) const override {
    const auto around = neighbours_[token_of(state)];
    return std::all_of(around.begin(), around.end(), [&](std::uint32_t next) {
      return is_visited(state, next) || visit(after_visiting(neighbours_, state, next));
    });
  }
  [[nodiscard]] double count_moves(const State& state) const override {
    const auto around = neighbours_[token_of(state)];
    return static_cast<double>(
        std::count_if(around.begin(), around.end(), [&](std::uint32_t next) { return !is_visited(state, next); }));
  }
  [[nodiscard]] std::size_t size_of_option(const State& /*state*/) const override { return size_of_state(neighbours_); }
  [[nodiscard]] bool is_one_of_many(const State& state) const override {
    std::size_t visited = 0;
    for (const Heap word : std::span(state).first(state.size() - 1)) visited += count_bits(word);
    return visited <= 1;
  }
  [[nodiscard]] std::string identity() const override { return fmt::format("geography on {:016x}", fingerprint_); }

  [[nodiscard]] std::string exact_identity() const override { return address(); }

  [[nodiscard]] std::unique_ptr<Analysis> analyse(const State& state, Budget& budget) const override {
    if (is_directed_) return std::make_unique<DirectedAnalysis>(neighbours_, state, budget);
    return std::make_unique<GeographyAnalysis>(graph_, neighbours_, state,
                                               is_short_start(state) ? &whole_matching(budget) : nullptr, budget);
  }
  [[nodiscard]] std::string statement() const override {
    if (is_directed_)
      return "Where an edge leads only one way, no matching tells who wins, and the moves are searched.";
    return "A matching is a set of edges with no end in common. The player to move wins exactly when every maximum\n"
           "matching of what is left covers the token's vertex, and does so by always moving along one of them.";
  }

  [[nodiscard]] std::string spelling(const State& state) const override {
    std::string gone;
    for (std::uint32_t vertex = 0; vertex < graph_.list.nodes && !is_short_start(state); ++vertex) {
      if (is_visited(state, vertex) && vertex != token_of(state)) gone += " " + graph_.word_for(vertex);
    }
    return fmt::format("{} from {}{}{}", quote_if_needed(graph_.spelling), graph_.word_for(token_of(state)),
                       gone.empty() ? "" : " without", gone);
  }
  [[nodiscard]] PositionData data(const State& state) const override {
    PositionData all{.graph = graph_.as_data(), .roots = {graph_.index_of(token_of(state))}};
    for (std::uint32_t vertex = 0, index = 0; vertex < graph_.list.nodes;
         index += graph_.list.listed[vertex++] ? 1 : 0) {
      if (is_visited(state, vertex) && vertex != token_of(state)) all.gone.push_back(index);
    }
    return all;
  }

  [[nodiscard]] TermMove describe(const State& before, const State& after) const override {
    TermMove move{.description = fmt::format("move the token from {} to {}", graph_.word_for(token_of(before)),
                                             graph_.word_for(token_of(after))),
                  .vertices = {graph_.index_of(token_of(before)), graph_.index_of(token_of(after))}};
    if (is_drawn()) {
      move.is_named_by({move.vertices[1]});
      move.cells.push_back(move.vertices[0]);
    }
    return move;
  }
  [[nodiscard]] std::string move_notation() const override { return "the name of the vertex that the token goes to"; }

  [[nodiscard]] State read_move(const State& state, std::span<const std::string> words) const override {
    const bool names_token = words.size() == 3 && lower_case(words[1]) == "to";
    if (words.size() != 1 && !names_token) throw UnreadableMove(move_notation());
    const std::string token = graph_.list.name(token_of(state));
    if (names_token && graph_.list.find(words[0]) != token_of(state))
      throw InputError("the token is on " + in_quotes(token));
    const std::uint32_t next = graph_.vertex(words.back(), "the move");
    const auto around = neighbours_[token_of(state)];
    if (is_visited(state, next)) throw InputError(in_quotes(words.back()) + " has been visited");
    if (std::find(around.begin(), around.end(), next) == around.end())
      throw InputError(fmt::format("no edge leads from {} to {}", in_quotes(token), in_quotes(words.back())));
    return after_visiting(neighbours_, state, next);
  }

  [[nodiscard]] Board board(const State& state) const override {
    if (!is_drawn()) return {};
    Board picture{.kind = Board::Kind::graph,
                  .graph = graph_.as_data(),
                  .roots = {graph_.index_of(token_of(state))},
                  .is_laid_out = !graph_.spots.empty()};
    for (std::uint32_t vertex = 0; vertex < graph_.list.nodes; ++vertex) {
      if (!graph_.list.listed[vertex]) continue;
      const Spot spot = picture.is_laid_out ? graph_.spots[picture.cells.size()] : Spot{};
      picture.cells.push_back(
          {graph_.list.name(vertex), spot.row, spot.column, vertex == token_of(state) || !is_visited(state, vertex)});
    }
    return picture;
  }

 private:
  [[nodiscard]] bool is_drawn() const {
    return !graph_.spots.empty() || graph_.list.nodes <= most_vertices_of_small_graph;
  }

  [[nodiscard]] const Matching& whole_matching(Budget& budget) const {
    const std::lock_guard lock(mutex_);
    if (!whole_) whole_.emplace(neighbours_, std::vector<bool>(neighbours_.owners()), budget);
    return *whole_;
  }

  SpelledGraph graph_;
  Lists neighbours_;
  bool is_directed_;
  std::uint64_t fingerprint_;
  mutable std::mutex mutex_;
  mutable std::optional<Matching> whole_;
};

TermPtr Geography::position(Names starts, Names gone) const {
  if (starts.size() > 1) {
    throw InputError(fmt::format("{} follows the start; there is one token, and 'without' goes before visited vertices",
                                 in_quotes(starts[1])));
  }
  const std::uint32_t start = graph_.vertex(starts[0], "the start");
  if (gone.empty() && !is_drawn()) return make_whole_term(shared_from_this(), {start});
  State state = after_visiting(neighbours_, State(size_of_state(neighbours_)), start);
  for (const std::string& name : gone) {
    const std::uint32_t vertex = graph_.vertex(name, "after 'without'");
    if (vertex == start)
      throw InputError(fmt::format("the token is on {}, so that cannot follow 'without'", in_quotes(name)));
    if (!is_visited(state, vertex)) flip_bit(state, vertex);
  }
  return make_whole_term(shared_from_this(), state);
}

RootedGraphPtr make_geography_graph(SpelledGraph graph, Budget& budget) {
  return std::make_shared<Geography>(std::move(graph), budget);
}

}  // namespace

GameKindPtr make_geography(const GameRequest& request) {
  std::vector<std::string> samples = {"grid:3x3 from 0,0", "path:1 from 1",  "grid:3x3 from 0,1 without 2,2",
                                      "cycle:5 from 1",    "wheel:6 from 2", "petersen:5,2 from 0",
                                      "g6:&DI?AO? from 0"};
  return std::make_shared<RootedGraphGame>(
      RootedGraphGame::Form{"from", "without", GraphDemands::Edges::directed, std::move(samples), make_geography_graph},
      request.options);
}

}  // namespace nimber::detail
