#pragma once

#include "engines/quotient/followers.hpp"
#include "solve/evaluators.hpp"

// The ways to solve a sum without cycles. `SumSolver` and `MisereSolver` choose one.

namespace nimber::detail {

class MisereEngine;

/// A searched position in either play, with `SolveOptions::certificate`.
[[nodiscard]] Solution solve_with_certificate(const Sum& sum, const SolveOptions& options, Evaluators& kept,
                                              Budget& budget);

/// Normal play, by the Sprague-Grundy theorem, with no more values than the answer needs.
[[nodiscard]] Solution solve_by_values(const Sum& sum, const SolveOptions& options, Evaluators& kept, Budget& budget);

/// `Method::minimax`, in either play.
[[nodiscard]] Solution solve_by_minimax(const Sum& spelled, const SolveOptions& options, Budget& budget);

/// Misère play of a sum of subtraction games, whose heaps play as the Nim heaps of their values.
[[nodiscard]] Solution solve_by_bouton(const Sum& sum, const std::vector<Evaluator*>& evaluators,
                                       const SolveOptions& options, Budget& budget);

/// Misère play of heaps that the quotient covers. Those of any other game than its own are heaps of Nim.
[[nodiscard]] Solution solve_by_quotient(const Sum& sum, const HeapQuotient& quotient, const SolveOptions& options,
                                         Budget& budget);

/// Misère play of a position of any games, with literal terms, whose components are among followers with a quotient.
[[nodiscard]] Solution solve_by_quotient(const Sum& sum, Followers& followers, const HeapQuotient& quotient,
                                         const SolveOptions& options, Budget& budget);

/// A misère position that no theorem covers, with its terms literal. It goes to the search engine or, if its play is
/// too long or too wide for that, to minimax.
[[nodiscard]] Solution solve_by_misere_search(const Sum& sum, const SolveOptions& options, Budget& budget);

/// The former, for a position that has this form.
[[nodiscard]] Solution solve_by_misere_engine(const Sum& sum, Form form, MisereEngine& engine,
                                              const SolveOptions& options, Budget& budget);

/// Any misère position with literal terms, by minimax over canonical sums, which stops at the first winning move.
[[nodiscard]] Solution solve_by_misere_minimax(const Sum& sum, const SolveOptions& options, Budget& budget);

}  // namespace nimber::detail
