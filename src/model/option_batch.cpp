#include "model/option_batch.hpp"

#include <bit>

namespace nimber::detail {
namespace {

/// Enough to keep the memory busy, and few enough that little is wasted when one of the first answers the question.
constexpr std::size_t options_in_batch = 8;

void add_short_options(const SearchRules& rules, std::span<const SearchKey> positions, OptionBatch& batch) {
  batch.sums.parts.clear();
  batch.sums.ends.clear();
  rules.add_sums(positions, batch.sums);
  const std::size_t key_words = std::bit_ceil((rules.key_bytes() + 7) / 8);
  for (std::size_t at = 0; const std::uint32_t end : batch.sums.ends) {
    for (; at < end; ++at) batch.add_part(std::span(batch.sums.parts[at]).first(key_words));
    batch.known.push_back(0);
  }
}

void add_long_option(const LongSearchRules& rules, std::span<const std::uint64_t> position, OptionBatch& batch) {
  batch.long_parts.clear();
  rules.add_canonical_parts(position, batch.long_parts);
  for (std::size_t at = 0; at < batch.long_parts.size(); at += 1 + static_cast<std::size_t>(batch.long_parts[at]))
    batch.add_long_part(counted_words(&batch.long_parts[at]));
  batch.known.push_back(0);
}

}  // namespace

void add_positions(const AnySearchRules& rules, std::span<const Component> positions, OptionBatch& batch) {
  const auto* const with_short_keys = dynamic_cast<const SearchRules*>(&rules);
  if (with_short_keys == nullptr) {
    for (const Component& position : positions) rules.add_position(position, batch);
    return;
  }
  batch.positions.clear();
  for (const Component& position : positions)
    batch.positions.push_back({position[0], position[1], position[2], position[3]});
  add_short_options(*with_short_keys, batch.positions, batch);
}

void SearchRules::add_position(const Component& position, OptionBatch& batch) const {
  const SearchKey key = {position[0], position[1], position[2], position[3]};
  add_short_options(*this, {&key, 1}, batch);
}

void SearchRules::list_options(const void* component, OptionBatch& batch) const {
  if (batch.moves_done == 0) {
    batch.positions.clear();
    add_moves(component, batch.positions);
  }
  const std::size_t count = std::min(options_in_batch, batch.positions.size() - batch.moves_done);
  add_short_options(*this, std::span(batch.positions).subspan(batch.moves_done, count), batch);
  batch.moves_done += count;
  batch.finished = batch.moves_done == batch.positions.size();
}

void LongSearchRules::add_position(const Component& position, OptionBatch& batch) const {
  add_long_option(*this, position.numbers(), batch);
}

void LongSearchRules::list_options(const void* component, OptionBatch& batch) const {
  // Here `moves_done` counts words.
  std::vector<std::uint64_t>& positions = batch.long_positions;
  if (batch.moves_done == 0) {
    positions.clear();
    add_moves(counted_words(component), positions);
  }
  for (std::size_t listed = 0; listed < options_in_batch && batch.moves_done < positions.size(); ++listed) {
    const std::span<const std::uint64_t> position = counted_words(&positions[batch.moves_done]);
    add_long_option(*this, position, batch);
    batch.moves_done += 1 + position.size();
  }
  batch.finished = batch.moves_done == positions.size();
}

}  // namespace nimber::detail
