#pragma once

#include "games/shared/graphs/listed_moves.hpp"
#include "games/shared/graphs/vertex_moves.hpp"
#include "nimber/search.hpp"

namespace nimber::detail {

/// For games of taking vertices, where a vertex weighs about 26. Lighter parts are nearly always in the table already.
/// bench/tune_order.cpp tries other factors.
inline constexpr SearchOrder graph_order{.open_small_value = 22,
                                         .never_searched = 45,
                                         .lighter_part_share = 0,
                                         .seeks_zero = 9,
                                         .seeks_each_unit = 8,
                                         .bounded_bonus = 27};

/// On sets of as few words as hold the graph. `portable` leaves out the instructions that not every processor has.
[[nodiscard]] std::unique_ptr<SearchRules> make_graph_search(const BitGraph& graph, const VertexMoves& moves,
                                                             const SearchOrder& order = graph_order,
                                                             bool portable = false);
/// The same for any moves. The graph has at least the edges of `ListedMoves::graph`.
[[nodiscard]] std::unique_ptr<SearchRules> make_graph_search(const BitGraph& graph, const ListedMoves& listed,
                                                             bool portable = false);

}  // namespace nimber::detail
