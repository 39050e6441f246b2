#pragma once

#include "core/budget.hpp"
#include "games/grid/steps.hpp"

namespace nimber::detail {

/// Whether the steps are on two axes, and one slides. They raise nothing.
[[nodiscard]] bool suits_lines(const Steps& steps, const Component& corner);
/// As `work_to_strike`, where the search never has to crawl.
[[nodiscard]] double work_on_lines(const Steps& steps, const Component& corner);

/// `for_each_lost_square` for such steps. The squares that a slide joins hold one lost square at most, so a bit for
/// each such *line* tells all, and the search of a column leaps over the runs of lines that are taken. `period` changes
/// only the speed, and is chosen unless it is given.
void for_each_lost_on_lines(const Steps& steps, const Component& corner, Budget& budget,
                            FunctionRef<void(const Component&)> visit, Heap period = 0);

}  // namespace nimber::detail
