#include "engines/misere/misere_rules.hpp"

#include <algorithm>
#include <cstring>

#include "core/bits.hpp"
#include "model/option_batch.hpp"

namespace nimber::detail {

MisereRules::Whole MisereRules::whole_of(Form form) const {
  const Forms::Rank& rank = forms_.rank_of_head(form);
  if (rank.is_board() && components_.boards(rank.game)->key_bytes() <= sizeof(Whole::greatest))
    return {rank.key[0], forms_.tail(form), rank.game};
  return {forms_.head(form), forms_.tail(form), no_board};
}

SearchKey MisereRules::key_of(Form form) const {
  const Whole whole = whole_of(form);
  return {whole.greatest, std::uint64_t{whole.game} << 32 | whole.others};
}

void MisereRules::add_sums(std::span<const SearchKey> positions, SumList& sums) const {
  for (const SearchKey& position : positions) {
    sums.parts.push_back(position);
    sums.ends.push_back(static_cast<std::uint32_t>(sums.parts.size()));
  }
}

SearchEstimate MisereRules::estimate(const void* component) const {
  Whole whole;
  std::memcpy(&whole, component, sizeof whole);
  // The game's bound on a value holds in normal play alone.
  const std::uint32_t greatest = whole.game == no_board
                                     ? forms_.weight(static_cast<Form>(whole.greatest))
                                     : components_.boards(whole.game)->estimate(&whole.greatest).weight;
  return {.weight = greatest + forms_.weight(whole.others)};
}

void MisereRules::add_whole(const Whole& whole, OptionBatch& batch) {
  batch.add_part(std::array{whole.greatest, std::uint64_t{whole.game} << 32 | (whole.others & ~Forms::star)});
  batch.known.push_back(whole.others & Forms::star);
}

void MisereRules::add_option(Form a, Form b, OptionBatch& batch) const {
  const Form parity = (a ^ b) & Forms::star;
  if (a <= Forms::star && b <= Forms::star) {
    batch.reached |= std::uint64_t{1} << (value_of_end ^ parity);
    return;
  }
  if (forms_.rank_of_head(a) < forms_.rank_of_head(b)) std::swap(a, b);
  Whole whole = whole_of(a);
  whole.others = forms_.add(whole.others, b & ~Forms::star) | parity;
  add_whole(whole, batch);
}

void MisereRules::add_board_option(std::uint32_t game, std::uint64_t board, Form others, OptionBatch& batch) const {
  const Forms::Rank& next = forms_.rank_of_head(others);
  if (next.is_board() && Forms::Rank::of_board(game, {board}) < next) {
    add_option(components_.of_board(game, {board}), others, batch);
  } else {
    add_whole({board, others, game}, batch);
  }
}

void MisereRules::add_unsorted(const Whole& whole, OptionBatch& batch) const {
  const std::optional<Form> known =
      whole.game == no_board ? static_cast<Form>(whole.greatest) : components_.find_board(whole.game, {whole.greatest});
  if (known) {
    add_option(*known, whole.others, batch);
  } else {
    add_board_option(whole.game, whole.greatest, whole.others, batch);
  }
}

void MisereRules::start_on_board(const Whole& whole, OptionBatch& batch) const {
  batch.positions.clear();
  components_.boards(whole.game)->add_moves(&whole.greatest, batch.positions);
  // So that from now on, options with this board find its tree.
  if (ComponentForms::is_small(batch.positions.size())) (void)components_.of_board(whole.game, {whole.greatest});
  if (batch.positions.empty() && whole.others == Forms::nothing) batch.reached = (1U << value_of_end) - 1;
  for (const Form option : forms_.options(whole.others)) add_board_option(whole.game, whole.greatest, option, batch);
}

void MisereRules::add_moves_on_board(const Whole& whole, OptionBatch& batch) const {
  constexpr std::size_t moves_at_once = 16;
  const std::size_t count = std::min(moves_at_once, batch.positions.size() - batch.moves_done);
  SumList& sums = batch.sums;
  sums.parts.clear();
  sums.ends.clear();
  components_.boards(whole.game)->add_sums(std::span(batch.positions).subspan(batch.moves_done, count), sums);
  batch.moves_done += count;
  auto first = sums.parts.begin();
  for (const std::uint32_t end : sums.ends) {
    const auto last = sums.parts.begin() + end;
    const auto largest = std::max_element(first, last, [](const SearchKey& a, const SearchKey& b) {
      return std::pair(count_bits(a[0]), a[0]) < std::pair(count_bits(b[0]), b[0]);
    });
    Form others = whole.others;
    for (; first != last; ++first) {
      if (first != largest) others = forms_.add(others, components_.of_board(whole.game, *first));
    }
    add_unsorted(largest == last ? Whole{Forms::nothing, others, no_board} : Whole{(*largest)[0], others, whole.game},
                 batch);
  }
}

void MisereRules::list_options(const void* component, OptionBatch& batch) const {
  Whole whole;
  std::memcpy(&whole, component, sizeof whole);
  if (whole.game == no_board) {
    const auto atom = static_cast<Form>(whole.greatest);
    for (const Form option : forms_.options(whole.others)) add_option(atom, option, batch);
    for (const Form option : forms_.options(atom)) add_option(option, whole.others, batch);
    batch.finished = true;
    return;
  }
  if (batch.moves_done == 0) start_on_board(whole, batch);
  add_moves_on_board(whole, batch);
  batch.finished = batch.moves_done == batch.positions.size();
}

}  // namespace nimber::detail
