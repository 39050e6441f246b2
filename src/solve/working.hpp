#pragma once

#include "model/evaluator.hpp"
#include "model/sum.hpp"

namespace nimber::detail {

struct WorkingOptions {
  std::uint64_t max_options = SolveOptions().max_options;
  /// The XOR of the whole position. Unless it is 0, the options that cancel it win.
  Value total = 0;
  /// Gives the move to an option, where options are best shown as moves.
  std::function<Move(const Option&)> move_to{};
};

/// A component's options and their values. The label is left empty. `rules` name them, as an evaluator may serve equal
/// games with other names.
[[nodiscard]] Working explain_component(const Rules& rules, Evaluator& evaluator, const Component& component,
                                        const WorkingOptions& options = {});

/// As `Explanation::table`. It is empty unless the sum is one heap, and small heaps lead only to smaller ones. For
/// misère play, the rules must play as Nim.
[[nodiscard]] std::vector<HeapOutcome> outcome_table(const Sum& sum, const std::vector<Evaluator*>& evaluators,
                                                     bool misere);

}  // namespace nimber::detail
