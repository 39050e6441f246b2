#pragma once

#include <vector>

#include "core/numbers.hpp"
#include "model/ranges.hpp"

namespace nimber::detail {

/// A rectangle of coins. Those of a row have y = 1.
struct Block {
  Range x;
  Range y{1, 1};

  [[nodiscard]] Wide coins() const { return Wide{x.size()} * y.size(); }
};

/// The coins that lie in an odd number of these. Equal sets of coins give equal lists, in which no blocks overlap, and
/// those of a row are its longest runs, rising.
[[nodiscard]] std::vector<Block> odd_coins(const std::vector<Block>& turned);

}  // namespace nimber::detail
