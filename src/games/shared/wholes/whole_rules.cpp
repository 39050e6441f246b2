#include "games/shared/wholes/whole_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace nimber::detail {
namespace {

/// A search starts only where the first moves alone can be listed in a fraction of a second.
constexpr double most_ticks_for_first_moves = 1U << 25;

class WholeTerm final : public Term {
 public:
  WholeTerm(const std::shared_ptr<const WholeRules>& rules, Component component)
      : Term(rules, only(std::move(component))), game_(rules) {}

  [[nodiscard]] std::string text() const override { return game_->spelling(state()); }
  [[nodiscard]] PositionData data() const override { return game_->data(state()); }
  [[nodiscard]] std::string label(std::size_t /*piece*/) const override { return "the position"; }
  [[nodiscard]] Board board() const override { return game_->board(state()); }
  [[nodiscard]] std::string move_notation() const override { return game_->move_notation(); }

  [[nodiscard]] TermPtr literal(SearchContext /*context*/) const override {
    const State whole = state();
    if (game_->work_to_list(whole) <= most_ticks_for_first_moves) return nullptr;
    throw LimitError(
        fmt::format("a position with {:.3g} moves is too large to search move by move", game_->count_moves(whole)));
  }

  [[nodiscard]] TermMove read_move(std::span<const std::string> words, Budget& /*budget*/) const override {
    const Copies after{Component(game_->read_move(state(), words))};
    return move_to(0, {{&after, 1}});
  }

  bool for_each_move(std::size_t piece, const Option& option, MoveVisitor visit) const override {
    const Component& after = option.parts[0].component;
    TermMove move = game_->describe(state(), WholeRules::state_of(after));
    move.result = std::make_shared<WholeTerm>(game_, after);
    move.replaces(piece, option.parts);
    return visit(std::move(move));
  }

 private:
  [[nodiscard]] static std::vector<Copies> only(Component state) {
    std::vector<Copies> pieces(1);
    pieces[0].component = std::move(state);
    return pieces;
  }
  [[nodiscard]] State state() const { return WholeRules::state_of(pieces()[0].component); }

  std::shared_ptr<const WholeRules> game_;
};

}  // namespace

std::uint64_t WholeRules::ticks_of_option(const State& state) const {
  // It is stored and looked up, and each of its numbers is copied, packed and read back.
  return 32 + 4 * size_of_option(state) + work_of_move();
}

bool WholeRules::visit_state(const State& state, Budget& budget, OptionVisitor visit) const {
  budget.tick(ticks_of_option(state));
  return visit_one(Component(state), visit);
}

double WholeRules::work_to_list(const State& state) const {
  return count_moves(state) * static_cast<double>(ticks_of_option(state));
}

bool WholeRules::for_each_option(const Component& component, Budget& budget, OptionVisitor visit) const {
  return for_each_move(state_of(component), budget,
                       [&](const State& after) { return visit_state(after, budget, visit); });
}

std::string WholeRules::spelling(const State& state) const { return fmt::format("{}", fmt::join(state, " ")); }

PositionData WholeRules::data(const State& state) const {
  PositionData numbers;
  for (const Heap number : state) numbers.parts.push_back({number});
  return numbers;
}

TermPtr make_whole_term(const std::shared_ptr<const WholeRules>& rules, const State& state) {
  return std::make_shared<WholeTerm>(rules, Component(state));
}

}  // namespace nimber::detail
