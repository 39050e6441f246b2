#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/text.hpp"
#include "solve/explain.hpp"
#include "solve/loopy_solver.hpp"
#include "solve/winning_moves.hpp"

// Finite values XOR as ever. A sum with one infinite token is won if that token can move to the XOR of the others, and
// else drawn; with two it is drawn.

namespace nimber::detail {
namespace {

/// Who wins a lone token is known before its value, which then gets up to about a second.
constexpr std::uint64_t most_ticks_for_lone_value = 1U << 26;
constexpr std::size_t most_tokens_explained = 16;

class LoopyWins final : public WinningOptions {
 public:
  LoopyWins(const Sum& sum, const std::vector<ComponentGraph*>& graphs, const std::vector<Evaluator*>& evaluators,
            const SolveOptions& options, Budget& budget)
      : sum_(sum), graphs_(graphs), evaluators_(evaluators), budget_(budget), is_alone_(sum.has_one_piece()) {
    const std::uint64_t lone_ticks = options.outcome_only ? 0 : most_ticks_for_lone_value;
    sum.for_each_piece([&](Place place, const Copies& piece) {
      if (!is_token(place)) return true;
      is_decided_ = values(place).decide(node(place), is_alone_ && !options.explain ? lone_ticks : UINT64_MAX);
      if (!values(place).value(node(place))) {
        infinite_ = place;
        infinite_count_ += piece.count;
      }
      return true;
    });
    if (infinite_count_ > 1) return;
    sum.for_each_piece([&](Place place, const Copies& piece) {
      if (!(infinite_ == place)) total_ ^= piece.count % 2 * value(place);
      return true;
    });
    if (is_alone_ && options.moves == Listing::none) {
      if (infinite_ && values(*infinite_).outcome(node(*infinite_)) == Outcome::win) best_ = infinite_;
      return;
    }
    sum.for_each_piece([&](Place place, const Copies&) {
      if (is_token(place) && can_win_in(place)) consider(place);
      return true;
    });
  }

  [[nodiscard]] Solution solution() {
    Solution solved{.outcome = total_ != 0 ? Outcome::win : Outcome::lose, .value = total_};
    if (infinite_) solved = {.outcome = best_ ? Outcome::win : Outcome::draw};
    if (solved.outcome == Outcome::win && infinite_) {
      solved.notes.emplace_back(is_decided_ ? "cycles make its value infinite"
                                            : "its value would take much longer than who wins");
    }
    sum_.for_each_piece([&](Place place, const Copies&) {
      if (is_alone_ && is_token(place)) solved.remoteness = values(place).remoteness(node(place));
      return is_alone_;
    });
    return solved;
  }

  bool for_each_winning_option(Place place, OptionVisitor visit) override {
    if (!can_win_in(place)) return true;
    if (!is_token(place)) return evaluators_[place.summand]->for_each_move_to(component(place), target(place), visit);
    const Winning options = winning_options(place);
    return std::all_of(options.begin(), options.end(), [&](const auto& option) { return visit({option.second}); });
  }
  [[nodiscard]] Wide count_winning_options(Place place) override {
    if (is_token(place) || !can_win_in(place)) return WinningOptions::count_winning_options(place);
    return evaluators_[place.summand]->count_options_worth(component(place), target(place));
  }
  /// Always making the move that lowers the sum of the ranks most, or else one in an ordinary game, ends the game.
  [[nodiscard]] bool surely_wins(Place place) override {
    return best_ ? best_ == place : !is_token(place) && target(place) < value(place);
  }

  [[nodiscard]] std::string explanation(const Solution& solved);

 private:
  /// The parts of options, by rank.
  using Winning = std::multimap<std::int64_t, std::vector<Copies>>;

  [[nodiscard]] bool is_token(Place place) const { return graphs_[place.summand] != nullptr; }
  [[nodiscard]] const Component& component(Place place) const { return sum_.piece(place).component; }
  [[nodiscard]] LoopyValues& values(Place place) const { return graphs_[place.summand]->solved(); }
  [[nodiscard]] PlayGraph::Node node(Place place) const { return graphs_[place.summand]->node_of(component(place)); }
  [[nodiscard]] Value value(Place place) const {
    return is_token(place) ? values(place).value(node(place)).value_or(0)
                           : evaluators_[place.summand]->value(component(place));
  }
  [[nodiscard]] Value target(Place place) const { return total_ ^ value(place); }
  [[nodiscard]] bool can_win_in(Place place) const { return infinite_ ? infinite_ == place : total_ != 0; }

