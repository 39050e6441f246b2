#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "verify/proofs/play.hpp"

namespace nimber::detail::proofs {

inline constexpr unsigned end_of_values = 255;

[[nodiscard]] inline std::uint64_t hash_of(std::string_view key) {
  return mix_bits(std::hash<std::string_view>()(key));
}
template <std::size_t count>
[[nodiscard]] std::uint64_t hash_of(const std::array<std::uint32_t, count>& key) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < count; i += 2) hash = mix_bits(hash + (std::uint64_t{key[i + 1]} << 32 | key[i]));
  return hash;
}

/// A sum, and what the claims say of it.
template <class Play>
struct Reckoning : Parts<typename Play::Part> {
  std::vector<typename Play::Key> keys;
  unsigned total = 0;             ///< Of all the parts but the open ones.
  std::vector<std::size_t> open;  ///< The parts that have no claim, and no equal to cancel them.
};

/// The claimed values, under whole keys. Threads may share it while nothing is added.
template <class Play>
class Ledger {
 public:
  using Key = typename Play::Key;

  explicit Ledger(Budget& budget) : memory_(budget, "the claims of the certificate") {}

  [[nodiscard]] std::size_t size() const { return size_; }

  /// False, and no change, if the key has a value already.
  bool add(const Key& key, unsigned value) {
    if (4 * size_ >= 3 * slots_.size()) grow();
    Slot& slot = slots_[place_of(key)];
    if (slot.value != end_of_values) return false;
    if constexpr (has_text) memory_.add(key.size() + bytes_of_allocation);
    slot = {Stored(key), static_cast<std::uint8_t>(value)};
    ++size_;
    return true;
  }

  /// `end_of_values` if there is none.
  [[nodiscard]] unsigned find(const Key& key) const { return slots_[place_of(key)].value; }

  /// The first step of a reckoning. The memory fetches its claims meanwhile.
  void name(Play& play, Reckoning<Play>& sum) const {
    sum.keys.clear();
    for (const auto& part : sum.list) {
      sum.keys.push_back(play.key(part));
      __builtin_prefetch(&slots_[home_of(sum.keys.back())]);
    }
  }

  /// The second. Returns whether no part is open.
  bool settle(Play& play, Reckoning<Play>& sum) const {
    sum.total = sum.known;
    sum.open.clear();
    const auto keys = sum.keys.begin();
    for (std::size_t i = 0; i < sum.keys.size(); ++i) {
      if (std::find(keys, keys + i, keys[i]) != keys + i || std::count(keys + i, sum.keys.end(), keys[i]) % 2 == 0)
        continue;
      unsigned value = find(keys[i]);
      for (std::size_t equal = i; equal < sum.keys.size() && value == end_of_values; ++equal) {
        if (keys[equal] == keys[i]) value = find_other_variant(play, sum.list[equal]);
      }
      if (value == end_of_values) {
        sum.open.push_back(i);
      } else {
        sum.total ^= value;
      }
    }
    return sum.open.empty();
  }

  bool reckon(Play& play, Reckoning<Play>& sum) const {
    name(play, sum);
    return settle(play, sum);
  }

 private:
  static constexpr bool has_text = std::is_same_v<Key, std::string_view>;
  static constexpr std::size_t bytes_of_allocation = 16;
  using Stored = std::conditional_t<has_text, std::string, Key>;
  struct Slot {
    Stored key{};
    std::uint8_t value = end_of_values;
  };

  [[nodiscard]] std::size_t home_of(const Key& key) const {
    return static_cast<std::size_t>(hash_of(key)) & (slots_.size() - 1);
  }
  [[nodiscard]] std::size_t place_of(const Key& key) const {
    std::size_t place = home_of(key);
    while (slots_[place].value != end_of_values && !(slots_[place].key == key))
      place = (place + 1) & (slots_.size() - 1);
    return place;
  }

  [[nodiscard]] unsigned find_other_variant(Play& play, const typename Play::Part& part) const {
    unsigned value = end_of_values;
    bool is_first = true;
    play.any_variant(part, [&](const typename Play::Part& variant) {
      if (!std::exchange(is_first, false)) value = find(play.key(variant));
      return value != end_of_values;
    });
    return value;
  }

  void grow() {
    const std::uint64_t old_bytes = slots_.size() * sizeof(Slot);
    memory_.add(2 * Wide{old_bytes});
    std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (Slot& slot : old) {
      if (slot.value != end_of_values) slots_[place_of(slot.key)] = std::move(slot);
    }
    memory_.resize(memory_.bytes() - old_bytes);
  }

  Claim memory_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::size_t size_ = 0;
};

}  // namespace nimber::detail::proofs
