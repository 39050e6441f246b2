#pragma once

#include "games/shared/graphs/graph_rules.hpp"
#include "games/shared/graphs/sparse_graph.hpp"

namespace nimber::detail {

/// A game of taking vertices, on a graph that is too large for a `BitGraph`. A component is a connected set of
/// vertices, in rising order, and `Option::move` holds a move's one or two.
class LargeGraphRules final : public Rules {
 public:
  static constexpr std::uint32_t most_vertices = 1U << 16;

  /// A graph with no spelling gets its code for one, which names the vertices by their numbers.
  LargeGraphRules(SpelledGraph graph, const GraphPlay& play);

  [[nodiscard]] Domain domain() const override;
  bool for_each_option(const Component& component, Budget& budget, OptionVisitor visit) const override;
  [[nodiscard]] std::string identity() const override { return identity_; }
  [[nodiscard]] std::string exact_identity() const override;
  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(const EvaluatorSettings& settings, Budget& budget) const override;
  [[nodiscard]] std::string text(const Component& component) const override;
  [[nodiscard]] std::string move_text(const Option& option) const override;

  [[nodiscard]] const GraphWords& words() const { return words_; }
  [[nodiscard]] const VertexMoves& moves() const { return words_.play.moves; }
  [[nodiscard]] const Lists& neighbours() const { return neighbours_; }
  [[nodiscard]] std::string name_of(std::size_t vertex) const { return spelled_.list.name(nodes_[vertex]); }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  [[nodiscard]] std::string position_text(const std::vector<bool>& left) const;
  [[nodiscard]] nimber::Graph as_data() const;

  [[nodiscard]] Lists graph_of(const Component& component) const;
  /// The move is in the numbers of the component's own graph.
  bool visit_option(const Component& component, const Lists& graph, Take take, Budget& budget,
                    OptionVisitor visit) const;
  /// The parts of a graph that still have a move. `vertex_of` gives the number that a vertex has in the whole.
  [[nodiscard]] std::vector<Copies> components(const Lists& graph, std::vector<bool> left,
                                               FunctionRef<Heap(std::uint32_t)> vertex_of) const;

 private:
  SpelledGraph spelled_;
  GraphWords words_;
  Vertices nodes_;  ///< Of the list, for each vertex.
  Lists neighbours_;
  std::string identity_;
};

/// The position with these vertices left.
[[nodiscard]] TermPtr make_large_graph_term(const std::shared_ptr<const LargeGraphRules>& rules,
                                            std::vector<bool> left);

}  // namespace nimber::detail
