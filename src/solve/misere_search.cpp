#include <algorithm>
#include <map>
#include <tuple>

#include "engines/game_tree/whole_position.hpp"
#include "engines/misere/misere_engine.hpp"
#include "solve/methods.hpp"
#include "solve/winning_moves.hpp"

namespace nimber::detail {
namespace {

/// Tries light options first, as the search did, so that it meets the winning move that is already proved.
class MisereEngineWins final : public WinningOptions {
 public:
  /// Of a position that has a form.
  MisereEngineWins(const Sum& sum, MisereEngine& engine, Budget& budget)
      : sum_(sum), engine_(engine), budget_(budget), claim_(budget, "the moves of the position") {}

  bool for_each_winning_option(Place place, OptionVisitor visit) override {
    const std::vector<Listed>& options = options_of(place);
    return std::all_of(options.begin(), options.end(), [&](const Listed& option) {
      return !engine_.is_lost(option.form) || visit({option.parts, option.move});
    });
  }

  [[nodiscard]] bool surely_wins(Place place) override {
    if (lightest_win_ == nullptr) find_lightest_win();
    return lightest_win_ == &options_of(place);
  }

 private:
  struct Listed {
    std::vector<Copies> parts;
    std::uint64_t move;
    Form form;  ///< Of the whole position after it.
    std::uint32_t weight;
    std::size_t place_in_list;
  };
  /// Lighter options are solved in a moment, and stay in the game's own order.
  static constexpr std::uint32_t least_sorted = 300;

  [[nodiscard]] Form with(Form others, Place place, std::span<const Copies> parts) {
    const std::optional<Form> form = engine_.components().with_parts(others, place.summand, parts);
    if (!form) throw LimitError("a move leads to a game that is too long for the misère search");
    return *form;
  }

  void list_options(Place place, Form other_pieces) {
    const auto& [component, count] = sum_.piece(place);
    const Copies twins{component, count - 1};
    const Form others = with(other_pieces, place, {&twins, 1});
    std::vector<Listed>& options = options_[{place.summand, place.piece}];
    for_each_distinct_option(*sum_.term(place).rules(), component, budget_, [&](const Option& option) {
      claim_.add(2 * sizeof(Listed) + bytes_of(option.parts));
      const Form form = with(others, place, option.parts);
      options.push_back({{option.parts.begin(), option.parts.end()},
                         option.move,
                         form,
                         std::max(engine_.weight(form), least_sorted),
                         options.size()});
      return true;
    });
    std::sort(options.begin(), options.end(), [](const Listed& a, const Listed& b) {
      return std::tie(a.weight, a.place_in_list) < std::tie(b.weight, b.place_in_list);
    });
  }

  void list_all_options() {
    std::vector<std::pair<Place, Form>> earlier;
    Form total = Forms::nothing;
    sum_.for_each_piece([&](Place place, const Copies& piece) {
      earlier.emplace_back(place, total);
      total = with(total, place, {&piece, 1});
      return true;
    });
    for (Form later = Forms::nothing; !earlier.empty(); earlier.pop_back()) {
      const auto [place, before] = earlier.back();
      list_options(place, engine_.components().forms().add(before, later));
      later = with(later, place, {&sum_.piece(place), 1});
    }
  }

  [[nodiscard]] const std::vector<Listed>& options_of(Place place) {
    if (options_.empty()) list_all_options();
    return options_.at({place.summand, place.piece});
  }

  void find_lightest_win() {
    std::multimap<std::uint32_t, std::pair<Form, const std::vector<Listed>*>> by_weight;
    sum_.for_each_piece([&](Place place, const Copies&) {
      const std::vector<Listed>& options = options_of(place);
      for (const Listed& option : options) by_weight.emplace(option.weight, std::pair(option.form, &options));
      return true;
    });
    lightest_win_ = &no_options_;
    for (const auto& [weight, option] : by_weight) {
      const auto& [form, options] = option;
      if (!engine_.is_lost(form)) continue;
      lightest_win_ = options;
      return;
    }
  }

  const Sum& sum_;
  MisereEngine& engine_;
  Budget& budget_;
  Claim claim_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Listed>> options_;  ///< By summand and piece.
  std::vector<Listed> no_options_;
  const std::vector<Listed>* lightest_win_ = nullptr;  ///< The options of the piece that has it.
};

}  // namespace

Solution solve_by_misere_engine(const Sum& sum, Form form, MisereEngine& engine, const SolveOptions& options,
                                Budget& budget) {
  Solution solution{.outcome = engine.is_lost(form) ? Outcome::lose : Outcome::win};
  MisereEngineWins winning(sum, engine, budget);
  add_winning_moves(sum, winning, options, budget, solution);
  if (options.count_nodes) solution.nodes = engine.nodes();
  return solution;
}

Solution solve_by_misere_search(const Sum& sum, const SolveOptions& options, Budget& budget) {
  WholePositions::check_width(sum, options.minimax.max_nodes, budget);
  {
    MisereEngine engine(sum, options.minimax.max_nodes, budget);
    if (const std::optional<Form> form = engine.components().of_position(sum))
      return solve_by_misere_engine(sum, *form, engine, options, budget);
  }
  return solve_by_misere_minimax(sum, options, budget);
}

}  // namespace nimber::detail
