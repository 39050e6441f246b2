#pragma once

#include <vector>

#include "engines/misere/misere_rules.hpp"
#include "engines/search/key_translator.hpp"

namespace nimber::detail {

/// Lets processes share a misère search, though each numbers its forms, and its boards with long keys, as it meets
/// them. A form is defined as a sum, a tree or a board, and is made again from that, so it is an equal game.
class FormTranslator final : public KeyTranslator {
 public:
  FormTranslator(ComponentForms& components, const MisereRules& rules, Budget& budget);

  void define(std::span<const std::uint64_t> key, std::vector<std::uint64_t>& definitions) override;
  void learn(std::size_t sender, std::span<const std::uint64_t> definitions) override;
  [[nodiscard]] bool translate(std::size_t sender, std::span<std::uint64_t> key) override;

 private:
  /// What another process's numbers are here.
  struct Dictionary {
    std::vector<Form> forms{Forms::nothing};           ///< By half the number.
    std::vector<std::vector<std::uint64_t>> boards{};  ///< By game and number.

    [[nodiscard]] Form form(std::uint64_t theirs) const;
  };

  void define_form(Form form, std::vector<std::uint64_t>& definitions);
  /// Once the forms that it is made of are defined.
  void add_definition(Form form, std::vector<std::uint64_t>& definitions);
  void define_board(std::uint32_t game, std::uint64_t board, std::vector<std::uint64_t>& definitions);
  [[nodiscard]] bool is_defined(Form form) const;
  [[nodiscard]] Form form_of(const Dictionary& theirs, std::uint64_t kind, std::span<const std::uint64_t> words);
  [[nodiscard]] std::uint64_t board_of(const Dictionary& theirs, std::uint32_t game, std::uint64_t board) const;

  ComponentForms& components_;
  Forms& forms_;
  const MisereRules& rules_;
  Claim claim_;
  std::vector<bool> defined_forms_{true};          ///< By half the number.
  std::vector<std::vector<bool>> defined_boards_;  ///< By game and number.
  std::vector<Dictionary> dictionaries_;           ///< By process.
  OptionBatch scratch_;
};

}  // namespace nimber::detail
