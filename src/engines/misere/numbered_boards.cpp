#include "engines/misere/numbered_boards.hpp"

#include <algorithm>
#include <cstring>

#include "engines/search/long_key_table.hpp"

namespace nimber::detail {
namespace {

/// What the allocator adds to a list.
constexpr std::uint64_t bytes_of_allocation = 16;

}  // namespace

NumberedBoards::NumberedBoards(std::unique_ptr<AnySearchRules> rules, Budget& budget)
    : rules_(std::move(rules)), claim_(budget, "the components of the misère search") {}

NumberedBoards::NumberedBoard& NumberedBoards::board(const void* component) const {
  std::uint64_t word = 0;
  std::memcpy(&word, component, sizeof word);
  return boards_[static_cast<std::uint32_t>(word)];
}

/// Boards are ranked by the bits in their keys, so a heavier one gets more above its number.
SearchKey NumberedBoards::short_key(std::uint32_t number) const {
  constexpr std::uint32_t weight_of_bit = 40;
  const std::uint32_t bits = std::min(boards_[number].weight / weight_of_bit, 32U);
  return {((std::uint64_t{1} << bits) - 1) << 32 | number};
}

std::uint32_t NumberedBoards::number_of_part(const OptionBatch& batch, std::size_t index) const {
  const LongKey key = LongKeyTable::keys_of(batch)(index);
  const std::span<const std::uint64_t> counted(key.data(), 1 + key.words().size());
  const std::uint64_t hash = LongKeyTable::hash(key);
  std::uint32_t clashes = 0;
  for (; const std::optional<std::uint32_t> known = numbers_.find(hash, clashes); ++clashes) {
    const std::vector<std::uint64_t>& other = boards_[*known].key;
    if (std::equal(counted.begin(), counted.end(), other.begin(), other.end())) return *known;
  }
  claim_.add(bytes_of_allocation + counted.size_bytes());
  NumberedBoard& added = boards_.add();
  added.key.assign(counted.begin(), counted.end());
  added.weight = index < batch.weights.size() ? batch.weights[index] : rules_->estimate(key.data()).weight;
  numbers_.insert(hash, clashes, boards_.size() - 1);
  return boards_.size() - 1;
}

std::vector<SearchKey> NumberedBoards::keys_of(const Component& position) const {
  OptionBatch batch;
  rules_->add_position(position, batch);
  const std::lock_guard lock(mutex_);
  std::vector<SearchKey> keys;
  for (std::size_t part = 0; part < batch.owners.size(); ++part) keys.push_back(short_key(number_of_part(batch, part)));
  return keys;
}

std::uint64_t NumberedBoards::short_key_of(std::span<const std::uint64_t> long_key) const {
  OptionBatch batch;
  batch.add_long_part(long_key);
  const std::lock_guard lock(mutex_);
  return short_key(number_of_part(batch, 0))[0];
}

const NumberedBoards::Options& NumberedBoards::keep_options(const OptionBatch& batch) const {
  std::vector<std::vector<std::uint32_t>> listed(batch.known.size());
  for (std::size_t part = 0; part < batch.owners.size(); ++part)
    listed[batch.owners[part]].push_back(number_of_part(batch, part));
  for (std::vector<std::uint32_t>& parts : listed) std::sort(parts.begin(), parts.end());
  std::sort(listed.begin(), listed.end());
  listed.erase(std::unique(listed.begin(), listed.end()), listed.end());
  Options options{{}, {0}};
  for (const std::vector<std::uint32_t>& parts : listed) {
    options.parts.insert(options.parts.end(), parts.begin(), parts.end());
    options.starts.push_back(static_cast<std::uint32_t>(options.parts.size()));
  }
  claim_.add(sizeof options + 2 * bytes_of_allocation +
             (options.parts.size() + options.starts.size()) * sizeof(std::uint32_t));
  // A copy has no spare room.
  return option_lists_.emplace_back(options);
}

void NumberedBoards::add_moves(const void* component, std::vector<SearchKey>& positions) const {
  NumberedBoard& moved = board(component);
  if (moved.options.load(std::memory_order_acquire) == nullptr) {
    OptionBatch batch;
    while (!batch.finished) rules_->list_options(moved.key.data(), batch);
    const std::lock_guard lock(mutex_);
    if (moved.options == nullptr) moved.options = &keep_options(batch);
  }
  SearchKey position{};
  std::memcpy(position.data(), component, sizeof position[0]);
  const std::size_t count = moved.options.load()->starts.size() - 1;
  for (position[1] = 1; position[1] <= count; ++position[1]) positions.push_back(position);
}

void NumberedBoards::add_sums(std::span<const SearchKey> positions, SumList& sums) const {
  for (const SearchKey& position : positions) {
    if (const auto option = static_cast<std::size_t>(position[1])) {
      const Options& options = *board(position.data()).options;
      for (std::size_t at = options.starts[option - 1]; at < options.starts[option]; ++at)
        sums.parts.push_back(short_key(options.parts[at]));
    } else {
      sums.parts.push_back(position);
    }
    sums.ends.push_back(static_cast<std::uint32_t>(sums.parts.size()));
  }
}

}  // namespace nimber::detail
