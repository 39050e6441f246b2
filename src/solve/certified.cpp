#include "certify/certificate.hpp"
#include "solve/methods.hpp"

namespace nimber::detail {

#ifdef __EMSCRIPTEN__

Solution solve_with_certificate(const Sum& /*sum*/, const SolveOptions& /*options*/, Evaluators& /*kept*/,
                                Budget& /*budget*/) {
  throw InputError(Input::certificate, "a page has no files");
}

#else

namespace {

Solution solve_misere_with_proof(const Sum& sum, const SolveOptions& options, Certificate& certificate,
                                 Budget& budget) {
  MisereEngine engine(sum, options.minimax.max_nodes, budget);
  std::optional<Form> boards = Forms::nothing;
  for (const Sum::Summand& summand : certificate.boards().summands) {
    if (boards) boards = engine.components().with_parts(*boards, certificate.summand(), summand.term->pieces());
  }
  const std::optional<Form> whole = engine.components().of_position(sum);
  if (!boards || !whole) throw LimitError("play can last too long for the misère search, whose proof was asked for");
  // Asked first, as a position that is lost needs no other search.
  const bool is_lost = engine.has_value(*boards, certificate.heap());
  Solution solution =
      is_lost ? Solution{.outcome = Outcome::lose} : solve_by_misere_engine(sum, *whole, engine, options, budget);
  if (is_lost && options.count_moves) solution.winning_moves = "0";
  if (options.count_nodes) solution.nodes = engine.nodes();
  certificate.write(engine, is_lost, certificate.heap());
  return solution;
}

}  // namespace

Solution solve_with_certificate(const Sum& sum, const SolveOptions& options, Evaluators& kept, Budget& budget) {
  Certificate certificate(sum, options, budget);
  if (options.misere) return solve_misere_with_proof(sum, options, certificate, budget);
  Solution solution = solve_by_values(sum, options, kept, budget);
  SearchEngine& engine = *kept.for_sum(sum, options)[0]->searching()->engine();
  certificate.write(engine, solution.value || solution.outcome == Outcome::lose,
                    static_cast<unsigned>(solution.value.value_or(0)));
  return solution;
}

#endif

}  // namespace nimber::detail
