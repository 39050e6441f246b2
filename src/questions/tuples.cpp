#include "questions/tuples.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "engines/game_tree/misere_value_search.hpp"
#include "engines/loopy/play_graph.hpp"
#include "questions/domains.hpp"
#include "questions/values.hpp"
#include "solve/evaluators.hpp"

namespace nimber::detail {
namespace {

/// Returns false, having visited nothing, if an option splits. With `only_lost`, other values may be missing.
bool for_each_loopy_value(const TupleRange& range, bool only_lost, Budget& budget,
                          FunctionRef<void(const Component&, std::optional<Value>)> visit) {
  ComponentGraph graph(*range.rules, MinimaxOptions().max_nodes, budget);
  try {
    range.for_each(budget, [&](const Component& tuple) { (void)graph.node_of(tuple); });
    (void)graph.solved();
  } catch (const OptionSplits&) {
    return false;
  }
  range.for_each(budget, [&](const Component& tuple) {
    if (!only_lost) graph.solved().decide(graph.node_of(tuple));
    visit(tuple, graph.solved().value(graph.node_of(tuple)));
  });
  return true;
}

void for_each_lost_in_misere(const TupleRange& range, const ListOptions& options, const Limits& limits,
                             FunctionRef<void(const Component&)> visit) {
  Budget budget(limits);
  const Domain domain = range.rules->domain();
  if (range.corner.size() == 1 && domain.kind != Domain::Kind::nodes && !domain.has_draws(options.loopy)) {
    const auto visit_if_lost = [&](Heap heap, const MisereValues& found) {
      if (found[0] == 0) visit(heap);
    };
    visit_misere_values(range.game, range.first[0], range.corner[0], true, options.search, visit_if_lost, budget);
    return;
  }
  const auto single = [&](const Component& tuple) { return Sum::of_one_in_misere(range.game, tuple); };
  PositionGraph graph(single(range.corner), true, options.search.max_nodes, budget);
  range.for_each(budget, [&](const Component& tuple) {
    if (range.rules->has(tuple)) (void)graph.node_of(single(tuple));
  });
  range.for_each(budget, [&](const Component& tuple) {
    if (!range.rules->has(tuple)) return;
    const Outcome outcome = graph.solved().outcome(graph.node_of(single(tuple)));
    if (outcome == Outcome::lose) visit(tuple);
    if (outcome == Outcome::draw && !domain.has_draws(options.loopy))
      throw InputError(Input::cycle, "play from " + range.rules->text(tuple) + " can go on for ever, round a cycle");
  });
}

/// How many numbers the tuples between these bounds have.
std::size_t axes_between(const Game& game, const Component& from, const Component& to) {
  const std::size_t axes = std::max(from.size(), to.size());
  if (axes == 1) {
    if (game.coordinates() <= 1) (void)sequence_rules(game);
    return game.coordinates();
  }
  if (from.size() != to.size() && from.size() > 1 && to.size() > 1)
    throw InputError(Input::range,
                     fmt::format("the range starts with {} numbers, and ends with {}", from.size(), to.size()));
  const Shape shape = game.shape();
  if (game.coordinates() == 0 || shape.most_numbers == 1)
    throw InputError(Input::game,
                     fmt::format("{} is not played on tuples, so it has no table", in_quotes(game.name())));
  const std::size_t fitting = game.coordinates() > 1 ? game.coordinates() : std::min(axes, shape.most_numbers);
  if (axes != fitting) {
    throw InputError(Input::range, fmt::format("a tuple of {} has {} numbers, and the range has {}",
                                               in_quotes(game.name()), fitting, axes));
  }
  return axes;
}

/// Steps to the next tuple of a box, unless it was the last.
bool advance_in_box(std::span<Heap> numbers, const Component& first, const Component& corner) {
  std::size_t axis = numbers.size() - 1;
  for (; axis > 0 && numbers[axis] == corner[axis]; --axis) numbers[axis] = first[axis];
  return ++numbers[axis] <= corner[axis];
}

}  // namespace

TupleRange::TupleRange(Game of_game, const Component& from, const Component& to)
    : game(std::move(of_game)), rules(Access::kind(game).rules()) {
  check_range(from[0], to[0]);
  const std::size_t axes = axes_between(game, from, to);
  const std::optional<Extent> bounds = rules->domain().bounds;
  std::vector<Heap> lows;
  std::vector<Heap> highs;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const Heap low = lows.emplace_back(from[from.size() == 1 ? 0 : axis]);
    Heap& high = highs.emplace_back(to[to.size() == 1 ? 0 : axis]);
    check_range(low, high);
    if (bounds) high = std::min(high, (axis == 0 ? bounds->width : bounds->height) - 1);
    if (axes > 1 && low > high)
      throw InputError(Input::range, fmt::format("the range starts at {}, which is off the board", low));
  }
  first = Component(lows);
  corner = Component(highs);
}

