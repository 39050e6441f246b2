#pragma once

#include "model/game_kind.hpp"

namespace nimber::detail {

/// What the catalogue tells the function that makes a game.
struct GameRequest {
  std::string_view argument;  ///< What follows the colon of a family, or a named game's `same_as`, or else its name.
  std::optional<Extent> board;
  const GameOptions& options;
};

using GameKindPtr = std::shared_ptr<const GameKind>;

}  // namespace nimber::detail
