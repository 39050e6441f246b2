#pragma once

#include <algorithm>
#include <span>

#include "engines/search/shared_search.hpp"

namespace nimber::detail {

/// Grows the tables of a search, and gives them what was found elsewhere. It is for the calling thread, and but for
/// `is_crowded` and `learn_news`, no other may be searching.
template <class Table>
class TableUpkeep {
 public:
  explicit TableUpkeep(SharedSearch<Table>& shared) : shared_(shared) {}

  [[nodiscard]] std::uint64_t entries() const {
    if constexpr (has_long_keys) {
      return shared_.filled;
    } else {
      return std::min<std::uint64_t>(shared_.filled, shared_.table.capacity());
    }
  }

  [[nodiscard]] bool is_crowded() const {
    if (shared_.proofs && shared_.proofs->is_crowded()) return true;
    if constexpr (has_long_keys) {
      return false;
    } else {
      return shared_.table.is_too_small_for(shared_.filled) && shared_.table.can_grow();
    }
  }

  void make_room_for([[maybe_unused]] std::uint64_t count) {
    while (shared_.proofs && shared_.proofs->is_crowded()) shared_.proofs->grow();
    if constexpr (!has_long_keys) {
      while (shared_.table.capacity() < count && shared_.table.can_grow()) shared_.table.grow();
    }
  }

  void make_room() {
    make_room_for(0);
    if constexpr (!has_long_keys) {
      while (is_crowded()) shared_.table.grow();
      // Twice as much would save 3% of the time.
      if (shared_.rules.isomorphisms() != nullptr && !shared_.proofs && shared_.filled > keys_before_stand_ins)
        shared_.stand_ins.grow_to(shared_.table.bytes() / Table::key_words / 4);
    }
  }

  [[nodiscard]] std::uint64_t hash_of(std::span<const std::uint64_t> key) {
    learned_.keep(key);
    return Table::hash(learned_.key());
  }

  /// A short key is made canonical again, as the rules may have learned more symmetries since it was found.
  void learn(std::span<const std::uint64_t> words, Possible possible, unsigned effort) {
    if (shared_.proofs && shared_.proofs->is_crowded()) shared_.proofs->grow();
    if constexpr (has_long_keys) {
      shared_.filled += narrow(words, possible, effort) ? 1 : 0;
    } else {
      SearchKey old_key{};
      std::copy(words.begin(), words.end(), old_key.begin());
      shared_.filled += narrow(shared_.rules.current_key(old_key), possible, effort) ? 1 : 0;
    }
  }

  /// From another process of the same search.
  void learn_news(std::span<const std::uint64_t> entries, std::span<const std::uint64_t> guesses) {
    for_each_entry_in(entries, Table::key_words, [&](std::span<const std::uint64_t> key, Possible, unsigned) {
      shared_.table.prefetch(hash_of(key));
    });
    std::uint64_t filled = 0;
    for_each_entry_in(entries, Table::key_words, [&](auto... entry) { filled += narrow(entry...) ? 1 : 0; });
    shared_.filled += filled;
    if (shared_.proofs) shared_.proofs->take_guesses(guesses);
  }

 private:
  /// Their table grows by itself.
  static constexpr bool has_long_keys = Table::key_words == 0;
  /// Most searches end before they would repay a table of isomorphic components.
  static constexpr std::uint64_t keys_before_stand_ins = 256;

  /// Returns whether the key was new.
  bool narrow(std::span<const std::uint64_t> key, Possible possible, unsigned effort) {
    const std::uint64_t hash = hash_of(key);
    const bool is_new = shared_.table.narrow({learned_.key(), possible, effort}, hash);
    if (shared_.proofs) shared_.proofs->entry(hash).set_possible(possible & shared_.table.find(learned_.key(), hash));
    return is_new;
  }

  SharedSearch<Table>& shared_;
  typename Table::KeptKey learned_;
};

}  // namespace nimber::detail
