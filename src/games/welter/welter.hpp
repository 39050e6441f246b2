#pragma once

#include "model/game_request.hpp"

namespace nimber::detail {

[[nodiscard]] GameKindPtr make_welter(const GameRequest& request);

}  // namespace nimber::detail
