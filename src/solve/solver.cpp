#include <algorithm>

#include "core/text.hpp"
#include "nimber/solve.hpp"
#include "solve/explain.hpp"
#include "solve/game_tree.hpp"
#include "solve/law_solver.hpp"
#include "solve/minimax_solver.hpp"
#include "solve/play.hpp"
#include "solve/position_lines.hpp"
#include "solve/sum_solver.hpp"
#include "solve/winning_moves.hpp"

namespace nimber {
namespace detail {
namespace {

/// A move wins when it leaves the XOR of all values at 0.
class GrundyJudge final : public Judge {
 public:
  GrundyJudge(const Sum& sum, const std::vector<Evaluator*>& evaluators, Value total)
      : sum_(sum), evaluators_(evaluators), total_(total) {}

  bool for_each_winning_option(Place place, OptionVisitor visit) override {
    return evaluators_[place.summand]->for_each_move_to(component(place), value(place) ^ total_, visit);
  }
  [[nodiscard]] Wide count_winning_options(Place place) override {
    Evaluator& evaluator = *evaluators_[place.summand];
    const Wide count = evaluator.count_options_worth(component(place), value(place) ^ total_);
    if (count == 0 && surely_wins(place)) evaluator.refute(component(place));
    return count;
  }
  [[nodiscard]] bool surely_wins(Place place) override { return (value(place) ^ total_) < value(place); }

 private:
  [[nodiscard]] const Component& component(Place place) const { return sum_.piece(place).component; }
  [[nodiscard]] Value value(Place place) const { return evaluators_[place.summand]->value(component(place)); }

  const Sum& sum_;
  const std::vector<Evaluator*>& evaluators_;
  Value total_;
};

/// Looks only at one piece, for its first option of one value.
class PieceJudge final : public Judge {
 public:
  PieceJudge(Place place, const Component& component, Evaluator& evaluator, Value target)
      : place_(place), component_(component), evaluator_(evaluator), target_(target) {}

  bool for_each_winning_option(Place place, OptionVisitor visit) override {
    found_ = found_ || (place == place_ && !evaluator_.for_each_option_worth(component_, target_, visit));
    return !found_;
  }
  [[nodiscard]] bool has_found_one() const { return found_; }

