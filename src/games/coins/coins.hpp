#pragma once

#include "model/game_request.hpp"

namespace nimber::detail {

/// Turn any run of coins whose rightmost goes from heads to tails.
/// The argument is a rule, or two with a `*` between.
[[nodiscard]] GameKindPtr make_coin_game(const GameRequest& request);

}  // namespace nimber::detail
