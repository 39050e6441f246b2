#include "engines/pattern/assumed_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

namespace nimber::detail {
namespace {

/// A formula is checked this far unless told, or as far as a second of work goes.
constexpr Heap usual_last_checked = 1U << 16;
/// Its structure is fitted on so many of its values, and tried so often for each bit of the largest heap.
constexpr std::size_t values_for_structure = 1U << 15;
constexpr int trials_for_each_bit = 256;
/// The mex rule is tried on so many options of a heap, and for about a tenth of a second in all.
constexpr std::size_t most_options_of_trial = 256;
constexpr std::uint64_t most_ticks_of_trials = 1U << 23;
constexpr std::uint64_t ticks_of_trial = 1U << 11;

/// Heaps of a range at which laws of bits, residues and thresholds differ: at each scale, and near multiples of powers.
std::vector<Heap> telling_heaps(Range heaps) {
  std::mt19937_64 random(heaps.last);
  std::vector<Heap> found = {heaps.first, heaps.last};
  for (unsigned bit = 0; heaps.last >> bit > 0; ++bit) {
    for (int trial = 0; trial < trials_for_each_bit; ++trial) {
      const Heap anywhere = heaps.first + random() % heaps.size();
      const Heap rounded = (anywhere >> bit << bit) + random() % 5 - 2;
      for (const Heap heap : {anywhere >> bit, rounded, rounded >> random() % (bit + 1)}) {
        if (heaps.holds(heap)) found.push_back(heap);
      }
    }
  }
  return found;
}

}  // namespace

AssumedValues::AssumedValues(HeapSequence& sequence, const Assumptions& asked, Heap first_checked, Budget& budget)
    : sequence_(sequence), budget_(budget) {
  if (!asked.formula.empty()) {
    check_formula(asked.formula, asked.limit, first_checked);
    return;
  }
  if (sequence.source().can_prove()) sequence.seek_period(asked.limit);
  if (sequence.proof()) return;
  found_ = seek_pattern(sequence, asked.limit, false, budget);
  checked_to_ = found_.pattern.checked_to;
  if (found_.pattern.status == Certainty::none)
    budget.warn(fmt::format("no pattern was found in the values up to heap {}, so none is assumed", checked_to_));
  if (found_.pattern.status != Certainty::observed) found_ = {};
}

bool AssumedValues::breaks_mex_rule(Heap heap) {
  std::vector<std::vector<Copies>> options;
  const bool has_all = sequence_.rules().for_each_option(heap, budget_, [&](const Option& option) {
    if (std::any_of(option.parts.begin(), option.parts.end(),
                    [](const Copies& part) { return part.component.size() > 1; }))
      return false;
    options.emplace_back(option.parts.begin(), option.parts.end());
    return options.size() < most_options_of_trial;
  });
  std::set<Value> reached;
  for (const std::vector<Copies>& parts : options) {
    Value total = 0;
    for (const auto& [part, count] : parts) total ^= count % 2 * value(part[0]);
    reached.insert(total);
  }
  const Value own = value(heap);
  const auto below = static_cast<Value>(std::distance(reached.begin(), reached.lower_bound(own)));
  return reached.contains(own) || (has_all && below < own);
}

void AssumedValues::try_on(Heap heap) {
  if (!is_in_use() || heap <= checked_to_ || ticks_of_trials_ > most_ticks_of_trials) return;
  const std::uint64_t ticks_before = budget_.ticks();
  bool is_wrong = false;
  try {
    is_wrong = breaks_mex_rule(heap);
  } catch (const LimitError& error) {
    if (error.limit() == Limit::time) throw;
    ticks_of_trials_ = most_ticks_of_trials;
  }
  ticks_of_trials_ += ticks_of_trial + budget_.ticks() - ticks_before;
  if (!is_wrong) return;
  const std::string finding =
      fmt::format("gives heap {} the value {}, which is not the mex of its options", heap, value(heap));
  if (formula_) throw WrongFormula("the formula is wrong: it " + finding);
  budget_.warn(fmt::format("the pattern observed up to heap {} is wrong, and is not assumed from here on: it {}",
                           checked_to_, finding));
  found_ = {};
}

void AssumedValues::try_on(Range heaps) {
  const std::vector<Heap> tried = telling_heaps(heaps);
  // The work may end before the list does, so every scale has its turn early.
  for (std::size_t start = 0; start < trials_for_each_bit; ++start) {
    for (std::size_t at = start; at < tried.size(); at += trials_for_each_bit) try_on(tried[at]);
  }
}

void AssumedValues::check_formula(const std::string& expression, std::optional<Heap> limit, Heap first) {
  formula_.emplace(expression);
  sequence_.seek_period(limit, usual_last_checked);
  checked_to_ = limit.value_or(usual_last_checked);
  if (!sequence_.proof()) checked_to_ = std::min(checked_to_, excess(sequence_.source().size(), 1));
  for (Heap heap = first; heap <= checked_to_; ++heap) {
    budget_.tick(16);
    if (heap % 4096 == 0) budget_.report("heaps checked", heap, checked_to_);
    const Formula::Result got = formula_->at(heap, budget_);
    if (got.value == sequence_.value(heap)) continue;
    const std::string doubt = formula_doubt(expression);
    throw WrongFormula(fmt::format("the formula is wrong at heap {}: its value is {}, and the formula gives {}{}", heap,
                                   sequence_.value(heap), got.value ? std::to_string(*got.value) : got.text,
                                   doubt.empty() ? "" : "; " + doubt));
  }
}

std::string AssumedValues::note() const {
  if (!formula_) {
    return fmt::format("this answer assumes a pattern that was only observed up to heap {}: {}", checked_to_,
                       found_.pattern.description);
  }
  return fmt::format(
      "the formula was checked up to heap {}, and is assumed beyond{}", checked_to_,
      structure_.empty() ? "" : "; it was counted as this law, which matched it wherever tried: " + structure_);
}

Value AssumedValues::value(Heap heap) {
  if (heap <= checked_to_) return sequence_.value(heap);
  if (formula_) {
    const Formula::Result got = formula_->at(heap, budget_);
    if (got.value) return *got.value;
    throw WrongFormula(fmt::format("the formula is wrong at heap {}: it gives {}, which is no value", heap, got.text));
  }
  if (const std::optional<Value> value = found_.law->at(heap, budget_)) return *value;
  throw LimitError(Limit::heap, fmt::format("the observed pattern gives no value for heap {}: {}", heap,
                                            found_.pattern.description));
}

void AssumedValues::for_each_run(Range heaps, FunctionRef<void(Heap, std::span<const Value>)> visit) {
  constexpr Heap longest_run = 1U << 12;
  std::vector<Value> run;
  for (Heap first = heaps.first; first <= heaps.last; first += run.size()) {
    budget_.check();
    budget_.report("heaps", first - heaps.first, heaps.size());
    run.resize(static_cast<std::size_t>(std::min(heaps.last - first + 1, longest_run)));
    for (std::size_t i = 0; i < run.size(); ++i) run[i] = value(first + i);
    visit(first, run);
  }
}

HeapLawPtr AssumedValues::structure_of_formula(Range heaps) {
  std::vector<Value> values;
  for (Heap heap = 0; heap < values_for_structure; ++heap) values.push_back(value(heap));
  const auto probe = [&](Heap heap) { return heap <= heaps.last ? std::optional(value(heap)) : std::nullopt; };
  HeapLawPtr law = fit_pattern(values, probe, budget_).law;
  if (!law || !law->count(heaps, budget_)) return nullptr;
  const std::vector<Heap> tried = telling_heaps(heaps);
  const auto agrees = [&](Heap heap) { return law->at(heap, budget_) == value(heap); };
  return std::all_of(tried.begin(), tried.end(), agrees) ? std::move(law) : nullptr;
}

std::optional<ValueCounts> AssumedValues::count(Range heaps) {
  if (!formula_) return found_.law->count(heaps, budget_);
  const HeapLawPtr law = structure_of_formula(heaps);
  if (!law) return std::nullopt;
  structure_ = law->words("G");
  return law->count(heaps, budget_);
}

}  // namespace nimber::detail
