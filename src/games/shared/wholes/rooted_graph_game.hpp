#pragma once

#include <mutex>

#include "games/shared/graphs/spelled_graph.hpp"
#include "games/shared/wholes/whole_rules.hpp"
#include "model/game_kind.hpp"

namespace nimber::detail {

/// A graph that is ready for one game. Its positions share what is the same from every root. Threads may share it.
class RootedGraph {
 public:
  using Names = std::span<const std::string>;

  RootedGraph() = default;
  RootedGraph(const RootedGraph&) = delete;
  RootedGraph& operator=(const RootedGraph&) = delete;
  virtual ~RootedGraph() = default;

  [[nodiscard]] virtual const SpelledGraph& graph() const = 0;
  /// There is at least one root.
  [[nodiscard]] virtual TermPtr position(Names roots, Names gone) const = 0;
};
using RootedGraphPtr = std::shared_ptr<const RootedGraph>;

/// A game on a graph of any size, whose position is `GRAPH KEYWORD NAME...`, and then perhaps a second keyword with the
/// names of what is gone.
class RootedGraphGame final : public GameKind {
 public:
  using Names = RootedGraph::Names;
  struct Form {
    std::string_view keyword;
    std::string_view gone_keyword;
    GraphDemands::Edges edges;
    std::vector<std::string> samples;  ///< The first is the example too.
    RootedGraphPtr (*make)(SpelledGraph graph, Budget& budget);
  };

  RootedGraphGame(Form form, GameOptions options) : form_(std::move(form)), options_(std::move(options)) {}

  [[nodiscard]] TermPtr parse_position(std::span<const std::string> typed) const override;
  [[nodiscard]] TermPtr position_on(const nimber::Graph& given, std::span<const std::string> words) const override;
  [[nodiscard]] Shape shape() const override { return {.kind = Shape::Kind::graph, .root = form_.keyword}; }
  [[nodiscard]] TermPtr position_of(PositionData data) const override;
  [[nodiscard]] std::string example() const override { return form_.samples[0]; }
  [[nodiscard]] std::vector<std::string> samples() const override { return form_.samples; }
  [[nodiscard]] bool is_one_word(const std::string& word) const override;

  /// The graph that was spelled last is kept, for as long as its file stays the same.
  [[nodiscard]] RootedGraphPtr read(const std::string& word) const;
  [[nodiscard]] RootedGraphPtr ready(const nimber::Graph& given) const;

 private:
  struct Kept {
    std::string word;
    std::uint64_t stamp = 0;
    RootedGraphPtr graph;
  };

  /// The words follow the graph, which is made once they are known to be in order.
  [[nodiscard]] TermPtr term_of(std::string_view spelling, FunctionRef<RootedGraphPtr()> graph, Names words) const;

  Form form_;
  GameOptions options_;
  mutable std::mutex mutex_;
  mutable Kept kept_;
};

/// If the game needs a root, and the spelling is a graph alone: its word.
[[nodiscard]] std::optional<std::string> graph_without_root(const Game& game, const std::string& spelling);

}  // namespace nimber::detail
