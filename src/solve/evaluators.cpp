#include "solve/evaluators.hpp"

#include <algorithm>
#include <tuple>

#include "engines/memo/memo_evaluator.hpp"
#include "engines/pattern/assumed_evaluator.hpp"
#include "engines/search/search_evaluator.hpp"
#include "engines/sequence/heap_evaluator.hpp"

namespace nimber::detail {
namespace {

/// Of games that the last position did not use. A file may name any number of them.
constexpr std::size_t most_kept = 16;

std::unique_ptr<Evaluator> make_exact_evaluator(const Rules& rules, const SolveOptions& options, Budget& budget) {
  if (auto offered = rules.evaluator(
          {options.limit, options.checkpoint, options.checkpoint_seconds, options.minimax.max_nodes}, budget))
    return offered;
  if (auto fast_rules = rules.search_rules()) {
    const SearchOptions search{options.checkpoint, options.checkpoint_seconds, rules.identity()};
    return std::make_unique<SearchEvaluator>(rules, std::move(fast_rules), search, budget);
  }
  // Whether a closed form serves huge heaps shows on any one of them.
  const bool in_sequence = rules.domain().has_sequence() &&
                           (rules.heap_structure() != nullptr || rules.source({}, budget)) &&
                           !rules.closed_form(max_heap);
  if (in_sequence) return std::make_unique<HeapEvaluator>(rules, options.limit, budget);
  return std::make_unique<MemoEvaluator>(rules, budget);
}

bool is_board(const Rules& rules) { return rules.domain().kind == Domain::Kind::boards; }

}  // namespace

std::unique_ptr<Evaluator> make_evaluator(const Rules& rules, const SolveOptions& options, Budget& budget) {
  auto exact = make_exact_evaluator(rules, options, budget);
  const Domain::Kind kind = rules.domain().kind;
  const bool may_have_pattern = kind == Domain::Kind::heaps || kind == Domain::Kind::numbers;
  if (!options.formula.empty() && !may_have_pattern)
    throw InputError(Input::formula, "a formula gives the values of plain heaps, and this position has other parts");
  if (options.formula.empty() && !(options.assume_pattern && may_have_pattern)) return exact;
  return make_assumed_evaluator(std::move(exact), {options.formula, options.assume_pattern, options.limit});
}

void Evaluators::forget_if_settings_differ(const SolveOptions& options) {
  const auto settings = std::tie(options.checkpoint, options.limit, options.assume_pattern, options.minimax.max_nodes);
  if (settings == settings_) return;
  kept_.clear();
  settings_ = settings;
}

Evaluators::Kept& Evaluators::kept_for(const std::shared_ptr<const Rules>& rules) {
  auto found = std::find_if(kept_.begin(), kept_.end(), [&](const Kept& kept) { return kept.rules == rules; });
  if (found != kept_.end()) return *found;
  std::string identity = rules->exact_identity();
  found = std::find_if(kept_.begin(), kept_.end(), [&](const Kept& kept) { return kept.identity == identity; });
  return found != kept_.end() ? *found : kept_.emplace_back(Kept{rules, std::move(identity)});
}

const std::vector<Evaluator*>& Evaluators::for_sum(const Sum& sum, const SolveOptions& options) {
  forget_if_settings_differ(options);
  for (Kept& kept : kept_) kept.in_use = false;
  of_summand_.clear();
  for (const Sum::Summand& summand : sum.summands) {
    of_summand_.push_back(&kept_for(summand.term->rules()));
    of_summand_.back()->in_use = true;
  }
  // A search's table may fill the memory, and serves only boards that extend its own. Each whole position has rules of
  // its own.
  const bool too_many = kept_.size() > most_kept + sum.summands.size();
  const auto is_spare = [&](const Kept& kept) {
    return !kept.in_use && (too_many || is_board(*kept.rules) || kept.rules->domain().kind == Domain::Kind::wholes);
  };
  std::list<Kept> ancestor;
  const auto found = std::find_if(kept_.begin(), kept_.end(), [&](const Kept& kept) {
    return is_spare(kept) && kept.evaluator && of_summand_.size() == 1 && !of_summand_[0]->evaluator &&
           of_summand_[0]->rules->extends(*kept.rules);
  });
  if (found != kept_.end()) ancestor.splice(ancestor.end(), kept_, found);
  kept_.remove_if(is_spare);

  const auto is_board_in_use = [](const Kept& kept) { return kept.in_use && is_board(*kept.rules); };
  if (!options.checkpoint.empty() && std::count_if(kept_.begin(), kept_.end(), is_board_in_use) != 1) {
    throw InputError(Input::checkpoint,
                     "it needs a position with exactly one board or graph game; the values of a heap game are saved by "
                     "a scan or a search for its period");
  }
  evaluators_.clear();
  for (std::size_t i = 0; i < of_summand_.size(); ++i) {
    Kept& kept = *of_summand_[i];
    const std::string_view formula = &kept == of_summand_[0] ? std::string_view(options.formula) : "";
    if (!kept.evaluator || kept.formula != formula) {
      SolveOptions own = options;
      own.formula = formula;
      kept.evaluator = make_evaluator(*kept.rules, own, budget_);
      kept.formula = formula;
    }
    if (!ancestor.empty()) kept.evaluator->inherit(*ancestor.front().evaluator);
    kept.nodes_before = kept.evaluator->nodes();
    kept.evaluator->prepare(sum.summands[i].term->pieces());
    evaluators_.push_back(kept.evaluator.get());
  }
  return evaluators_;
}

std::uint64_t Evaluators::nodes() const {
  std::uint64_t all = 0;
  for (const Kept& kept : kept_) all += kept.in_use ? kept.evaluator->nodes() - kept.nodes_before : 0;
  return all;
}

}  // namespace nimber::detail
