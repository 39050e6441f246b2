#pragma once

#include "engines/misere/component_forms.hpp"

namespace nimber::detail {

/// Misère play for the search engine. A whole position is one component, and the end of the game is worth 1, so that
/// the engine's values are misère values. A star beside a position flips the low bit of that value, and is kept out of
/// its key.
///
/// A key is a position's greatest atom and the form of the others. Most positions that a search meets differ in that
/// atom alone, so a board of one word stands there as itself and is given no form.
class MisereRules final : public SearchRules {
 public:
  static constexpr Value value_of_end = 1;

  /// What a key holds.
  struct Whole {
    std::uint64_t greatest;  ///< A board's key, or an atom's form.
    Form others;
    std::uint32_t game;  ///< Of that board, or `no_board`.
  };
  static constexpr std::uint32_t no_board = UINT32_MAX;

  explicit MisereRules(ComponentForms& components) : components_(components), forms_(components.forms()) {}

  /// Of a form with an atom, without its star.
  [[nodiscard]] SearchKey key_of(Form form) const;
  [[nodiscard]] static Whole whole_in(std::span<const std::uint64_t> key) {
    return {key[0], static_cast<Form>(key[1]), static_cast<std::uint32_t>(key[1] >> 32)};
  }
  /// As an option. What stands for the greatest atom may be any board or form.
  void add_unsorted(const Whole& whole, OptionBatch& batch) const;

  [[nodiscard]] std::size_t key_bytes() const override { return 2 * sizeof(std::uint64_t); }
  [[nodiscard]] SearchOrder order() const override { return components_.order(); }
  /// Not used: `list_options` does its work.
  void add_moves(const void* /*component*/, std::vector<SearchKey>& /*positions*/) const override {}
  void add_sums(std::span<const SearchKey> positions, SumList& sums) const override;
  void list_options(const void* component, OptionBatch& batch) const override;
  [[nodiscard]] SearchEstimate estimate(const void* component) const override;

 private:
  [[nodiscard]] Whole whole_of(Form form) const;
  static void add_whole(const Whole& whole, OptionBatch& batch);
  /// The option `a + b`, with no form made for the whole of it.
  void add_option(Form a, Form b, OptionBatch& batch) const;
  /// The board may have no form yet.
  void add_board_option(std::uint32_t game, std::uint64_t board, Form others, OptionBatch& batch) const;
  void start_on_board(const Whole& whole, OptionBatch& batch) const;
  void add_moves_on_board(const Whole& whole, OptionBatch& batch) const;

  ComponentForms& components_;
  Forms& forms_;
};

}  // namespace nimber::detail
