#include "engines/loopy/node_sets.hpp"

#include "core/bits.hpp"
#include "nimber/errors.hpp"

namespace nimber::detail {
namespace {

std::size_t items_as_bits(std::size_t bound) { return 2 + bound / 32; }
bool is_crowded(std::size_t count, std::size_t bound) { return count > 2 * items_as_bits(bound); }

void transpose(std::array<std::uint32_t, 32>& rows) {
  std::uint32_t low = 0xFFFF;
  for (unsigned half = 16; half != 0; half /= 2, low ^= low << half) {
    for (unsigned row = 0; row < rows.size(); row = (row + half + 1) & ~half) {
      const std::uint32_t swapped = (rows[row] >> half ^ rows[row + half]) & low;
      rows[row] ^= swapped << half;
      rows[row + half] ^= swapped;
    }
  }
}

[[noreturn]] void refuse_count_of_moves() { throw LimitError("a game with cycles may have at most 2^31 moves in all"); }

}  // namespace

void NodeSets::make_room() {
  if (lists_.items.size() > INT32_MAX) refuse_count_of_moves();
  claim_.reserve(lists_.items, lists_.items.size() + 1);
}

void NodeSets::end_set(std::size_t bound) {
  std::vector<std::uint32_t>& items = lists_.items;
  const std::span<const Node> added = std::span(items).subspan(lists_.starts.back());
  if (is_crowded(added.size(), bound)) {
    bits_.assign(items_as_bits(bound), 0);
    for (const Node node : added) bits_[1 + node / 32] |= 1U << node % 32;
    bits_[0] = std::accumulate(bits_.begin(), bits_.end(), bits_follow,
                               [](std::uint32_t sum, std::uint32_t each) { return sum + count_bits(each); });
    items.resize(lists_.starts.back());
    items.insert(items.end(), bits_.begin(), bits_.end());
    has_bits_ = true;
  }
  lists_.starts.push_back(static_cast<std::uint32_t>(items.size()));
}

template <class Visitor>
void NodeSets::for_each_by_32_owners(Budget& budget, const Visitor& visit) const {
  for (Node first = 0; first < owners(); first += 32) {
    std::array<std::span<const std::uint32_t>, 32> rows{};
    std::size_t words = 0;
    for (Node row = 0; row < rows.size() && first + row < owners(); ++row) {
      if (are_bits(lists_[first + row])) {
        rows[row] = lists_[first + row].subspan(1);
        words = std::max(words, rows[row].size());
      } else {
        for_each(first + row, budget, [&](Node node) { visit(node, first, 1U << row); });
      }
    }
    budget.tick(64 * words);
    for (Node word = 0; word < words; ++word) {
      std::array<std::uint32_t, 32> block{};
      for (std::size_t row = 0; row < rows.size(); ++row) block[row] = word < rows[row].size() ? rows[row][word] : 0;
      transpose(block);
      for (Node bit = 0; bit < block.size(); ++bit) {
        if (block[bit] != 0) visit(32 * word + bit, first, block[bit]);
      }
    }
  }
}

std::vector<std::uint32_t> NodeSets::reverse(const NodeSets& others, Budget& budget) {
  const std::size_t nodes = others.owners();
  std::vector<std::uint32_t> occurrences(nodes);
  for (Node owner = 0; owner < nodes; ++owner) {
    const std::span<const std::uint32_t> items = others.lists_[owner];
    occurrences[owner] = are_bits(items) ? items[0] - bits_follow : static_cast<std::uint32_t>(items.size());
  }
  if (!others.has_bits_) {
    claim_.add(others.lists_.bytes());
    lists_ = Lists::of(nodes, [&](const auto& add_item) {
      for (Node from = 0; from < nodes; ++from) others.for_each(from, budget, [&](Node to) { add_item(to, from); });
    });
    return occurrences;
  }
  claim_.add(Wide{nodes} * 2 * sizeof(Node));
  std::vector<std::uint32_t> counts(nodes);
  others.for_each_by_32_owners(
      budget, [&](Node node, Node /*first*/, std::uint32_t mask) { counts[node] += count_bits(mask); });
  std::uint64_t size = 0;
  for (const std::uint32_t count : counts) {
    size += is_crowded(count, nodes) ? items_as_bits(nodes) : count;
    if (size > INT32_MAX) refuse_count_of_moves();
    lists_.starts.push_back(static_cast<std::uint32_t>(size));
  }
  claim_.add(Wide{size} * sizeof(Node));
  lists_.items.resize(static_cast<std::size_t>(size));
  // From here on it has the place of a list's next item, or the mark and the place of the bits.
  std::vector<std::uint32_t>& places = counts;
  for (Node node = 0; node < nodes; ++node) {
    const bool has_bits = is_crowded(counts[node], nodes);
    if (has_bits) lists_.items[lists_.starts[node]] = bits_follow | counts[node];
    places[node] = lists_.starts[node] + (has_bits ? bits_follow + 1 : 0);
  }
  others.for_each_by_32_owners(budget, [&](Node node, Node first, std::uint32_t mask) {
    if (places[node] < bits_follow) {
      for (; mask != 0; mask &= mask - 1)
        lists_.items[places[node]++] = first + static_cast<Node>(std::countr_zero(mask));
      return;
    }
    std::uint32_t& word = lists_.items[places[node] - bits_follow + first / 32];
    // Only a list can have a node twice.
    if ((word & mask) != 0) --occurrences[first + static_cast<Node>(std::countr_zero(mask))];
    word |= mask;
  });
  return occurrences;
}

}  // namespace nimber::detail
