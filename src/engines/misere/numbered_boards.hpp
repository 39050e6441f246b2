#pragma once

#include <memory>
#include <mutex>

#include "engines/misere/growing_tables.hpp"
#include "model/option_batch.hpp"

namespace nimber::detail {

/// Gives short keys to a game whose own have any length, by numbering its components as they are met. It keeps the
/// options of each, as misère play meets one component beside many others. Threads may share it.
///
/// A component's key is one word. A position is that, and perhaps in the next word 1 plus the index of an option.
class NumberedBoards final : public SearchRules {
 public:
  NumberedBoards(std::unique_ptr<AnySearchRules> rules, Budget& budget);

  /// The canonical parts of any position.
  [[nodiscard]] std::vector<SearchKey> keys_of(const Component& position) const;
  // Of a canonical component.
  [[nodiscard]] std::span<const std::uint64_t> long_key_of(std::uint64_t key) const {
    return counted_words(board(&key).key.data());
  }
  [[nodiscard]] std::uint64_t short_key_of(std::span<const std::uint64_t> long_key) const;

  [[nodiscard]] std::size_t key_bytes() const override { return sizeof(std::uint64_t); }
  [[nodiscard]] SearchOrder order() const override { return rules_->order(); }
  void add_moves(const void* component, std::vector<SearchKey>& positions) const override;
  void add_sums(std::span<const SearchKey> positions, SumList& sums) const override;
  [[nodiscard]] SearchEstimate estimate(const void* component) const override { return {board(component).weight}; }

 private:
  struct Options {
    std::vector<std::uint32_t> parts;   ///< Numbers of components.
    std::vector<std::uint32_t> starts;  ///< Of each distinct option's parts, and then their end.
  };
  struct NumberedBoard {
    std::vector<std::uint64_t> key;  ///< As `counted_words`.
    std::uint32_t weight = 0;
    std::atomic<const Options*> options = nullptr;
  };

  [[nodiscard]] NumberedBoard& board(const void* component) const;
  [[nodiscard]] SearchKey short_key(std::uint32_t number) const;
  // These need the lock.
  [[nodiscard]] std::uint32_t number_of_part(const OptionBatch& batch, std::size_t index) const;
  [[nodiscard]] const Options& keep_options(const OptionBatch& batch) const;

  std::unique_ptr<AnySearchRules> rules_;
  mutable std::mutex mutex_;
  mutable Claim claim_;
  mutable GrowingList<NumberedBoard> boards_{claim_};
  /// By the hash of a key, and a count of the other keys that had it first.
  mutable GrowingMap numbers_{claim_};
  mutable std::deque<Options> option_lists_;
};

}  // namespace nimber::detail
