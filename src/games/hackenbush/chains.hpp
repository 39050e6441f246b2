#pragma once

#include <span>
#include <vector>

#include "nimber/types.hpp"

namespace nimber::detail {

/// The values of the stalks that a row of beads makes, when it hangs by one edge before the first bead and has an edge
/// between each two. Entry i is for the first i beads, each of which carries branches of the given value.
[[nodiscard]] std::vector<Value> stalk_values(std::span<const Value> beads);

}  // namespace nimber::detail
