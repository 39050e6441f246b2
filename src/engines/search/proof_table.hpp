#pragma once

#include <array>
#include <atomic>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "core/machine.hpp"
#include "engines/search/possible.hpp"

namespace nimber::detail {

/// Guesses at the work that is left to show that a component has a value, and that it has not.
struct ProofNumbers {
  /// That of a limit which is never met.
  static constexpr float endless = 1e30F;
  /// Sums stop here.
  static constexpr float most = 1e18F;

  float yes;
  float no;
};

/// The proof numbers of components, under their hashes alone. All of it is advice: a clash, a race between threads or a
/// lost entry changes the order of work, and never a value.
class ProofTable {
  /// Larger values are rare, and have entries under other hashes.
  static constexpr unsigned values_in_entry = 5;

 public:
  class Entry {
   public:
    /// What the table of values had, when a search last left the component.
    [[nodiscard]] Possible possible() const { return PossibleCode::decode(head() % (1U << PossibleCode::bits)); }

    /// The nodes of all visits.
    [[nodiscard]] std::uint32_t work() const { return work_.load(std::memory_order_relaxed); }

    void set_possible(Possible possible) {
      head_.store(head() >> code_bits << code_bits | PossibleCode::encode(possible), std::memory_order_relaxed);
    }
    void add_work(std::uint64_t nodes) {
      work_.store(static_cast<std::uint32_t>(std::min<std::uint64_t>(work() + nodes, UINT32_MAX)),
                  std::memory_order_relaxed);
    }

   private:
    friend ProofTable;
    /// A number keeps 10 bits of its fraction, and 6 of its exponent, from 2^-1 on.
    static constexpr std::uint32_t least_float = 126U << 23;

    [[nodiscard]] static std::uint32_t pack(float number) {
      std::uint32_t bits = 0;
      std::memcpy(&bits, &number, sizeof bits);
      return std::clamp(static_cast<std::int32_t>(bits - least_float + (1U << 13) - 1) >> 13, 1, 0xFFFF);
    }
    [[nodiscard]] static float unpack(std::uint32_t packed) {
      const std::uint32_t bits = (packed << 13) + least_float;
      float number = 0;
      std::memcpy(&number, &bits, sizeof bits);
      return number;
    }
    [[nodiscard]] std::uint64_t head() const { return head_.load(std::memory_order_relaxed); }
    [[nodiscard]] bool is_of(std::uint64_t hash) const { return (head() ^ hash << code_bits) >> code_bits == 0; }

    std::atomic<std::uint64_t> head_;  ///< The low bits of the hash, above a `PossibleCode`.
    std::atomic<std::uint32_t> work_;  ///< 0 if it is free.
    std::array<std::atomic<std::uint32_t>, values_in_entry> numbers_;
  };

  explicit ProofTable(Budget& budget);

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&bucket(hash)); }
  [[nodiscard]] const Entry* find(std::uint64_t hash) const {
    for (const Entry& entry : bucket(hash)) {
      if (entry.is_of(hash)) return &entry;
    }
    return nullptr;
  }
  /// A new one takes the place of the one with the least work.
  [[nodiscard]] Entry& entry(std::uint64_t hash);

  // These take the entry of that hash.
  [[nodiscard]] std::optional<ProofNumbers> numbers(const Entry& own, std::uint64_t hash, Value value) const {
    const Entry* const holder = value < values_in_entry ? &own : find(mix_bits(hash + value / values_in_entry));
    const std::uint32_t packed =
        holder == nullptr ? 0 : holder->numbers_[value % values_in_entry].load(std::memory_order_relaxed);
    if (packed == 0) return std::nullopt;
    return ProofNumbers{Entry::unpack(packed >> 16), Entry::unpack(packed & 0xFFFF)};
  }
  void set_numbers(Entry& own, std::uint64_t hash, Value value, ProofNumbers numbers) {
    Entry& holder = value < values_in_entry ? own : entry(mix_bits(hash + value / values_in_entry));
    holder.numbers_[value % values_in_entry].store(Entry::pack(numbers.yes) << 16 | Entry::pack(numbers.no),
                                                   std::memory_order_relaxed);
  }

  /// What a visit of so many nodes has left, for another process.
  static void add_guess(std::uint64_t hash, Value value, ProofNumbers numbers, std::uint64_t nodes,
                        std::vector<std::uint64_t>& guesses) {
    guesses.insert(guesses.end(),
                   {hash, nodes, value << 32 | Entry::pack(numbers.yes) << 16 | Entry::pack(numbers.no)});
  }
  void take_guesses(std::span<const std::uint64_t> guesses);

  [[nodiscard]] bool is_crowded() const;
  /// Doubles. No other thread may be using the table.
  void grow();

 private:
  static constexpr unsigned code_bits = PossibleCode::bits;
  using Bucket = std::array<Entry, 2>;

  [[nodiscard]] Bucket& bucket(std::uint64_t hash) const { return pages_.as<Bucket>()[hash & (buckets_ - 1)]; }
  static void move_entry(Entry& from, Entry& to);

  Budget& budget_;
  Claim claim_;
  Pages pages_;
  std::size_t buckets_ = 0;
  alignas(64) std::atomic<std::uint64_t> added_ = 0;
};

}  // namespace nimber::detail
