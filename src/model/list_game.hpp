#pragma once

#include "model/game_kind.hpp"

namespace nimber::detail {

/// A game whose positions are lists of components, such as `3 4 5:1000` or `5,2 8,8`.
class ListGame : public GameKind, public Rules {
 public:
  [[nodiscard]] std::shared_ptr<const Rules> rules() const final { return {shared_from_this(), this}; }
  [[nodiscard]] TermPtr position_of(const std::vector<Copies>& pieces) const override;
  [[nodiscard]] TermPtr parse_position(std::span<const std::string> words) const override;
  [[nodiscard]] std::string example() const override { return "3 4 5"; }

  /// `place` names the word in an error.
  [[nodiscard]] virtual Component parse_component(std::string_view word, std::string_view place) const;
  /// Throws `InputError` unless the game has this component.
  virtual void check_component(const Component& component, std::string_view place) const;
  /// What the game calls a component.
  [[nodiscard]] virtual std::string noun() const { return "heap"; }
  /// "heap 7".
  [[nodiscard]] virtual std::string label(const Component& component) const { return noun() + " " + text(component); }
  /// `which` is empty, or tells the component from others in the list.
  [[nodiscard]] virtual std::string describe(const Component& component, const Option& option,
                                             std::string_view which) const;
  /// Throws `InputError` with the reason, unless a move leaves these parts, which are normalised.
  virtual void check_option(const Component& component, std::span<const Copies> parts, Budget& budget) const;
  [[nodiscard]] virtual std::string move_notation() const;
  /// What "take `count`" leaves, unchecked. Throws `InputError` if the game has no such move.
  [[nodiscard]] virtual std::vector<Copies> after_taking(const Component& component, Heap count) const;
  /// The rest of a piece that is or holds `component`; else nothing. An option of one that it merely holds has that
  /// as its `move`.
  [[nodiscard]] virtual std::optional<std::vector<Copies>> without(const Component& piece,
                                                                   const Component& component) const;
  [[nodiscard]] virtual Board board_of(std::span<const Copies> /*pieces*/) const { return {}; }
  /// As `Term::note`, for its lists.
  [[nodiscard]] virtual std::string note() const { return {}; }
  /// Whether a word may end in `:COUNT`.
  [[nodiscard]] virtual bool has_counts() const { return true; }

  /// Whether its components are heaps. Commas then part heaps, not the numbers of a tuple.
  [[nodiscard]] bool has_plain_heaps() const { return has_plain_heaps_; }
  /// The term of pieces that are known to be sound.
  [[nodiscard]] virtual TermPtr list_of(std::vector<Copies> pieces, char separator) const;

 protected:
  explicit ListGame(bool has_plain_heaps = false) : has_plain_heaps_(has_plain_heaps) {}

  /// For a game on tuples of `size` numbers, where so many bare numbers can only be one tuple, as in `wythoff 3 5`.
  [[nodiscard]] TermPtr parse_tuples(std::span<const std::string> words, std::size_t size) const;

 private:
  bool has_plain_heaps_;
};

}  // namespace nimber::detail
