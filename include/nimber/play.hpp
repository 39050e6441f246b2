#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "nimber/solve.hpp"

// Playing a game. `Solver::reply` chooses the engine's move.

namespace nimber {

/// Visits the legal moves until `visit` returns false, so it serves positions with any number of them. Returns whether
/// it saw them all.
bool for_each_move(const Position& position, const std::function<bool(const Move&)>& visit, const Limits& limits = {});

/// All of them. It is empty when the game is over.
[[nodiscard]] std::vector<Move> legal_moves(const Position& position, const Limits& limits = {});

/// A move as a person types it, or as its description tells it. In a sum, a typed one starts with the number of a game,
/// as in `2: 3 to 1`. Throws `InputError` with the reason why it is not legal.
[[nodiscard]] Move read_move(const Position& position, std::string_view typed, const Limits& limits = {});

/// What a move is, in a sentence with no full stop. It may hold the user's own text.
[[nodiscard]] std::string rule_in_words(const Game& game);

/// How a move in the position's first term is typed, such as "the numbers of the pins, like 3, or 3 4, or 3-4".
[[nodiscard]] std::string move_notation(const Position& position);

}  // namespace nimber
