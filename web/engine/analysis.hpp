#pragma once

#include <nlohmann/json.hpp>

#include "nimber/solve.hpp"

// The answers that need a search. src/protocol.ts has their types.

namespace nimber::page {

/// The outcome and the best move, and no more than they need.
[[nodiscard]] nlohmann::json choice_of(Solver& solver, const Position& position, bool misere);

/// Every winning move, the whole explanation, and the game tree if it is small.
[[nodiscard]] nlohmann::json solution_of(Solver& solver, const Position& position, bool misere);

}  // namespace nimber::page
