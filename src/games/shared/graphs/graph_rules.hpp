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
  BitGraph graph_;
  GraphPlay play_;
  std::string spelling_;
  bool numbered_;
};

/// The position with these vertices left.
[[nodiscard]] TermPtr make_graph_term(const std::shared_ptr<const GraphRules>& rules, const VertexSet& left);

}  // namespace nimber::detail
