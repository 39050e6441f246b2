#include "engines/memo/memo_evaluator.hpp"
#include "games/shared/wholes/whole_rules.hpp"

namespace nimber::detail {
namespace {

/// A tenth of a second, or little more.
constexpr double brief_search_ticks = 1U << 24;
/// Each start of a graph that resists halves the search for the next, down to this.
constexpr double briefest_search_ticks = 1U << 12;
/// What a small state takes to list and look up.
constexpr double ticks_of_node = 64;

/// The same options, until the budget has ticked so often.
class MeteredRules final : public Rules {
 public:
  explicit MeteredRules(const WholeRules& rules) : rules_(rules) {}

  void allow(double ticks, const Budget& budget) { last_tick_ = static_cast<double>(budget.ticks()) + ticks; }

  [[nodiscard]] Domain domain() const override { return rules_.domain(); }
  [[nodiscard]] std::string identity() const override { return rules_.identity(); }
  [[nodiscard]] std::string text(const Component& component) const override { return rules_.text(component); }

  bool for_each_option(const Component& component, Budget& budget, OptionVisitor visit) const override {
    constexpr double more_than_a_day = 1e14;
    const double work = rules_.work_to_list(WholeRules::state_of(component));
    if (work > more_than_a_day) throw LimitError("there are too many moves to search for them");
    if (static_cast<double>(budget.ticks()) + work > last_tick_)
      throw LimitError(Limit::nodes, "a search for them passes its limit");
    return rules_.for_each_option(component, budget, visit);
  }

 private:
  const WholeRules& rules_;
  double last_tick_ = 0;
};

/// Asks the game for an analysis of each state, and searches for a value that it lacks.
class WholeTheorem final : public Theorem {
 public:
  WholeTheorem(const WholeRules& rules, std::uint64_t max_nodes, Budget& budget)
      : rules_(rules), max_nodes_(max_nodes), budget_(budget), metered_(rules) {}

  [[nodiscard]] Finding find(const Component& component, Effort effort) override {
    if (effort == Effort::formula) return {};
    const std::shared_ptr<Case> own = case_of(component);
    const Analysis* const analysis = own->analysis.get();
    const Finding found = analysis != nullptr ? Finding{analysis->value(), !analysis->value()} : Finding();
    const bool has_values = analysis != nullptr && analysis->has_values();
    if (effort == Effort::outcome || has_values || (effort == Effort::brief && own->resisted_brief_search))
      return found;
    if (effort == Effort::full) return {search(component, ticks_of_node * static_cast<double>(max_nodes_))};
    own->resisted_brief_search = true;
    const Finding searched = found.is_won && rules_.is_one_of_many(own->state)
                                 ? search_one_of_many(component, own->state)
                                 : Finding{search(component, brief_search_ticks)};
    own->resisted_brief_search = searched.is_won;
    return searched;
  }

  [[nodiscard]] bool finds_options(const Component& component, Value target) override {
    const Analysis* const analysis = case_of(component)->analysis.get();
    return analysis != nullptr && (target == 0 || analysis->has_values());
  }
  bool for_each_option_worth(const Component& component, Value target, OptionVisitor visit) override {
    return case_of(component)->analysis->for_each_move_to(
        target, [&](const State& after) { return rules_.visit_state(after, budget_, visit); });
  }
  [[nodiscard]] Wide count_options_worth(const Component& component, Value target) override {
    return case_of(component)->analysis->count_moves_to(target);
  }

  [[nodiscard]] std::string statement() const override { return rules_.statement(); }
  [[nodiscard]] std::string working(const Component& component) override {
    const std::shared_ptr<Case> own = case_of(component);
    return own->analysis ? own->analysis->working() : "";
  }
  [[nodiscard]] bool shows_options(const Component& component) override {
    constexpr std::size_t most_numbers_shown = 8;
    const std::shared_ptr<Case> own = case_of(component);
    return rules_.size_of_option(own->state) <= most_numbers_shown && rules_.count_moves(own->state) <= most_shown;
  }

 private:
  struct Case {
    State state;
    std::unique_ptr<Analysis> analysis{};
    bool resisted_brief_search = false;
  };

  Value search(const Component& component, double ticks) {
    if (!search_) search_ = std::make_unique<MemoEvaluator>(metered_, budget_);
    metered_.allow(ticks, budget_);
    return search_->value(component);
  }

  /// Of a state that is won.
  Finding search_one_of_many(const Component& component, const State& state) {
    try {
      if (rules_.work_to_list(state) <= ticks_for_start_) return {search(component, ticks_for_start_)};
    } catch (const LimitError& error) {
      if (error.limit() != Limit::nodes) throw;
      search_.reset();
      ticks_for_start_ = std::max(ticks_for_start_ / 2, briefest_search_ticks);
    }
    return {.is_won = true};
  }

  /// Shared, as a visitor may ask about another state.
  std::shared_ptr<Case> case_of(const Component& component) {
    const std::span<const Heap> numbers = component.numbers();
    if (last_ && std::equal(numbers.begin(), numbers.end(), last_->state.begin(), last_->state.end())) return last_;
    last_.reset();
    auto made = std::make_shared<Case>(Case{WholeRules::state_of(component)});
    made->analysis = rules_.analyse(made->state, budget_);
    return last_ = made;
  }

  const WholeRules& rules_;
  std::uint64_t max_nodes_;
  Budget& budget_;
  double ticks_for_start_ = brief_search_ticks;
  MeteredRules metered_;
  std::unique_ptr<MemoEvaluator> search_;
  std::shared_ptr<Case> last_;
};

}  // namespace

std::unique_ptr<Theorem> WholeRules::theorem(const EvaluatorSettings& settings, Budget& budget) const {
  return std::make_unique<WholeTheorem>(*this, settings.max_nodes, budget);
}

}  // namespace nimber::detail
