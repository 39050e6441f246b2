#pragma once

#include "model/sum.hpp"
#include "nimber/solve.hpp"

namespace nimber::detail {

/// As `Solution::tree`, from the legal moves alone. Throws `LimitError` if it is too large to read, and `InputError` if
/// play has a cycle.
[[nodiscard]] std::vector<TreeNode> game_tree(const Sum& sum, bool misere, Budget& budget);

}  // namespace nimber::detail