std::vector<std::size_t> TupleRange::shape() const {
  std::vector<std::size_t> sides(corner.size());
  for (std::size_t axis = 0; axis < sides.size(); ++axis)
    sides[axis] = static_cast<std::size_t>(std::min<Heap>(excess(corner[axis] + 1, first[axis]), SIZE_MAX));
  return sides;
}

Wide TupleRange::count() const {
  Wide tuples = 1;
  for (const std::size_t side : shape()) tuples = std::min<Wide>(tuples * side, UINT64_MAX);
  return tuples;
}

std::string TupleRange::table_name() const { return fmt::format("a table of {} values", fmt::join(shape(), "x")); }

std::optional<Component> TupleRange::after(const Component& tuple) const {
  std::array<Heap, Component::inline_size> few = key_of(tuple);
  std::vector<Heap> many;
  if (tuple.size() > few.size()) many.assign(tuple.numbers().begin(), tuple.numbers().end());
  const std::span<Heap> numbers = many.empty() ? std::span(few).first(tuple.size()) : std::span(many);
  return advance_in_box(numbers, first, corner) ? std::optional(Component(numbers)) : std::nullopt;
}

void TupleRange::for_each(Budget& budget, FunctionRef<void(const Component&)> visit) const {
  std::vector<Heap> numbers(first.numbers().begin(), first.numbers().end());
  for (Heap layer = first[0]; numbers[0] <= corner[0]; advance_in_box(numbers, first, corner)) {
    budget.tick();
    if (numbers.size() > 1 && layer != numbers[0])
      budget.report("layers", ++layer - first[0], corner[0] - first[0] + 1);
    visit(Component(numbers));
  }
}

/// Most guesses fail early, so the range grows from a small one. That repeats a third of the work at most.
std::optional<Component> least_wrong_tuple(const TupleRange& whole,
                                           FunctionRef<std::optional<Component>(const TupleRange&)> search) {
  const Heap from = whole.first[0];
  const Heap widest = excess(*std::max_element(whole.corner.numbers().begin(), whole.corner.numbers().end()), from);
  for (int shift = 62; true; shift -= 2) {
    constexpr Heap least_reach = 4;
    const Heap reach = widest >> shift;
    if (reach < least_reach && shift > 0) continue;
    const std::optional<Component> wrong = search({whole.game, whole.first, from + reach});
    // Any tuple with a smaller sum lies within this range.
    if (shift == 0 || (wrong && sum_of(*wrong) <= sum_of(whole.first) + reach)) return wrong;
  }
}

