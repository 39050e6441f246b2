#pragma once

#include "games/shared/graphs/graph_rules.hpp"
#include "model/game_kind.hpp"

namespace nimber::detail {

/// A game on the graph that the position names.
class GraphGame final : public GameKind {
 public:
  GraphGame(const GraphPlay& play, GameOptions options) : play_(play), options_(std::move(options)) {}

  [[nodiscard]] TermPtr parse_position(std::span<const std::string> typed) const override;

  [[nodiscard]] Shape shape() const override { return {Shape::Kind::graph}; }
  [[nodiscard]] TermPtr position_of(PositionData data) const override;
  [[nodiscard]] TermPtr position_on(const nimber::Graph& given, std::span<const std::string> words) const override;
  [[nodiscard]] std::string example() const override { return "grid:3x5, triangle:4 or a file of edges"; }
  [[nodiscard]] std::vector<std::string> samples() const override;
  [[nodiscard]] bool is_one_word(const std::string& word) const override;

 private:
  /// A graph with no spelling gets its code for one. `gone` and `words`, which follow the graph, both take vertices
  /// away.
  [[nodiscard]] TermPtr term_of(SpelledGraph spelled, std::span<const std::size_t> gone,
                                std::span<const std::string> words) const;

  GraphPlay play_;
  GameOptions options_;
};

}  // namespace nimber::detail
