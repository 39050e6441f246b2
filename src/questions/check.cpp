#include <fmt/format.h>

#include "lua/formula.hpp"
#include "nimber/questions.hpp"
#include "questions/domains.hpp"
#include "questions/values.hpp"
#include "solve/evaluators.hpp"
#include "solve/working.hpp"

namespace nimber {

std::optional<Mismatch> check_formula(const Game& game, const std::string& formula, Heap from, Heap to,
                                      const Limits& limits) {
  struct Found : std::exception {};
  const detail::Rules& rules = detail::sequence_rules(game);
  detail::check_range(from, to);
  detail::Formula guess(formula);
  detail::Budget budget(limits);
  Mismatch mismatch;
  const auto compare = [&](Heap heap, std::span<const Value> run) {
    for (const Value value : run) {
      const detail::Formula::Result got = guess.at(heap, budget);
      if (got.value != value) {
        mismatch = {heap, value, got.value ? std::to_string(*got.value) : got.text};
        throw Found();
      }
      ++heap;
    }
  };
  try {
    detail::visit_values(game, from, to, compare, budget);
  } catch (const Found&) {
    mismatch.working =
        detail::explain_component(rules, *detail::make_evaluator(rules, {.limit = max_heap}, budget), mismatch.heap);
    mismatch.working.label = fmt::format("{} {}", rules.domain().kind == detail::Domain::Kind::nodes ? "node" : "heap",
                                         rules.text(mismatch.heap));
    mismatch.note = detail::formula_doubt(formula);
    return mismatch;
  }
  return std::nullopt;
}

}  // namespace nimber
