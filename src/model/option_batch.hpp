#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "nimber/search.hpp"

namespace nimber::detail {

/// A list for loops that write ahead and then keep what they need, with no test for each element. Its room lasts from
/// one use to the next.
template <class T>
class Buffer {
 public:
  /// The end of the list, with room for `more` after it.
  [[nodiscard]] T* room_for(std::size_t more) {
    if (size_ + more > storage_.size()) grow(size_ + more);
    return storage_.data() + size_;
  }
  /// `end` is within the list or its room.
  void end_at(const T* end) { size_ = static_cast<std::size_t>(end - storage_.data()); }
  void push_back(const T& element) {
    *room_for(1) = element;
    ++size_;
  }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return storage_.capacity() * sizeof(T); }
  [[nodiscard]] T* begin() { return storage_.data(); }
  [[nodiscard]] const T* begin() const { return storage_.data(); }
  [[nodiscard]] T* end() { return storage_.data() + size_; }
  [[nodiscard]] T& operator[](std::size_t index) { return storage_[index]; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return storage_[index]; }

 private:
  [[gnu::noinline]] void grow(std::size_t size) { storage_.resize(2 * size); }

  std::vector<T> storage_;
  std::size_t size_ = 0;
};

/// Where to start listing the moves on a board, to go on upward and then from the bottom. Moves in the middle leave the
/// smallest parts, which the table is likeliest to know, and this puts the first batch there.
[[nodiscard]] constexpr std::size_t first_place_to_try(std::size_t lowest, std::size_t highest) {
  return lowest + (highest - lowest) * 3 / 8;
}

/// The options of one component in normal play, as `SearchRules::list_options` hands them to the engine, some at a
/// time. An option is a sum of canonical parts and a number: the XOR of the values that the rules know themselves.
struct OptionBatch {
  /// What the engine looks for. Rules may end a batch early at an option that has it.
  Value wanted = 0;
  /// Whether the rules may search for that option themselves, and list none. The batch then stays unfinished.
  bool may_decide = false;

  // The rules keep their place here. Each component starts with these empty.
  Buffer<std::uint64_t> moves;
  std::size_t moves_done = 0;
  bool finished = false;

  /// Bit v is set if the rules have met an option of value v. They need not list that one.
  std::uint64_t reached = 0;
  std::uint64_t missed = 0;        ///< Bit v is set if they have found that no option has the value v.
  std::uint64_t nodes = 0;         ///< That they searched, and the engine has not counted yet.
  Buffer<std::uint32_t> known;     ///< For each option so far.
  Buffer<std::uint64_t> keys;      ///< Their parts, of 1, 2 or 4 words each, or as `counted_words`.
  Buffer<std::size_t> key_starts;  ///< Of the counted ones.
  Buffer<std::uint32_t> owners;    ///< For each of those, the index of its option. They need not rise.
  Buffer<std::uint32_t> weights;   ///< Theirs too, where the rules have them at hand and know no bound on a value.

  void restart() {
    moves.clear();
    moves_done = 0;
    finished = false;
    reached = missed = 0;
    known.clear();
    keys.clear();
    key_starts.clear();
    owners.clear();
    weights.clear();
  }

  [[nodiscard]] std::size_t bytes() const {
    return moves.bytes() + known.bytes() + keys.bytes() + key_starts.bytes() + owners.bytes() + weights.bytes() +
           positions.capacity() * sizeof(SearchKey) + long_positions.capacity() * sizeof(std::uint64_t);
  }

  /// Notes an option's value, and returns whether it is the wanted one.
  bool reach(unsigned value) {
    reached |= std::uint64_t{1} << value;
    return value == wanted;
  }

  /// To the option that `known` gets next.
  void add_part(std::span<const std::uint64_t> key) {
    keys.end_at(std::copy(key.begin(), key.end(), keys.room_for(key.size())));
    owners.push_back(static_cast<std::uint32_t>(known.size()));
  }

  /// The same where keys have any length.
  void add_long_part(std::span<const std::uint64_t> key) {
    key_starts.push_back(keys.size());
    keys.push_back(key.size());
    add_part(key);
  }

  // Scratch for the default `list_options`.
  std::vector<SearchKey> positions;
  SumList sums;
  std::vector<std::uint64_t> long_positions;
  std::vector<std::uint64_t> long_parts;
};

/// `AnySearchRules::add_position` for each, and where keys are short, all at once.
void add_positions(const AnySearchRules& rules, std::span<const Component> positions, OptionBatch& batch);

}  // namespace nimber::detail
