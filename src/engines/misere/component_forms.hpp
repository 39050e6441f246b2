#pragma once

#include <memory>

#include "engines/misere/component_trees.hpp"
#include "engines/misere/numbered_boards.hpp"

namespace nimber::detail {

/// Gives the components of a sum's games their `Form`. A game with search rules has boards, of which the small ones
/// become trees. All components of any other game must become trees.
class ComponentForms {
 public:
  ComponentForms(const Sum& sample, Budget& budget);

  [[nodiscard]] Forms& forms() { return forms_; }
  /// Null unless the game has boards.
  [[nodiscard]] const SearchRules* boards(std::uint32_t game) const { return games_[game].boards.get(); }
  /// The same, if its own keys are long.
  [[nodiscard]] const NumberedBoards* numbered(std::uint32_t game) const { return games_[game].numbered; }
  /// That of the first game with boards.
  [[nodiscard]] SearchOrder order() const;

  // These give nothing if play can last too long, or the trees take too much work. Not while threads search.
  /// Of a position of the sample's games.
  [[nodiscard]] std::optional<Form> of_position(const Sum& position);
  /// `others` beside components of one summand's game.
  [[nodiscard]] std::optional<Form> with_parts(Form others, std::size_t summand, std::span<const Copies> parts);

  // These take a canonical board, on any thread.
  /// Nothing until it has been given one.
  [[nodiscard]] std::optional<Form> find_board(std::uint32_t game, const SearchKey& key) const;
  [[nodiscard]] Form of_board(std::uint32_t game, const SearchKey& key);
  /// Whether a board with so many moves is worth making into a tree.
  [[nodiscard]] static bool is_small(std::size_t moves) { return moves <= most_moves_of_tree; }

 private:
  /// With more, making the trees costs more than they save.
  static constexpr std::size_t most_moves_of_tree = 16;

  struct GameInSum {
    std::unique_ptr<SearchRules> boards;
    std::size_t key_words = 0;
    const NumberedBoards* numbered = nullptr;  ///< The same, if the game's own keys are long.
  };

  [[nodiscard]] Form of_component(std::uint32_t game, const Component& component);
  [[nodiscard]] Form new_board(std::uint32_t game, const SearchKey& key);
  [[nodiscard]] std::vector<Form> forms_of_positions(std::uint32_t game, std::span<const SearchKey> positions);

  Budget& budget_;
  Claim claim_;
  Forms forms_;
  ComponentTrees trees_;
  std::vector<GameInSum> games_;
  std::vector<std::uint32_t> game_of_summand_;
  /// A key is spelled a word at a time: each word leads from a tag to the next, and the last one to the form. A game's
  /// index is its first tag.
  GrowingMap boards_{claim_};
  std::uint32_t tags_ = 0;
  std::uint32_t board_depth_ = 0;
};

}  // namespace nimber::detail
