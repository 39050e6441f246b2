#include "games/coins/blocks.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace nimber::detail {
namespace {

using Corner = std::pair<Heap, Heap>;

/// Turning a block toggles its four corners, however large it is, and a set of coins is told by the corners that are
/// left.
std::vector<Corner> odd_corners(const std::vector<Block>& turned) {
  std::vector<Corner> all;
  all.reserve(4 * turned.size());
  for (const auto& [x, y] : turned) {
    for (const Heap column : {x.first, x.last + 1}) all.insert(all.end(), {{column, y.first}, {column, y.last + 1}});
  }
  std::sort(all.begin(), all.end());
  std::vector<Corner> odd;
  for (const Corner& corner : all) {
    if (!odd.empty() && odd.back() == corner) {
      odd.pop_back();
    } else {
      odd.push_back(corner);
    }
  }
  return odd;
}

}  // namespace

std::vector<Block> odd_coins(const std::vector<Block>& turned) {
  const std::vector<Corner> corners = odd_corners(turned);
  // A sweep from left to right. A block stays open while its rows are a longest run of the column.
  std::vector<Block> blocks;
  std::vector<std::size_t> open;  // Indices of blocks, by rising y.
  std::vector<Heap> edges;        // Where those start and have just ended.
  for (auto corner = corners.begin(); corner != corners.end();) {
    const Heap x = corner->first;
    std::vector<Heap> toggled;
    for (; corner != corners.end() && corner->first == x; ++corner) toggled.push_back(corner->second);
    const std::vector<Heap> before = std::exchange(edges, {});
    std::set_symmetric_difference(before.begin(), before.end(), toggled.begin(), toggled.end(),
                                  std::back_inserter(edges));

    const std::vector<std::size_t> were_open = std::exchange(open, {});
    for (const std::size_t block : were_open) blocks[block].x.last = x - 1;
    auto earlier = were_open.begin();
    for (std::size_t edge = 0; edge < edges.size(); edge += 2) {
      const Range rows{edges[edge], edges[edge + 1] - 1};
      while (earlier != were_open.end() && blocks[*earlier].y.first < rows.first) ++earlier;
      const bool goes_on = earlier != were_open.end() && blocks[*earlier].y == rows;
      open.push_back(goes_on ? *earlier : blocks.size());
      if (!goes_on) blocks.push_back({{x, x}, rows});
    }
  }
  return blocks;
}

}  // namespace nimber::detail
