#include "engines/misere/form_translator.hpp"

#include <algorithm>

// A definition is its kind, the number that it defines, a count of words, and those.

namespace nimber::detail {
namespace {

enum DefinitionKind : std::uint8_t {
  sum_definition,      ///< Its head and its tail.
  tree_definition,     ///< Its options.
  board_definition,    ///< The game and its short key.
  long_key_definition  ///< Of a numbered board: the game and its long key.
};

template <class Words>
void put_definition(DefinitionKind kind, std::uint32_t number, const Words& words, std::vector<std::uint64_t>& to) {
  to.insert(to.end(), {kind, number, words.size()});
  to.insert(to.end(), words.begin(), words.end());
}

/// Lengthens the list if need be.
template <class List>
typename List::reference place_in(List& list, std::uint64_t index) {
  if (index >= list.size()) list.resize(static_cast<std::size_t>(index) + 1);
  return list[static_cast<std::size_t>(index)];
}

}  // namespace

Form FormTranslator::Dictionary::form(std::uint64_t theirs) const {
  return forms.at(static_cast<std::size_t>(theirs / 2)) ^ static_cast<Form>(theirs & Forms::star);
}

FormTranslator::FormTranslator(ComponentForms& components, const MisereRules& rules, Budget& budget)
    : components_(components),
      forms_(components.forms()),
      rules_(rules),
      claim_(budget, "the games of other processes") {}

bool FormTranslator::is_defined(Form form) const {
  return form / 2 < defined_forms_.size() && defined_forms_[form / 2];
}

void FormTranslator::define_board(std::uint32_t game, std::uint64_t board, std::vector<std::uint64_t>& definitions) {
  const NumberedBoards* const numbered = components_.numbered(game);
  if (numbered == nullptr) return;
  const auto number = static_cast<std::uint32_t>(board);
  auto defined = place_in(place_in(defined_boards_, game), number);
  if (defined) return;
  defined = true;
  std::vector<std::uint64_t> words{game};
  for (const std::uint64_t word : numbered->long_key_of(board)) words.push_back(word);
  put_definition(long_key_definition, number, words, definitions);
}

void FormTranslator::add_definition(Form form, std::vector<std::uint64_t>& definitions) {
  place_in(defined_forms_, form / 2) = true;
  const Forms::Rank& rank = forms_.rank_of_head(form);
  if (forms_.tail(form) != Forms::nothing) {
    put_definition(sum_definition, form, std::array{forms_.head(form), forms_.tail(form)}, definitions);
  } else if (!rank.is_board()) {
    put_definition(tree_definition, form, forms_.options(form), definitions);
  } else {
    define_board(rank.game, rank.key[0], definitions);
    std::vector<std::uint64_t> words{rank.game};
    for (const std::uint64_t word : rank.key) words.push_back(word);
    put_definition(board_definition, form, words, definitions);
  }
}

/// A tree may be deeper than the thread's stack allows.
void FormTranslator::define_form(Form form, std::vector<std::uint64_t>& definitions) {
  if (is_defined(form)) return;
  std::vector<Form> waiting{form & ~Forms::star};
  const auto await = [&](Form part) {
    if (!is_defined(part)) waiting.push_back(part & ~Forms::star);
  };
  while (!waiting.empty()) {
    const Form next = waiting.back();
    const std::size_t before = waiting.size();
    if (forms_.tail(next) != Forms::nothing) {
      await(forms_.head(next));
      await(forms_.tail(next));
    } else if (!forms_.rank_of_head(next).is_board()) {
      for (const Form option : forms_.options(next)) await(option);
    }
    if (waiting.size() > before) continue;
    if (!is_defined(next)) add_definition(next, definitions);
    waiting.pop_back();
  }
}

void FormTranslator::define(std::span<const std::uint64_t> key, std::vector<std::uint64_t>& definitions) {
  const MisereRules::Whole whole = MisereRules::whole_in(key);
  define_form(whole.others, definitions);
  if (whole.game == MisereRules::no_board) {
    define_form(static_cast<Form>(whole.greatest), definitions);
  } else {
    define_board(whole.game, whole.greatest, definitions);
  }
}

std::uint64_t FormTranslator::board_of(const Dictionary& theirs, std::uint32_t game, std::uint64_t board) const {
  return components_.numbered(game) == nullptr ? board : theirs.boards.at(game).at(static_cast<std::uint32_t>(board));
}

Form FormTranslator::form_of(const Dictionary& theirs, std::uint64_t kind, std::span<const std::uint64_t> words) {
  if (kind == sum_definition) return forms_.add(theirs.form(words[0]), theirs.form(words[1]));
  if (kind == board_definition) {
    const auto game = static_cast<std::uint32_t>(words[0]);
    return components_.of_board(game, {board_of(theirs, game, words[1]), words[2], words[3], words[4]});
  }
  std::vector<Form> options;
  for (const std::uint64_t option : words) options.push_back(theirs.form(option));
  return forms_.tree(std::move(options));
}

void FormTranslator::learn(std::size_t sender, std::span<const std::uint64_t> definitions) {
  Dictionary& theirs = place_in(dictionaries_, sender);
  const auto claimed_place = [&](auto& list, std::uint64_t index) -> auto& {
    claim_.reserve(list, index + 1);
    return place_in(list, index);
  };
  while (!definitions.empty()) {
    const std::uint64_t number = definitions[1];
    const std::span<const std::uint64_t> words = definitions.subspan(3, static_cast<std::size_t>(definitions[2]));
    if (definitions[0] == long_key_definition) {
      claimed_place(place_in(theirs.boards, words[0]), number) =
          components_.numbered(static_cast<std::uint32_t>(words[0]))->short_key_of(words.subspan(1));
    } else {
      const Form form = form_of(theirs, definitions[0], words);
      claimed_place(theirs.forms, number / 2) = form;
    }
    definitions = definitions.subspan(3 + words.size());
  }
}

bool FormTranslator::translate(std::size_t sender, std::span<std::uint64_t> key) {
  const Dictionary& theirs = dictionaries_.at(sender);
  MisereRules::Whole whole = MisereRules::whole_in(key);
  whole.others = theirs.form(whole.others);
  whole.greatest =
      whole.game == MisereRules::no_board ? theirs.form(whole.greatest) : board_of(theirs, whole.game, whole.greatest);
  scratch_.restart();
  rules_.add_unsorted(whole, scratch_);
  // Here it may be the end of the game, or have a star beside it.
  if (scratch_.known.size() == 0 || scratch_.known[0] != 0) return false;
  std::copy(scratch_.keys.begin(), scratch_.keys.end(), key.begin());
  return true;
}

}  // namespace nimber::detail
