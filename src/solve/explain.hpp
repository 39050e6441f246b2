#pragma once

#include "model/evaluator.hpp"
#include "model/sum.hpp"
#include "solve/winning_moves.hpp"
#include "solve/working.hpp"

namespace nimber::detail {

/// As `Explanation::laws`.
[[nodiscard]] std::vector<std::string> explain_laws(const Sum& sum, const std::vector<Evaluator*>& evaluators);
[[nodiscard]] Explanation explain_sum(const Sum& sum, const std::vector<Evaluator*>& evaluators,
                                      const WorkingOptions& options);

/// The factors of a misère position, with the elements that `element` spells.
[[nodiscard]] MisereExplanation list_factors(const Sum& sum, FunctionRef<std::string(Place)> element);

/// Says what the evaluators' values rest on.
void add_notes(const Sum& sum, const std::vector<Evaluator*>& evaluators, Solution& solution);

}  // namespace nimber::detail
