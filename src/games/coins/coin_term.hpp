#pragma once

#include "games/coins/coin_game.hpp"
#include "model/term.hpp"

namespace nimber::detail {

/// `heads` are as `odd_coins` gives them. `length` is that of a row that was typed coin by coin, else 0.
[[nodiscard]] TermPtr make_coin_term(const std::shared_ptr<const CoinGame>& game, std::vector<Block> heads,
                                     Heap length);

/// A head or a block, as in `3..5` or `1..5,2`. `place` names it in an error.
[[nodiscard]] Block parse_coins(const CoinGame& game, std::string_view word, const std::string& place,
                                std::string_view dots = "..");

}  // namespace nimber::detail
