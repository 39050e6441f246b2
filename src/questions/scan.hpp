#pragma once

#include "engines/sequence/heap_sequence.hpp"
#include "nimber/game.hpp"

namespace nimber::detail {

/// The tally of heaps `from` to `to`, which the sequence has computed or proved. With a period and no saltus, the
/// work does not grow with the range.
[[nodiscard]] Tally tally_range(const HeapSequence& sequence, Heap from, Heap to, Budget& budget);

/// The same for a game whose heaps are taken one by one from a closed form.
[[nodiscard]] Tally tally_closed_form(const Game& game, Heap from, Heap to, Budget& budget);

/// Of a game without cycles on two coordinates or more, whose tuples are numbered in rising order.
[[nodiscard]] Tally tally_tuples(const Game& game, Heap from, Heap to, Budget& budget);

}  // namespace nimber::detail
