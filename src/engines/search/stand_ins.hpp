#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <span>

#include "core/bits.hpp"
#include "core/budget.hpp"
#include "core/machine.hpp"
#include "model/isomorphisms.hpp"

namespace nimber::detail {

/// For each invariant, the first component that was met with it. That one is searched in place of all that are
/// isomorphic to it, as its options are in the table already. It only suggests: threads may overwrite anything.
class StandInTable {
 public:
  explicit StandInTable(Budget& budget) : budget_(budget), claim_(budget, "the table of isomorphic positions") {}

  [[nodiscard]] bool is_in_use() const { return buckets_ != 0 && !abandoned_.load(std::memory_order_relaxed); }
  void abandon() { abandoned_.store(true, std::memory_order_relaxed); }

  /// To a power of two, if the memory allows. No other thread may be using it.
  void grow_to(std::size_t bytes) {
    if (abandoned_ || bytes <= claim_.bytes() || bytes > budget_.available()) return;
    claim_.resize(bytes);
    pages_.grow(bytes);
    // An invariant's bucket is now one of these copies. The others are soon overwritten.
    for (; buckets_ != 0 && buckets_ * sizeof(Bucket) < bytes; buckets_ *= 2)
      std::memcpy(pages_.as<char>() + buckets_ * sizeof(Bucket), pages_.as<char>(), buckets_ * sizeof(Bucket));
    buckets_ = bytes / sizeof(Bucket);
  }

  void prefetch(std::uint64_t invariant) const { __builtin_prefetch(&bucket(invariant)); }

  /// An earlier component that probably has this invariant. If there is none, `component` takes the next place that has
  /// not been asked for since the hand last passed it.
  [[nodiscard]] std::uint64_t first_with(std::uint64_t invariant, std::uint64_t component) const {
    Bucket& in = bucket(invariant);
    const std::uint64_t tag = (invariant >> 57) % 127 * 2 + 2;
    std::uint64_t marks = in.marks.load(std::memory_order_acquire);
    const std::uint64_t differences = (marks ^ tag * each_way) & 0xFE * each_way;
    // Its lowest bit is in the first byte that has no difference.
    if (const std::uint64_t equal = (differences - each_way) & ~differences & 0x80 * each_way; equal != 0) {
      const auto way = static_cast<std::size_t>(std::countr_zero(equal)) / 8;
      in.marks.store(marks | asked_for(way), std::memory_order_release);
      return in.components[way].load(std::memory_order_relaxed);
    }
    auto way = static_cast<std::size_t>(marks >> 8 * ways);
    for (; (marks & asked_for(way)) != 0; way = after(way)) marks -= asked_for(way);
    marks &= 0xFF * (each_way - asked_for(way));
    in.components[way].store(component, std::memory_order_relaxed);
    in.marks.store(marks | tag << 8 * way | std::uint64_t{after(way)} << 8 * ways, std::memory_order_release);
    return component;
  }

 private:
  static constexpr std::size_t ways = 7;
  static constexpr std::uint64_t each_way = 0x01010101010101;

  struct Bucket {
    /// A byte for each way: a tag of seven bits, or 0 for none, above the bit `asked_for`. The last byte is the hand.
    std::atomic<std::uint64_t> marks;
    std::array<std::atomic<std::uint64_t>, ways> components;
  };

  [[nodiscard]] static std::uint64_t asked_for(std::size_t way) { return std::uint64_t{1} << 8 * way; }
  [[nodiscard]] static std::size_t after(std::size_t way) { return way + 1 == ways ? 0 : way + 1; }

  [[nodiscard]] Bucket& bucket(std::uint64_t invariant) const {
    return pages_.as<Bucket>()[static_cast<std::size_t>(invariant) & (buckets_ - 1)];
  }

  Budget& budget_;
  Claim claim_;
  Pages pages_;
  std::size_t buckets_ = 0;
  std::atomic<bool> abandoned_ = false;
};

/// One thread's use of a `StandInTable`.
class StandIns {
 public:
  /// `isomorphisms` may be null if the table never grows.
  StandIns(const Isomorphisms* isomorphisms, StandInTable& table) : isomorphisms_(isomorphisms), table_(table) {}

  /// Says that `of` will soon be asked about this key, so that the memory can fetch its place.
  void expect(std::span<const std::uint64_t> key) {
    if (serves(key)) table_.prefetch(invariant_of(key[0]));
  }

  /// The only word of another key for the same game, or 0. `on_suggestion` sees that word before it is checked.
  template <class Visitor>
  [[nodiscard]] std::uint64_t of(std::span<const std::uint64_t> key, const Visitor& on_suggestion) {
    if (!serves(key)) return 0;
    const std::uint64_t other = table_.first_with(invariant_of(key[0]), key[0]);
    if (other != key[0]) on_suggestion(other);
    const bool found = other != key[0] && isomorphisms_->match(key[0], other);
    credit_ += found ? calls_paid_by_match - 1 : -1;
    if (credit_ < 0) table_.abandon();
    return found ? other : 0;
  }

 private:
  /// A match saves a node, which costs about this many calls. Where matches are rarer than that, the search does
  /// without them once its first credit is spent.
  static constexpr std::int64_t calls_paid_by_match = 6;
  static constexpr std::int64_t first_credit = 1 << 12;

  struct Recent {
    std::uint64_t component = 0;
    std::uint64_t invariant = 0;
  };

  [[nodiscard]] bool serves(std::span<const std::uint64_t> key) const {
    if (!table_.is_in_use()) return false;
    std::uint64_t outside = key[0] & ~isomorphisms_->domain();
    for (const std::uint64_t word : key.subspan(1)) outside |= word;
    return outside == 0;
  }

  [[nodiscard]] std::uint64_t invariant_of(std::uint64_t component) {
    Recent& recent = recent_[mix_bits(component) % recent_.size()];
    if (recent.component != component) recent = {component, isomorphisms_->invariant(component)};
    return recent.invariant;
  }

  const Isomorphisms* isomorphisms_;
  StandInTable& table_;
  std::array<Recent, 64> recent_;  ///< They keep what `expect` has computed.
  std::int64_t credit_ = first_credit;
};

}  // namespace nimber::detail