 private:
  Place place_;
  Component component_;
  Evaluator& evaluator_;
  Value target_;
  bool found_ = false;
};

Value total_value(const Sum& sum, const std::vector<Evaluator*>& evaluators, std::optional<Place> left_out,
                  Budget& budget) {
  Value total = 0;
  sum.for_each_piece([&](Place place, const Copies& piece) {
    budget.tick();
    // Even pairs that cancel are evaluated: a component whose play never ends has no value to cancel.
    const Value value = place == left_out ? 0 : evaluators[place.summand]->value(piece.component);
    total ^= piece.count % 2 == 1 ? value : 0;
    return true;
  });
  return total;
}

/// Asks of the hardest piece only whether it cancels the others. Nothing if that saves no work, or finds no move.
std::optional<Solution> solve_outcome(const Sum& sum, const std::vector<Evaluator*>& evaluators,
                                      const SolveOptions& options, Budget& budget) {
  Place hardest{};
  std::uint64_t most_weight = 0;
  sum.for_each_piece([&](Place place, const Copies& piece) {
    const std::uint64_t weight = evaluators[place.summand]->search_weight(piece.component);
    if (weight > most_weight) hardest = place;
    most_weight = std::max(most_weight, weight);
    return true;
  });
  if (most_weight == 0 || options.explain || options.count_moves || options.moves == Listing::all) return std::nullopt;
  const Value others = total_value(sum, evaluators, hardest, budget);
  const Component& component = sum.piece(hardest).component;
  Solution solution{.outcome =
                        evaluators[hardest.summand]->has_value(component, others) ? Outcome::lose : Outcome::win};
  add_notes(sum, evaluators, solution);
  if (solution.outcome == Outcome::lose || options.moves == Listing::none) return solution;
  PieceJudge judge(hardest, component, *evaluators[hardest.summand], others);
  add_winning_moves(sum, judge, options, budget, solution);
  return judge.has_found_one() ? std::optional(solution) : std::nullopt;
}

Solution solve_in_full(const Sum& sum, const std::vector<Evaluator*>& evaluators, const SolveOptions& options,
                       Budget& budget) {
  const Value total = total_value(sum, evaluators, std::nullopt, budget);
  Solution solution{.outcome = total != 0 ? Outcome::win : Outcome::lose};
  if (!options.outcome_only) solution.value = total;
  add_notes(sum, evaluators, solution);
  GrundyJudge judge(sum, evaluators, total);
  try {
    add_winning_moves(sum, judge, options, budget, solution);
  } catch (const LimitError& error) {
    if (options.count_moves || error.limit() != Limit::options) throw;
    solution.moves_truncated = true;
    solution.notes.push_back(std::string("winning moves are missing, because ") + error.what());
  }
  if (options.explain) solution.explanation = explain_sum(sum, evaluators, {options.max_options, total});
  return solution;
}

Solution solve_by_values(const Sum& sum, const SolveOptions& options, Evaluators& kept, Budget& budget) {
  const std::vector<Evaluator*>& evaluators = kept.for_sum(sum, options);
  std::optional<Solution> quick = solve_without_values(sum, evaluators, options, budget);
  if (!quick && options.outcome_only) quick = solve_outcome(sum, evaluators, options, budget);
  Solution solution = quick ? std::move(*quick) : solve_in_full(sum, evaluators, options, budget);
  for (Evaluator* evaluator : evaluators) evaluator->finish();
  if (options.count_nodes) solution.nodes = kept.nodes();
  return solution;
}

Solution solve_by_method(const Sum& sum, const SolveOptions& options, Evaluators& evaluators, MisereSolver& misere,
                         LoopySolver& loopy, Budget& budget) {
  const bool by_minimax = options.method == Method::minimax;
  if (!options.formula.empty() && (by_minimax || options.misere || options.loopy))
    throw InputError(Input::formula, "a formula gives values, which serve neither minimax, misère play nor draws");
  // Minimax takes no theorem on trust where it can search the rules as they are stated.
  const bool searches_stated_rules = by_minimax && sum.summands.size() == 1;
  if (!options.misere && !searches_stated_rules) {
    if (auto decided = solve_by_verdict(sum, options, budget)) return std::move(*decided);
  }
  if (auto with_cycles = loopy.solve(sum, options)) return std::move(*with_cycles);
  if (by_minimax) return solve_by_minimax(sum, options, budget);
  return options.misere ? misere.solve(sum, options) : solve_by_values(sum, options, evaluators, budget);
}

}  // namespace

Solution SumSolver::solve(const Sum& sum, const SolveOptions& options) {
  budget_.tick(16);
  // First, so that a position that is too large for it is refused at once.
  std::vector<TreeNode> tree = options.tree ? game_tree(sum, options.misere, budget_) : std::vector<TreeNode>();
  Solution solution = solve_by_method(sum, options, evaluators_, misere_, loopy_, budget_);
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
  for (const Sum::Summand& summand : sum.summands) {
    std::string note = summand.term->note();
    if (!note.empty() && std::find(solution.notes.begin(), solution.notes.end(), note) == solution.notes.end())
      solution.notes.push_back(std::move(note));
  }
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

}  // namespace detail

struct Solver::State {
  explicit State(const Limits& limits) : budget(limits) {}

  detail::Budget budget;
  detail::SumSolver solver{budget};
};

Solver::Solver(const Limits& limits) : state_(std::make_unique<State>(limits)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

void Solver::restart_clock() { state_->budget.restart_clock(); }

Solution Solver::solve(const Position& position, const SolveOptions& options) {
  return state_->solver.solve(detail::Access::sum(position), options);
}

std::optional<Move> Solver::reply(const Position& position, const SolveOptions& options) {
  SolveOptions quickest = options;
  quickest.moves = Listing::one;
  quickest.outcome_only = true;
  quickest.explain = quickest.tree = quickest.count_moves = false;
  quickest.on_move = nullptr;
  const Solution solution = solve(position, quickest);
  if (!solution.moves.empty()) return solution.moves[0];
  if (solution.outcome == Outcome::draw) {
    quickest.moves = Listing::none;
    return detail::first_move(detail::Access::sum(position), state_->budget,
                              [&](const Move& move) { return solve(move.result, quickest).outcome == Outcome::draw; });
  }
  std::optional<Move> move = detail::smallest_move(detail::Access::sum(position), state_->budget);
  if (move && solution.outcome == Outcome::win)
    throw LimitError("the engine found no winning move: " + detail::join(solution.notes, "; "));
  return move;
}

void Solver::for_each_position(const Game& game, const Reader& read, const std::function<void(const Position&)>& visit,
                               const GameOptions& options) {
  detail::for_each_position_in_lines(game, read, options, state_->budget, visit);
}

Solution solve(const Position& position, const SolveOptions& options, const Limits& limits) {
  return Solver(limits).solve(position, options);
}

}  // namespace nimber
