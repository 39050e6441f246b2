#include "engines/pattern/assumed_evaluator.hpp"

#include <algorithm>

#include "engines/pattern/assumed_values.hpp"

namespace nimber::detail {
namespace {

/// Options of a heap beyond reach that are tried for a winning move.
constexpr std::uint64_t most_options_tried = 1U << 20;
/// Heaps below this are never worth a guess.
constexpr Heap always_exact = 256;

class AssumedEvaluator final : public Evaluator {
 public:
  AssumedEvaluator(std::unique_ptr<Evaluator> exact, Assumptions asked)
      : Evaluator(exact->rules(), exact->budget()), exact_(std::move(exact)), asked_(std::move(asked)) {}

  void prepare(std::span<const Copies> pieces) override {
    const bool starts = !assumed_ && (!asked_.formula.empty() || largest_heap(pieces) >= always_exact);
    if (starts) start_assuming();
    for (const Copies& piece : pieces) {
      if (assumed_ && piece.component.size() == 1) assumed_->try_on(piece.component[0]);
    }
    // With a period, the exact evaluator finds winning moves without listing the options.
    if (starts && !own_sequence_ && assumed_->periodicity()) {
      exact_->sequence()->assume(*assumed_->periodicity());
      has_lent_period_ = true;
    }
    if (has_lent_period_ && !assumed_->is_in_use()) throw LimitError(Limit::heap, "the observed pattern is wrong");
    answers_ = assumed_ && assumed_->is_in_use() && !has_lent_period_;
    if (!answers_) exact_->prepare(pieces);
  }

  [[nodiscard]] Value value(const Component& component) override {
    return answers_ && component.size() == 1 ? assumed_->value(component[0]) : exact_->value(component);
  }

  bool for_each_option_worth(const Component& component, Value target, OptionVisitor visit) override {
    if (!answers_) return exact_->for_each_option_worth(component, target, visit);
    return try_options_worth(component, target, most_options_tried, visit);
  }

  [[nodiscard]] Wide count_options_worth(const Component& component, Value target) override {
    return answers_ ? Evaluator::count_options_worth(component, target)
                    : exact_->count_options_worth(component, target);
  }

  [[nodiscard]] bool assumes(std::span<const Copies> pieces) const override {
    // A tuple is computed, but may be explained by heaps of any size.
    const auto is_tuple = [](const Copies& piece) { return piece.component.size() > 1; };
    return assumed_ &&
           assumed_->assumes(std::any_of(pieces.begin(), pieces.end(), is_tuple) ? max_heap : largest_heap(pieces));
  }

  [[nodiscard]] std::string basis(std::span<const Copies> pieces) const override {
    return assumes(pieces) ? assumed_->note() : exact_->basis(pieces);
  }

 private:
  [[nodiscard]] static Heap largest_heap(std::span<const Copies> pieces) {
    Heap largest = 0;
    for (const Copies& piece : pieces)
      largest = std::max(largest, piece.component.size() == 1 ? piece.component[0] : 0);
    return largest;
  }

  void report_wrong(const Component& component, const std::string& finding) override {
    if (!asked_.formula.empty()) throw WrongFormula("the formula is wrong: it " + finding);
    const Copies piece{component};
    if (assumes({&piece, 1})) throw LimitError(Limit::heap, "the observed pattern is wrong: it " + finding);
  }

  void start_assuming() {
    if (exact_->sequence() == nullptr && !own_sequence_)
      own_sequence_.emplace(rules(), HeapSequence::Settings{}, budget());
    HeapSequence& sequence = own_sequence_ ? *own_sequence_ : *exact_->sequence();
    assumed_.emplace(sequence, asked_, 0, budget());
  }

  std::unique_ptr<Evaluator> exact_;
  Assumptions asked_;
  std::optional<HeapSequence> own_sequence_;
  std::optional<AssumedValues> assumed_;
  bool has_lent_period_ = false;
  bool answers_ = false;  ///< Whether heaps go to `assumed_`.
};

}  // namespace

std::unique_ptr<Evaluator> make_assumed_evaluator(std::unique_ptr<Evaluator> exact, Assumptions asked) {
  return std::make_unique<AssumedEvaluator>(std::move(exact), std::move(asked));
}

}  // namespace nimber::detail
