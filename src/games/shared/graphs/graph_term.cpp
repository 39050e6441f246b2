

#include "core/text.hpp"
#include "games/shared/graphs/graph_rules.hpp"

namespace nimber::detail {
namespace {

class GraphTerm final : public Term {
 public:
  GraphTerm(const std::shared_ptr<const GraphRules>& rules, const VertexSet& left)
      : Term(rules, rules->components(left)), game_(rules), left_(left) {}

  [[nodiscard]] std::string text() const override { return game_->position_text(left_); }
  [[nodiscard]] PositionData data() const override { return game_->data(left_); }
  [[nodiscard]] std::string label(std::size_t piece) const override { return game_->text(pieces()[piece].component); }
  [[nodiscard]] std::string move_notation() const override { return game_->move_notation(); }

  [[nodiscard]] Board board() const override {
    const BitGraph& graph = game_->graph();
    Board board = game_->blank_board();
    board.graph = game_->graph_of_cells();
    for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
      if (graph.names[vertex].empty()) continue;
      const Spot spot = board.is_laid_out ? graph.spots[vertex] : Spot{};
      board.cells.push_back({graph.names[vertex], spot.row, spot.column, left_.contains(vertex)});
      for (std::size_t piece = 0; piece < pieces().size(); ++piece) {
        if (as_set(pieces()[piece].component).contains(vertex)) board.cells.back().piece = piece;
      }
    }
    return board;
  }

  [[nodiscard]] TermMove read_move(std::span<const std::string> words, Budget& /*budget*/) const override {
    const BitGraph& graph = game_->graph();
    const auto find = [&](const std::string& name) {
      return graph.find(name) < graph.size() ? std::optional(graph.find(name)) : std::nullopt;
    };
    const auto is_left = [&](std::size_t vertex) { return left_.contains(vertex); };
    const auto are_adjacent = [&](std::size_t a, std::size_t b) { return graph.neighbours[a].contains(b); };
    const auto [a, b] = TypedVertices{find, is_left, are_adjacent}.read_move(words, game_->moves(), move_notation());
    std::size_t piece = 0;
    while (!as_set(pieces()[piece].component).contains(a)) ++piece;
    const std::vector<Copies> parts = game_->components(as_set(pieces()[piece].component) - taken_by(a, b));
    return move_to(piece, {parts, a * BitGraph::most_vertices + b});
  }

  bool for_each_move(std::size_t piece, const Option& option, MoveVisitor visit) const override {
    const auto a = static_cast<std::size_t>(option.move / BitGraph::most_vertices);
    const auto b = static_cast<std::size_t>(option.move % BitGraph::most_vertices);
    const VertexSet taken = taken_by(a, b);
    const std::vector<std::string> rows = game_->picture(left_, left_ - taken);
    TermMove move{game_->describe(a, b), make_graph_term(game_, left_ - taken),
                  rows.empty() ? "" : join(rows, "\n") + "\n"};
    move.replaces(piece, option.parts);
    move.vertices = {game_->cell_of(a)};
    if (a != b) move.vertices.push_back(game_->cell_of(b));
    move.is_named_by(move.vertices);
    (taken - VertexSet::only(a) - VertexSet::only(b)).for_each([&](std::size_t vertex) {
      move.cells.push_back(game_->cell_of(vertex));
    });
    return visit(std::move(move));
  }

 private:
  [[nodiscard]] VertexSet taken_by(std::size_t a, std::size_t b) const {
    const bool with_neighbours = a == b && game_->moves().with_neighbours;
    return VertexSet::only(a) | (with_neighbours ? game_->graph().neighbours[a] & left_ : VertexSet::only(b));
  }

  std::shared_ptr<const GraphRules> game_;
  VertexSet left_;
};

}  // namespace

TermPtr make_graph_term(const std::shared_ptr<const GraphRules>& rules, const VertexSet& left) {
  return std::make_shared<GraphTerm>(rules, left);
}

}  // namespace nimber::detail
