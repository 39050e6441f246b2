#pragma once

#include "model/evaluator.hpp"
#include "model/sum.hpp"
#include "nimber/solve.hpp"

namespace nimber::detail {

/// For a sum with pieces that a theorem calls won, and whose values are not at hand. Equal ones cancel, and one that is
/// left wins beside pieces that XOR to 0. Nothing if it has none, or the answer needs their values after all.
[[nodiscard]] std::optional<Solution> solve_without_values(const Sum& sum, const std::vector<Evaluator*>& evaluators,
                                                           const SolveOptions& options, Budget& budget);

}  // namespace nimber::detail
