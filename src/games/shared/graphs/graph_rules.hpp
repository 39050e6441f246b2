#pragma once

#include "games/shared/graphs/vertex_moves.hpp"
#include "model/provable.hpp"
#include "model/term.hpp"

namespace nimber::detail {

/// A game in which moves take vertices from a graph.
struct GraphPlay {
  std::string_view name;
  VertexMoves moves;
  std::string_view verb;  ///< Such as "knock down".
};

/// How the moves of such a game are told and typed.
struct GraphWords {
  GraphPlay play;
  std::string_view noun;
  std::string_view nouns;
  std::string example;  ///< A vertex's name, if there is one.

  [[nodiscard]] std::string describe(const std::string& a, const std::string& b) const;
  [[nodiscard]] std::string move_notation() const;
  /// Of a component with so many vertices. `name` gives that of each in turn.
  [[nodiscard]] std::string part_text(std::size_t count, FunctionRef<std::string(std::size_t)> name) const;
};

/// The vertices of a position, for reading a move.
struct TypedVertices {
  FunctionRef<std::optional<std::size_t>(const std::string&)> find;
  FunctionRef<bool(std::size_t)> is_left;
  FunctionRef<bool(std::size_t, std::size_t)> are_adjacent;

  /// The lower and the higher vertex. Throws `InputError` unless the move is legal.
  [[nodiscard]] std::pair<std::size_t, std::size_t> read_move(std::span<const std::string> words,
                                                              const VertexMoves& moves,
                                                              const std::string& notation) const;
};

/// Such a game on one graph. A component is a connected set of its vertices, and `Option::move` holds a move's one or
/// two vertices.
class GraphRules : public Rules, public Provable {
 public:
  /// `spelling` reads back as the graph. It names the vertices by their numbers if `numbered`, else as the graph does.
  GraphRules(BitGraph graph, const GraphPlay& play, std::string spelling, bool numbered = false)
      : graph_(std::move(graph)), play_(play), spelling_(std::move(spelling)), numbered_(numbered) {}

  [[nodiscard]] Domain domain() const final {
    return {.kind = Domain::Kind::boards, .file = graph_.file ? &*graph_.file : nullptr};
  }
  bool for_each_option(const Component& component, Budget& budget, OptionVisitor visit) const final;
  [[nodiscard]] std::string identity() const override;
  [[nodiscard]] std::string exact_identity() const final;
  [[nodiscard]] bool extends(const Rules& earlier) const final;
  [[nodiscard]] std::unique_ptr<SearchRules> search_rules() const override;
  [[nodiscard]] std::string stated_rules(bool is_misere) const override;
  [[nodiscard]] std::string text(const Component& component) const final;
  [[nodiscard]] std::string move_text(const Option& option) const final;

  [[nodiscard]] const BitGraph& graph() const { return graph_; }
  [[nodiscard]] const VertexMoves& moves() const { return play_.moves; }
  /// The parts that still have a move.
  [[nodiscard]] std::vector<Copies> components(const VertexSet& vertices) const;

  // How its positions look, which a game with a board of its own may change.
  [[nodiscard]] virtual std::string position_text(const VertexSet& left) const;
  [[nodiscard]] virtual PositionData data(const VertexSet& left) const;
  [[nodiscard]] virtual std::string describe(std::size_t a, std::size_t b) const;
  [[nodiscard]] virtual std::string move_notation() const;
  /// With no cells and no graph.
  [[nodiscard]] virtual Board blank_board() const {
    return {.kind = Board::Kind::graph, .is_laid_out = !graph_.spots.empty()};
  }
  /// The index of a vertex among the board's cells. A number with no name is no vertex.
  [[nodiscard]] std::size_t cell_of(std::size_t vertex) const;
  [[nodiscard]] nimber::Graph graph_of_cells() const;
  /// A mark for each vertex, with `x` for those that are in `left` and not in `later`.
  [[nodiscard]] std::vector<std::string> picture(const VertexSet& left, const VertexSet& later) const;

 private:
  [[nodiscard]] GraphWords words() const {
    return {play_, graph_.noun, graph_.nouns, graph_.names.empty() ? "" : graph_.names[0]};
  }

  BitGraph graph_;
  GraphPlay play_;
  std::string spelling_;
  bool numbered_;
};

/// The position with these vertices left.
[[nodiscard]] TermPtr make_graph_term(const std::shared_ptr<const GraphRules>& rules, const VertexSet& left);

}  // namespace nimber::detail
