#pragma once

#include "model/game_request.hpp"

namespace nimber::detail {

[[nodiscard]] GameKindPtr make_geography(const GameRequest& request);

}  // namespace nimber::detail
