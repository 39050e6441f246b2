#include "analysis.hpp"

#include "nimber/nimber.hpp"

namespace nimber::page {

nlohmann::json choice_of(Solver& solver, const Position& position, bool misere) {
  const Solution solution = solver.solve(position, {.outcome_only = true, .misere = misere});
  const Move best = solution.moves.empty() ? solver.reply(position, {.misere = misere}).value() : solution.moves[0];
  return {{"outcome", name_of(solution.outcome)}, {"description", best.description}};
}

nlohmann::json solution_of(Solver& solver, const Position& position, bool misere) {
  Solution solution =
      solver.solve(position, {.moves = Listing::all, .explain = true, .misere = misere, .max_options = UINT64_MAX});
  try {
    solution.tree = solver.solve(position, {.moves = Listing::none, .misere = misere, .tree = true}).tree;
  } catch (const LimitError&) {
    solution.tree.clear();
  }
  return nlohmann::json::parse(to_json(solution));
}

}  // namespace nimber::page
