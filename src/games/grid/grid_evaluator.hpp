#pragma once

#include "games/grid/grid_game.hpp"
#include "model/evaluator.hpp"

namespace nimber::detail {

/// The best one for the game's steps.
[[nodiscard]] std::unique_ptr<Evaluator> make_grid_evaluator(const GridGame& game, std::optional<Heap> limit,
                                                             Budget& budget);
/// For steps that raise no coordinate. `limit` is the largest coordinate whose value may be computed.
[[nodiscard]] std::unique_ptr<Evaluator> make_sliding_evaluator(const GridGame& game, std::optional<Heap> limit,
                                                                Budget& budget);

}  // namespace nimber::detail
