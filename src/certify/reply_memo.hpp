#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/budget.hpp"

namespace nimber::detail {

/// Marks of the replies that were found, by a hash of their questions. It may forget, and it may confuse two whose
/// hashes differ only in the bits that a mark takes.
class ReplyMemo {
 public:
  static constexpr std::uint64_t end_of_marks = 1U << 24;

  explicit ReplyMemo(Budget& budget) : budget_(budget), memory_(budget, "the replies of the certificate") {}

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&entries_[place_of(hash)]); }

  [[nodiscard]] std::optional<std::uint64_t> find(std::uint64_t hash) const {
    const std::uint64_t entry = entries_[place_of(hash)];
    return (entry ^ hash) < end_of_marks ? std::optional(entry % end_of_marks) : std::nullopt;
  }

  void keep(std::uint64_t hash, std::uint64_t mark) {
    if (mark >= end_of_marks) return;
    ++kept_;
    if (kept_ == entries_.size() / 4 && 8 * Wide{entries_.size()} * sizeof hash < budget_.available()) grow();
    entries_[place_of(hash)] = hash - hash % end_of_marks + mark;
  }

 private:
  [[nodiscard]] std::size_t place_of(std::uint64_t hash) const {
    return static_cast<std::size_t>(hash / end_of_marks) & (entries_.size() - 1);
  }

  void grow() {
    memory_.resize(2 * Wide{entries_.size()} * sizeof entries_[0]);
    for (const std::uint64_t entry : std::exchange(entries_, std::vector<std::uint64_t>(2 * entries_.size()))) {
      if (entry != 0) entries_[place_of(entry)] = entry;
    }
  }

  Budget& budget_;
  Claim memory_;
  std::vector<std::uint64_t> entries_ = std::vector<std::uint64_t>(1024);
  std::size_t kept_ = 0;
};

}  // namespace nimber::detail
