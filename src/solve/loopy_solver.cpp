#include "solve/loopy_solver.hpp"

#include <algorithm>

#include "engines/memo/memo_evaluator.hpp"
#include "solve/winning_moves.hpp"

namespace nimber::detail {
namespace {

/// A move wins when it leaves a lost node. The fastest comes first, since a slower one may go round for ever.
class RetrogradeWins final : public WinningOptions {
 public:
  RetrogradeWins(const Sum& sum, bool misere, PositionGraph& graph, Budget& budget)
      : claim_(budget, "the moves of the position") {
    sum.for_each_piece([&](Place place, const Copies& piece) {
      return for_each_distinct_option(*sum.term(place).rules(), piece.component, budget, [&](const Option& option) {
        claim_.add(3 * sizeof(Listed) + bytes_of(option.parts));
        const Sum after = sum.with(place.summand, sum.term(place).move_to(place.piece, option).result);
        moves_.push_back(
            {place, {option.parts.begin(), option.parts.end()}, option.move, graph.node_of(after.literal(misere))});
        return true;
      });
    });
    const LoopyValues& values = graph.solved();
    std::erase_if(moves_, [&](const Listed& move) { return values.outcome(move.node) != Outcome::lose; });
    const auto is_faster = [&](const Listed& a, const Listed& b) { return values.rank(a.node) < values.rank(b.node); };
    if (!moves_.empty()) std::iter_swap(moves_.begin(), std::min_element(moves_.begin(), moves_.end(), is_faster));
  }

  bool for_each_winning_option(Place place, OptionVisitor visit) override {
    return std::all_of(moves_.begin(), moves_.end(),
                       [&](const Listed& move) { return !(move.place == place) || visit({move.parts, move.move}); });
  }
  [[nodiscard]] bool surely_wins(Place place) override { return !moves_.empty() && moves_[0].place == place; }

 private:
  struct Listed {
    Place place;
    std::vector<Copies> parts;
    std::uint64_t move;
    PlayGraph::Node node;
  };

  Claim claim_;
  std::vector<Listed> moves_;
};

bool has_cycle(Evaluator& kept, const Term& term, Budget& budget) {
  // A search that prunes may pass a cycle by.
  MemoEvaluator definition(*term.rules(), budget);
  Evaluator& evaluator = kept.searching() != nullptr ? definition : kept;
  try {
    for (const Copies& piece : term.pieces()) (void)evaluator.value(piece.component);
  } catch (const InputError& error) {
    if (error.input() != Input::cycle) throw;
    return true;
  }
  return false;
}

/// By retrograde analysis of whole positions, which needs no theorem: for misère play, minimax, and cycles with splits.
Solution solve_by_retrograde(const Sum& spelled, const SolveOptions& options, Budget& budget) {
  const bool by_minimax = options.method == Method::minimax;
  const Sum sum = spelled.literal(options.misere);
  WholePositions::check_width(sum, options.minimax.max_nodes, budget);
  PositionGraph graph(sum, options.misere, options.minimax.max_nodes, budget);
  const PlayGraph::Node root = graph.node_of(sum);
  RetrogradeWins winning(sum, options.misere, graph, budget);
  Solution solution{.outcome = graph.solved().outcome(root)};
  if (const std::optional<std::uint64_t> remoteness = graph.solved().remoteness(root)) {
    const std::uint64_t moves = *remoteness - (options.misere ? 1 : 0);
    if (by_minimax) solution.moves_to_end = moves;
    if (spelled.has_one_piece()) solution.remoteness = moves;
  }
  if (by_minimax || options.count_nodes) solution.nodes = graph.size() - 1;
  if (options.explain) {
    solution.notes.emplace_back(
        "no theorem covers this position, so all that play can reach was solved backward from its ends; what is left "
        "is drawn");
  }
  add_winning_moves(sum, winning, options, budget, solution);
  return solution;
}

}  // namespace

std::optional<std::vector<ComponentGraph*>> LoopySolver::graphs_for(const Sum& sum, const SolveOptions& options) {
  // Whatever is not put back, as after an error, is dropped.
  std::map<std::string, Kept> earlier = std::exchange(kept_, {});
  std::map<std::string, Kept> used;
  const auto kept_for = [&](const std::shared_ptr<const Rules>& rules) -> Kept& {
    const std::string identity = rules->exact_identity();
    used.insert(earlier.extract(identity));
    if (!used.contains(identity))
      used[identity] = {rules, std::make_unique<ComponentGraph>(*rules, options.minimax.max_nodes, budget_)};
    return used[identity];
  };
  std::vector<Kept*> of_summand;
  for (const auto& [game, term] : sum.summands) {
    const std::shared_ptr<const Rules>& rules = term->rules();
    of_summand.push_back(nullptr);
    if (!rules->domain().has_draws(options.loopy)) continue;
    // An identity may be long, and the same rules be asked about each of their positions.
    const bool is_as_before = !earlier.empty() && earlier.begin()->second.rules == rules;
    Kept& kept = is_as_before ? used.insert(earlier.extract(earlier.begin())).position->second : kept_for(rules);
    of_summand.back() = &kept;
    try {
      for (std::size_t piece = 0; kept.graph && piece < term->pieces().size(); ++piece)
        (void)kept.graph->node_of(term->pieces()[piece].component);
      if (kept.graph) (void)kept.graph->solved();
    } catch (const OptionSplits&) {
      kept.graph.reset();
    }
  }
  kept_.swap(used);
  std::vector<ComponentGraph*> graphs;
  const std::vector<Evaluator*>* evaluators = nullptr;
  for (std::size_t summand = 0; summand < of_summand.size(); ++summand) {
    graphs.push_back(of_summand[summand] != nullptr ? of_summand[summand]->graph.get() : nullptr);
    const bool splits = of_summand[summand] != nullptr && graphs.back() == nullptr;
    if (splits && evaluators == nullptr) evaluators = &evaluators_.for_sum(sum, options);
    if (splits && has_cycle(*(*evaluators)[summand], *sum.summands[summand].term, budget_)) return std::nullopt;
  }
  return graphs;
}

std::optional<Solution> LoopySolver::solve(const Sum& sum, const SolveOptions& options) {
  const auto has_draws = [&](const Sum::Summand& summand) {
    return summand.term->rules()->domain().has_draws(options.loopy);
  };
  if (std::none_of(sum.summands.begin(), sum.summands.end(), has_draws)) return std::nullopt;
  if (!options.checkpoint.empty()) throw InputError(Input::checkpoint, "a game with cycles saves no checkpoint");
  if (options.misere || options.method == Method::minimax) return solve_by_retrograde(sum, options, budget_);
  const std::optional<std::vector<ComponentGraph*>> graphs = graphs_for(sum, options);
  if (!graphs) return solve_by_retrograde(sum, options, budget_);
  if (std::count(graphs->begin(), graphs->end(), nullptr) == std::ssize(*graphs)) return std::nullopt;
  try {
    return solve_by_loopy_values(sum, *graphs, evaluators_.for_sum(sum, options), options, budget_);
  } catch (...) {
    // A value may have been half given.
    kept_.clear();
    throw;
  }
}

}  // namespace nimber::detail
