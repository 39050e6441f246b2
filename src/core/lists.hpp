#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace nimber::detail {

/// A list of numbers for each owner from 0 on, all in one array: the edges of a graph. It holds fewer than 2^32.
struct Lists {
  std::vector<std::uint32_t> starts = {0};  ///< For each owner, and then the end.
  std::vector<std::uint32_t> items;

  /// `for_each_item(add)` calls `add(owner, item)` for each, and is called twice. A list keeps their order.
  template <class Items>
  [[nodiscard]] static Lists of(std::size_t owners, const Items& for_each_item) {
    // Counts stand two places on, so that filling a list moves its start to the next one's place.
    Lists lists{std::vector<std::uint32_t>(owners + 2), {}};
    for_each_item([&](std::size_t owner, std::uint32_t /*item*/) { ++lists.starts[owner + 2]; });
    std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
    lists.items.resize(lists.starts.back());
    lists.starts.pop_back();
    // Places are found for a batch before its stores, because a processor may hold back a load until the addresses of
    // all earlier stores are known, and would then miss the cache for one item at a time.
    std::array<std::pair<std::uint32_t, std::uint32_t>, 256> batch;
    std::size_t held = 0;
    const auto store_batch = [&] {
      for (const auto& [place, item] : std::span(batch).first(std::exchange(held, 0))) lists.items[place] = item;
    };
    for_each_item([&](std::size_t owner, std::uint32_t item) {
      batch[held++] = {lists.starts[owner + 1]++, item};
      if (held == batch.size()) store_batch();
    });
    store_batch();
    return lists;
  }

  /// Sorts each list, and drops its repeats. `before_each` is told its length.
  template <class Watch>
  void make_sets(const Watch& before_each) {
    auto kept = items.begin();
    for (std::size_t owner = 0; owner < owners(); ++owner) {
      const auto first = items.begin() + starts[owner];
      const auto last = items.begin() + starts[owner + 1];
      before_each(static_cast<std::size_t>(last - first));
      std::sort(first, last);
      starts[owner] = static_cast<std::uint32_t>(kept - items.begin());
      std::for_each(first, std::unique(first, last), [&](std::uint32_t item) { *kept++ = item; });
    }
    items.erase(kept, items.end());
    starts.back() = static_cast<std::uint32_t>(items.size());
  }

  [[nodiscard]] std::size_t bytes() const { return (starts.size() + items.size()) * sizeof(std::uint32_t); }
  [[nodiscard]] std::size_t owners() const { return starts.size() - 1; }
  [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t owner) const {
    return {items.data() + starts[owner], items.data() + starts[owner + 1]};
  }
};

}  // namespace nimber::detail