std::string for_each_tuple_value(const TupleRange& range, const ListOptions& options, Budget& budget,
                                 FunctionRef<void(const Component&, std::optional<Value>)> visit) {
  if (options.kind == ValueKind::misere) {
    MisereValueSearch search(Sum::of_one_in_misere(range.game, range.first), true, options.search.max_nodes, budget);
    range.for_each(budget, [&](const Component& tuple) {
      visit(tuple, search.values(Sum::of_one_in_misere(range.game, tuple))[0]);
    });
    return {};
  }
  if (range.rules->domain().has_draws(options.loopy) && for_each_loopy_value(range, false, budget, visit)) return {};
  const std::string& formula = options.assume.formula;
  // Unless a formula gives them, the values are kept.
  if (formula.empty() && !has_formula(*range.rules, range.corner))
    budget.require(range.count() * sizeof(std::uint32_t), range.table_name());
  const std::unique_ptr<Evaluator> evaluator = make_evaluator(
      *range.rules, {.limit = formula.empty() ? std::nullopt : options.assume.limit, .formula = formula}, budget);
  evaluator->prepare_table(range.corner);
  const Copies corner{range.corner};
  const std::string assumed = evaluator->assumes({&corner, 1}) ? evaluator->basis({&corner, 1}) : "";
  if (!assumed.empty()) budget.warn(assumed);
  try {
    range.for_each(budget, [&](const Component& tuple) { visit(tuple, evaluator->value(tuple)); });
  } catch (const InputError& error) {
    if (!options.loopy || error.input() != Input::cycle) throw;
    throw InputError(Input::game, std::string(error.what()) + "; as moves also split, solve each position alone");
  }
  return assumed;
}

void for_each_lost_tuple(const TupleRange& range, const ListOptions& options, std::string& assumed,
                         const Limits& limits, FunctionRef<void(const Component&)> visit) {
  if (options.kind != ValueKind::normal) {
    for_each_lost_in_misere(range, options, limits, visit);
    return;
  }
  Budget budget(limits);
  const auto visit_if_in_range = [&](const Component& tuple) {
    for (std::size_t axis = 0; axis < tuple.size(); ++axis) {
      if (tuple[axis] < range.first[axis]) return;
    }
    if (range.rules->has(tuple)) visit(tuple);
  };
  const std::unique_ptr<Theorem> theorem =
      needs_assuming(range.game, options.assume) ? nullptr : range.rules->theorem({}, budget);
  if (theorem && theorem->for_each_lost(range.first, range.corner, visit_if_in_range)) return;
  if (range.corner.size() == 1 && !range.rules->domain().has_draws(options.loopy)) {
    const auto visit_zeros = [&](Heap heap, std::span<const Value> run) {
      for (std::size_t i = 0; i < run.size(); ++i) {
        if (run[i] == 0) visit_if_in_range(heap + i);
      }
    };
    visit_values(range.game, {range.first[0], range.corner[0]}, options.assume, assumed, visit_zeros, budget);
    return;
  }
  const auto visit_if_lost = [&](const Component& tuple, std::optional<Value> value) {
    if (value == Value{0}) visit_if_in_range(tuple);
  };
  if (range.rules->domain().has_draws(options.loopy) && for_each_loopy_value(range, true, budget, visit_if_lost))
    return;
  assumed = for_each_tuple_value(range, options, budget, visit_if_lost);
}

bool lists_tuple_by_tuple(const Game& game, const ListOptions& options) {
  if (needs_assuming(game, options.assume) && (options.kind != ValueKind::normal || options.loopy))
    throw InputError(Input::formula, "a formula or a pattern gives values of normal play, with no draws");
  const auto rules = Access::kind(game).rules();
  if (options.lost || !rules) return false;
  const bool has_draws = rules->domain().has_draws(options.loopy);
  if (has_draws && options.kind != ValueKind::normal)
    throw InputError(Input::game,
                     "misère values are listed for games without cycles; the lost positions can be listed for any");
  if (game.coordinates() > 1 && options.kind == ValueKind::genus)
    throw InputError(Input::game, "genus symbols are listed for heaps; a grid game has a table of misère values");
  return has_draws || game.coordinates() > (options.assume.formula.empty() ? 2 : 1);
}

}  // namespace nimber::detail
