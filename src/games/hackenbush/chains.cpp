#include "games/hackenbush/chains.hpp"

#include <numeric>

#include "core/numbers.hpp"

// A bead with its edge maps the value x above it to (x XOR b) + 1, and a stalk is such maps applied to 0, the outermost
// bead first. Taken straight, all stalks would cost the square of their count. But each bit of such a map depends only
// on the lower bits, so the composition so far is a binary tree that reads x from its lowest bit, with a flag in each
// node for whether it flips the next bit. Applying an XOR first changes how the tree is read. Applying + 1 first flips
// the flags along the path of 0, which is also the path that gives the stalk's value.

namespace nimber::detail {

std::vector<Value> stalk_values(std::span<const Value> beads) {
  // No stalk is worth more than this, so higher bits are 0.
  const Value range = xor_range(std::accumulate(beads.begin(), beads.end(), Value{beads.size()}));
  // The tree pays where it is not much larger than the work that it saves.
  const bool uses_tree = beads.size() > 32 && range / 64 < beads.size() * beads.size();
  std::vector<Value> values = {0};
  for (std::size_t count = 1; !uses_tree && count <= beads.size(); ++count) {
    Value above = 0;
    for (std::size_t bead = count; bead-- > 0;) above = (above ^ beads[bead]) + 1;
    values.push_back(above);
  }
  if (!uses_tree) return values;

  // A node is its output so far, under a leading 1.
  std::vector<std::uint64_t> flips(static_cast<std::size_t>(range / 64 + 1));
  const auto value_then_add_one = [&](Value read_as) {
    Value output = 0;
    for (Value bit = 1; bit < range; bit *= 2) {
      const Value node = bit | output;
      std::uint64_t& flags = flips[static_cast<std::size_t>(node / 64)];
      output |= (read_as & bit) ^ (flags >> node % 64 & 1U) * bit;
      flags ^= std::uint64_t{1} << node % 64;
    }
    return output;
  };
  Value read_as = value_then_add_one(0);
  for (const Value bead : beads) values.push_back(value_then_add_one(read_as ^= bead));
  return values;
}

}  // namespace nimber::detail
