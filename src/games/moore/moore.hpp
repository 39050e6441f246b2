#pragma once

#include "model/game_request.hpp"

namespace nimber::detail {

/// The argument is the most heaps that a move may take from.
[[nodiscard]] GameKindPtr make_moore(const GameRequest& request);

}  // namespace nimber::detail
