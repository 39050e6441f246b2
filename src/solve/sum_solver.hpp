#pragma once

#include "solve/evaluators.hpp"
#include "solve/loopy_solver.hpp"
#include "solve/misere_solver.hpp"

namespace nimber::detail {

/// The public `Solver`, within a budget that is under way.
class SumSolver {
 public:
  explicit SumSolver(Budget& budget) : budget_(budget) {}

  [[nodiscard]] Solution solve(const Sum& sum, const SolveOptions& options);
  /// With an explanation and a winning move, as far as the limits allow those.
  [[nodiscard]] Solution solve_with_reason(const Sum& sum, SolveOptions options);

 private:
  Budget& budget_;
  Evaluators evaluators_{budget_};
  MisereSolver misere_{evaluators_, budget_};
  LoopySolver loopy_{evaluators_, budget_};
};

}  // namespace nimber::detail
