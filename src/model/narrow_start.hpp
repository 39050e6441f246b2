#pragma once

#include <memory>

#include "model/option_batch.hpp"

namespace nimber::detail {

/// Search rules for a board of several words, most of whose canonical components lie in the first. Those are left to
/// the rules of a shorter board, which are quicker.
class NarrowStart final : public SearchRules {
 public:
  /// A key within `start` is the same game under both rules, and so are the keys of its options.
  NarrowStart(std::unique_ptr<SearchRules> whole, std::unique_ptr<SearchRules> of_start, std::uint64_t start)
      : whole_(std::move(whole)), of_start_(std::move(of_start)), start_(start), words_(whole_->key_bytes() / 8) {}

  [[nodiscard]] std::size_t key_bytes() const override { return whole_->key_bytes(); }
  [[nodiscard]] std::uint64_t key_encoding() const override { return whole_->key_encoding(); }
  [[nodiscard]] SearchOrder order() const override { return whole_->order(); }
  [[nodiscard]] SearchKey current_key(const SearchKey& saved) const override { return whole_->current_key(saved); }
  [[nodiscard]] const Isomorphisms* isomorphisms() const override { return of_start_->isomorphisms(); }
  void add_moves(const void* component, std::vector<SearchKey>& positions) const override {
    whole_->add_moves(component, positions);
  }
  void add_sums(std::span<const SearchKey> positions, SumList& sums) const override {
    whole_->add_sums(positions, sums);
  }
  [[nodiscard]] SearchEstimate estimate(const void* component) const override {
    return (is_in_start(component) ? of_start_ : whole_)->estimate(component);
  }

  void list_options(const void* component, OptionBatch& batch) const override {
    if (!is_in_start(component)) {
      whole_->list_options(component, batch);
      return;
    }
    const std::size_t parts_before = batch.owners.size();
    of_start_->list_options(component, batch);
    widen_last_keys(batch.owners.size() - parts_before, batch.keys);
  }

 private:
  [[nodiscard]] bool is_in_start(const void* component) const {
    const auto* const key = static_cast<const std::uint64_t*>(component);
    std::uint64_t outside = key[0] & ~start_;
    for (std::size_t i = 1; i < words_; ++i) outside |= key[i];
    return outside == 0;
  }

  void widen_last_keys(std::size_t count, Buffer<std::uint64_t>& keys) const {
    std::uint64_t* const first = keys.room_for(count * words_) - count;
    for (std::size_t index = count; index-- > 0;) {
      std::uint64_t* const wide = first + index * words_;
      wide[0] = first[index];
      wide[1] = 0;
      if (words_ == 4) wide[2] = wide[3] = 0;
    }
    keys.end_at(first + count * words_);
  }

  std::unique_ptr<SearchRules> whole_;
  std::unique_ptr<SearchRules> of_start_;
  std::uint64_t start_;
  std::size_t words_;  ///< 2 or 4.
};

}  // namespace nimber::detail
