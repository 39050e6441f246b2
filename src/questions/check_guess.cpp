#include <fmt/format.h>

#include "lua/formula.hpp"
#include "questions/domains.hpp"
#include "questions/tuples.hpp"
#include "solve/sum_solver.hpp"

namespace nimber {
namespace detail {
namespace {

Wide sum_of(const Component& tuple) { return Wide{tuple[0]} + tuple[1] + tuple[2] + tuple[3]; }

/// Holds a guess to the tuples of a range, which are told to it in rising order.
class GuessChecker {
 public:
  GuessChecker(Formula& guess, const TupleRange& range, Budget& budget)
      : guess_(guess), range_(range), budget_(budget), next_(range.first()) {}

  /// Those since the last lost one are not.
  void meet_lost(const Component& lost) {
    for (; next_ && *next_ < lost; next_ = range_.after(*next_)) compare(*next_, false);
    compare(lost, true);
    next_ = range_.after(lost);
  }

  [[nodiscard]] std::optional<Component> finish() {
    for (; next_; next_ = range_.after(*next_)) compare(*next_, false);
    return wrong_;
  }

 private:
  void compare(const Component& tuple, bool is_lost) {
    budget_.tick();
    if ((wrong_ && sum_of(tuple) >= sum_of(*wrong_)) || !range_.rules->has(tuple)) return;
    if (guess_.holds_at(tuple, budget_) != is_lost) wrong_ = tuple;
  }

  Formula& guess_;
  const TupleRange& range_;
  Budget& budget_;
  std::optional<Component> next_;
  std::optional<Component> wrong_;
};

/// Most guesses fail early, so the range grows from a small one. That repeats a third of the work at most.
std::optional<Component> find_wrong_guess(const Game& game, Formula& guess, const GuessOptions& options,
                                          const Limits& limits, Budget& budget) {
  const ListOptions listing{.kind = options.misere ? ValueKind::misere : ValueKind::normal, .loopy = options.loopy};
  const Heap whole = options.to - options.from;
  for (int shift = 62; true; shift -= 2) {
    constexpr Heap least_reach = 4;
    const Heap reach = whole >> shift;
    if (reach < least_reach && shift > 0) continue;
    const TupleRange range(game, options.from, options.from + reach);
    GuessChecker checker(guess, range, budget);
    Limits left = limits;
    left.seconds = budget.share(1).seconds;
    for_each_lost_tuple(game, options.from, options.from + reach, listing, left,
                        [&](const Component& lost) { checker.meet_lost(lost); });
    const std::optional<Component> wrong = checker.finish();
    // Any tuple with a smaller sum lies within this range.
    if (shift == 0 || (wrong && sum_of(*wrong) <= sum_of(range.first()) + reach)) return wrong;
  }
}

}  // namespace
}  // namespace detail

std::optional<WrongGuess> check_guess(const Game& game, const std::string& is_lost, const GuessOptions& options,
                                      const Limits& limits) {
  const detail::TupleRange range(game, options.from, options.to);
  detail::Formula guess(is_lost);
  detail::Budget budget(limits);
  const std::optional<Component> wrong = detail::find_wrong_guess(game, guess, options, limits, budget);
  if (!wrong) return std::nullopt;
  const detail::Sum position{{{game, detail::Access::kind(game).position_of({{*wrong}})}}};
  const bool has_nodes = range.rules->domain().kind == detail::Domain::Kind::nodes;
  const std::string_view noun = has_nodes ? "node" : "heap";
  return WrongGuess{
      *wrong, fmt::format("{} {}", wrong->size() > 1 ? "tuple" : noun, range.rules->text(*wrong)),
      detail::SumSolver(budget).solve_with_reason(position, {.misere = options.misere, .loopy = options.loopy}),
      detail::formula_doubt(is_lost)};
}

}  // namespace nimber
