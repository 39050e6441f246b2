#include "solve/sum_solver.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "solve/methods.hpp"
#include "solve/nim_sum.hpp"
#include "solve/play.hpp"
#include "solve/winning_moves.hpp"

namespace nimber::detail {
namespace {

constexpr std::size_t most_laws_told = 4;

bool may_be_due_to_tables(Limit limit, const SolveOptions& options) {
  // Only a graph with cycles counts its nodes over all positions.
  return limit == Limit::memory || limit == Limit::moves || limit == Limit::value ||
         (limit == Limit::nodes && options.loopy);
}

SolveOptions without_extras(SolveOptions options, Listing moves) {
  options.moves = moves;
  options.outcome_only = true;
  options.explain = options.tree = options.count_moves = false;
  options.on_move = nullptr;
  options.certificate.clear();
  return options;
}

}  // namespace

template <class Work>
auto SumSolver::dropping_tables_if_needed(const SolveOptions& options, const Work& work) {
  const bool had_tables = std::exchange(has_tables_, true);
  has_handed_on_move_ = false;
  plain_ = nullptr;
  try {
    return work();
  } catch (const LimitError& error) {
    if (!had_tables || has_handed_on_move_ || !may_be_due_to_tables(error.limit(), options)) throw;
  }
  plain_ = nullptr;
  evaluators_.clear();
  misere_.clear();
  loopy_.clear();
  return work();
}

Solution SumSolver::solve_by_method(const Sum& sum, const SolveOptions& options) {
  const bool by_minimax = options.method == Method::minimax;
  if (!options.formula.empty() && (by_minimax || options.misere || options.loopy))
    throw InputError(Input::formula, "a formula gives values, which serve neither minimax, misère play nor draws");
  if (!options.certificate.empty())
    return options.misere ? misere_.solve(sum, options) : solve_with_certificate(sum, options, evaluators_, budget_);
  // Minimax takes no theorem on trust where it can search the rules as they are stated.
  const bool searches_stated_rules = by_minimax && sum.summands.size() == 1;
  if (!options.misere && !searches_stated_rules) {
    if (auto ended = solve_by_ending(sum, options, budget_)) return std::move(*ended);
  }
  if (auto with_cycles = loopy_.solve(sum, options)) return std::move(*with_cycles);
  if (by_minimax) return solve_by_minimax(sum, options, budget_);
  return options.misere ? misere_.solve(sum, options) : solve_by_values(sum, options, evaluators_, budget_);
}

Solution SumSolver::solve(const Sum& sum, const SolveOptions& options) {
  budget_.tick(16);
  std::size_t largest_graph = 0;
  for (const Sum::Summand& summand : sum.summands)
    largest_graph = std::max(largest_graph, summand.term->rules()->domain().bytes);
  std::optional<Claim> graph;
  if (largest_graph > 1U << 16) graph.emplace(budget_, "the graph").resize(largest_graph);
  // First, so that a position that is too large for it is refused at once.
  std::vector<TreeNode> tree = options.tree ? game_tree(sum, options.misere, budget_) : std::vector<TreeNode>();
  Solution solution = dropping_tables_if_needed(options, [&] {
    if (!options.on_move) return solve_by_method(sum, options);
    SolveOptions watched = options;
    watched.on_move = [&](const Solution& so_far, const Move& move) {
      has_handed_on_move_ = true;
      options.on_move(so_far, move);
    };
    return solve_by_method(sum, watched);
  });
  solution.tree = std::move(tree);
  if (options.explain && options.method == Method::minimax && !options.tree) {
    try {
      solution.tree = game_tree(sum, options.misere, budget_);
    } catch (const LimitError& error) {
      if (error.limit() != Limit::fixed) throw;
      solution.notes.emplace_back(error.what());
    }
  }
  solution.is_over = (options.explain || options.tree) && is_over(sum, budget_);
  solution.graphs = sum.graph_files();
  return solution;
}

Solution SumSolver::solve_with_reason(const Sum& sum, SolveOptions options) {
  options.outcome_only = false;
  options.moves = Listing::one;
  for (const bool explain : {true, false}) {
    try {
      options.explain = explain && options.method == Method::grundy;
      return solve(sum, options);
    } catch (const LimitError& error) {
      if (error.limit() == Limit::time) throw;
    }
  }
  options.outcome_only = true;
  options.moves = Listing::none;
  return solve(sum, options);
}

std::optional<Move> SumSolver::reply(const Sum& sum, SolveOptions options) {
  options = without_extras(std::move(options), Listing::one);
  Solution solution = solve(sum, options);
  if (solution.moves.empty() && solution.moves_truncated) {
    options.outcome_only = false;
    solution = solve(sum, options);
  }
  if (!solution.moves.empty()) return solution.moves[0];
  if (solution.outcome == Outcome::draw) {
    options.moves = Listing::none;
    return first_move(sum, budget_, [&](const Move& move) {
      return solve(Access::sum(move.result), options).outcome == Outcome::draw;
    });
  }
  std::optional<Move> move = smallest_move(sum, budget_);
  if (move && solution.outcome == Outcome::win)
    throw LimitError("the engine found no winning move: " + join(solution.notes, "; "));
  return move;
}

void SumSolver::tell_assumption(const Solution& solution) {
  if (!solution.assumed || std::exchange(has_told_assumption_, true)) return;
  const std::string notes = join(solution.notes, "; ");
  // A law follows the account of how far it was observed, which differs from game to game.
  const std::string law = notes.substr(std::min(notes.find(": "), notes.size()));
  if (std::count(laws_told_.begin(), laws_told_.end(), law) > 0) return;
  laws_told_.push_back(law);
  if (laws_told_.size() > most_laws_told) {
    budget_.warn("cases with other numbers assume further laws");
  } else {
    budget_.warn(numbers_of_rules_.empty() || law.empty() ? notes : "with " + numbers_of_rules_ + ", " + notes);
  }
}

void SumSolver::expect_other_assumption(const std::string& numbers) {
  constexpr std::size_t longest_shown = 60;
  numbers_of_rules_ = numbers.size() > longest_shown ? numbers.substr(0, longest_shown) + "..." : numbers;
  has_told_assumption_ = laws_told_.size() > most_laws_told;
}

std::optional<Outcome> SumSolver::outcome_by_values(Evaluator& evaluator, std::span<const Copies> pieces, bool misere) {
  budget_.tick(pieces.size());
  evaluator.prepare(pieces);
  Theorem* const theorem = evaluator.theorem();
  NimSum heaps;
  for (const auto& [component, count] : pieces) {
    Value value = 0;
    if (theorem == nullptr) {
      value = evaluator.value(component);
    } else if (const Finding found = theorem->find(component, Effort::outcome); !found.is_won) {
      value = found.value ? *found.value : evaluator.value(component);
    } else if (pieces.size() == 1 && count == 1) {
      value = 2;  // A lone piece that is won may pass for any large heap.
    } else {
      return std::nullopt;
    }
    heaps.add(value, count, component.size() > 1);
  }
  if (!has_told_assumption_ && evaluator.assumes(pieces))
    tell_assumption({.assumed = true, .notes = {evaluator.basis(pieces)}});
  return heaps.outcome(misere);
}

std::optional<Outcome> SumSolver::outcome(const std::shared_ptr<const Rules>& rules, std::span<const Copies> pieces,
                                          const SolveOptions& options, bool is_as_before) {
  Evaluator* known = is_as_before ? plain_ : nullptr;
  return dropping_tables_if_needed(options, [&] {
    plain_ = known != nullptr ? std::exchange(known, nullptr) : evaluators_.for_plain_values(rules, options);
    return plain_ != nullptr ? outcome_by_values(*plain_, pieces, options.misere) : std::nullopt;
  });
}

std::optional<Value> SumSolver::value(const std::shared_ptr<const Rules>& rules, const Component& component) {
  static const SolveOptions usual;
  return dropping_tables_if_needed(usual, [&] {
    Evaluator* const evaluator = evaluators_.for_plain_values(rules, usual);
    return evaluator != nullptr ? std::optional(evaluator->value(component)) : std::nullopt;
  });
}

Outcome SumSolver::outcome(const Sum& sum, const SolveOptions& options) {
  const Term& first = *sum.summands[0].term;
  if (sum.summands.size() == 1 && !first.ending()) {
    if (const std::optional<Outcome> found = outcome(first.rules(), first.pieces(), options)) return *found;
  }
  const Solution solution = solve(sum, without_extras(options, Listing::none));
  tell_assumption(solution);
  return solution.outcome;
}

}  // namespace nimber::detail
