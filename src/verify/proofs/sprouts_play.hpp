#pragma once

#include "verify/proofs/play.hpp"

namespace nimber::detail::proofs {

/// A part is a land. All that it simplifies keeps the game tree, so it serves misère play too.
[[nodiscard]] std::unique_ptr<TextPlay> make_sprouts_play(Budget& budget);

}  // namespace nimber::detail::proofs