  [[nodiscard]] Winning winning_options(Place place) const {
    Winning winning;
    const auto node_after = [&](std::span<const Copies> parts) { return graphs_[place.summand]->node_of(parts); };
    const auto wins = [&](std::span<const Copies> parts) {
      if (target(place) != 0) values(place).decide(node_after(parts));
      return values(place).value(node_after(parts)) == target(place);
    };
    for_each_distinct_option(*sum_.term(place).rules(), component(place), budget_, wins, [&](const Option& option) {
      winning.emplace(values(place).rank(node_after(option.parts)),
                      std::vector(option.parts.begin(), option.parts.end()));
      return true;
    });
    return winning;
  }

  void consider(Place place) {
    const Winning options = winning_options(place);
    if (options.empty()) return;
    const std::int64_t fall = infinite_ ? 1 : values(place).rank(node(place)) - options.begin()->first;
    if (fall > best_fall_) best_ = place;
    best_fall_ = std::max(best_fall_, fall);
  }

  [[nodiscard]] std::string token_text(Place place) const;

  const Sum& sum_;
  const std::vector<ComponentGraph*>& graphs_;
  const std::vector<Evaluator*>& evaluators_;
  Budget& budget_;
  bool is_alone_;
  bool is_decided_ = true;
  std::optional<Place> infinite_;  ///< Or not decided, if it is alone.
  Wide infinite_count_ = 0;
  Value total_ = 0;  ///< Of the others.
  std::optional<Place> best_;
  std::int64_t best_fall_ = 0;
};

std::string LoopyWins::token_text(Place place) const {
  std::set<Value> finite;
  bool reaches_infinite = false;
  sum_.term(place).rules()->for_each_option(component(place), budget_, [&](const Option& option) {
    const PlayGraph::Node next = graphs_[place.summand]->node_of(option.parts);
    values(place).decide(next);
    if (const std::optional<Value> worth = values(place).value(next)) finite.insert(*worth);
    reaches_infinite = reaches_infinite || !values(place).value(next);
    return true;
  });
  const std::optional<Value> own = values(place).value(node(place));
  return fmt::format("its moves reach the values {{{}}}{}, and its own is {}", fmt::join(finite, ", "),
                     reaches_infinite ? " and infinite ones" : "", own ? std::to_string(*own) : "infinite");
}

std::string LoopyWins::explanation(const Solution& solved) {
  std::string text =
      "With cycles, a token's value is the mex m of the finite values that its moves reach, if each move to a larger "
      "or an\n"
      "infinite value can be answered by a move to m that makes progress. Else its value is infinite.";
  std::size_t shown = 0;
  sum_.for_each_piece([&](Place place, const Copies&) {
    if (!is_token(place) && infinite_count_ > 1) return true;
    text += ++shown > most_tokens_explained
                ? "\n  ..."
                : fmt::format("\n  {}: {}", printable(sum_.label(place)),
                              is_token(place) ? token_text(place) : fmt::format("its value is {}", value(place)));
    return shown <= most_tokens_explained;
  });
  if (infinite_count_ > 1) return text + "\nTwo tokens are infinite. A move can settle only one, so it is a draw.";
  if (!infinite_)
    return fmt::format("{}\nAll are finite, and their XOR is {}, so it is {}.", text, total_,
                       total_ == 0 ? "lost" : "won");
  const bool won = solved.outcome == Outcome::win;
  return fmt::format("{}\nThe infinite token {} move to {}, the XOR of all else, so it is {}.", text,
                     won ? "can" : "cannot", total_, won ? "won" : "a draw");
}

}  // namespace

Solution solve_by_loopy_values(const Sum& sum, const std::vector<ComponentGraph*>& graphs,
                               const std::vector<Evaluator*>& evaluators, const SolveOptions& options, Budget& budget) {
  LoopyWins winning(sum, graphs, evaluators, options, budget);
  Solution solution = winning.solution();
  if (options.outcome_only) {
    solution.value.reset();
    solution.notes.clear();
  }
  add_notes(sum, evaluators, solution);
  add_winning_moves(sum, winning, options, budget, solution);
  if (options.explain) solution.explanation = Explanation{.laws = {winning.explanation(solution)}};
  return solution;
}

}  // namespace nimber::detail
