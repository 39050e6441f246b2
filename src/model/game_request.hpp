#pragma once

#include "model/game_kind.hpp"
#include "model/named_numbers.hpp"

namespace nimber::detail {

/// What the catalogue tells the function that makes a game.
struct GameRequest {
  std::string_view argument;  ///< What follows the colon of a family, or a named game's `same_as`, or else its name.
  std::optional<Extent> board;
  const GameOptions& options;
  // What a judge's input supplies.
  std::span<const NamedNumbers> given{};
  const nimber::Graph* graph = nullptr;
};

using GameKindPtr = std::shared_ptr<const GameKind>;

}  // namespace nimber::detail
