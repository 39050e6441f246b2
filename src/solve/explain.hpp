#pragma once

#include "model/evaluator.hpp"
#include "model/sum.hpp"
#include "solve/winning_moves.hpp"

namespace nimber::detail {

/// A component's options and their values. The label is left empty. `rules` name them, as an evaluator may serve equal
/// games with other names.
[[nodiscard]] Working explain_component(const Rules& rules, Evaluator& evaluator, const Component& component);
/// As `Explanation::laws`.
[[nodiscard]] std::vector<std::string> explain_laws(const Sum& sum, const std::vector<Evaluator*>& evaluators);
[[nodiscard]] Explanation explain_sum(const Sum& sum, const std::vector<Evaluator*>& evaluators);

/// The factors of a misère position, with the elements that `element` spells.
[[nodiscard]] MisereExplanation list_factors(const Sum& sum, FunctionRef<std::string(Place)> element);

/// Says what the evaluators' values rest on.
void add_notes(const Sum& sum, const std::vector<Evaluator*>& evaluators, Solution& solution);

}  // namespace nimber::detail
