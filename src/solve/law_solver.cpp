#include "solve/law_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "solve/explain.hpp"
#include "solve/winning_moves.hpp"

namespace nimber::detail {
namespace {

/// Looks at one piece alone, for its options of one value.
class OnePieceJudge final : public Judge {
 public:
  OnePieceJudge(const Sum& sum, Place place, Evaluator& evaluator, Value target)
      : place_(place), component_(sum.piece(place).component), evaluator_(evaluator), target_(target) {}

  bool for_each_winning_option(Place place, OptionVisitor visit) override {
    return !(place == place_) || evaluator_.for_each_option_worth(component_, target_, visit);
  }
  [[nodiscard]] Wide count_winning_options(Place place) override {
    return place == place_ ? evaluator_.count_options_worth(component_, target_) : 0;
  }

 private:
  Place place_;
  Component component_;
  Evaluator& evaluator_;
  Value target_;
};

bool others_have_moves(const Sum& sum, Place one, Budget& budget) {
  return !sum.for_each_piece([&](Place place, const Copies& piece) {
    return place == one ||
           sum.term(place).rules()->for_each_option(piece.component, budget, [](const Option&) { return false; });
  });
}

}  // namespace

std::optional<Solution> solve_without_values(const Sum& sum, const std::vector<Evaluator*>& evaluators,
                                             const SolveOptions& options, Budget& budget) {
  using Key = std::pair<const Evaluator*, Component>;
  std::map<Key, std::optional<Place>> unvalued;  // Each with a place if an odd count of it is there.
  const auto key_at = [&](Place place) { return Key(evaluators[place.summand], sum.piece(place).component); };
  sum.for_each_piece([&](Place place, const Copies& piece) {
    if (!evaluators[place.summand]->is_won_without_value(piece.component, !options.outcome_only)) return true;
    std::optional<Place>& odd = unvalued[key_at(place)];
    if (piece.count % 2 == 1) odd = odd ? std::nullopt : std::optional(place);
    return true;
  });
  const auto is_odd = [](const auto& entry) { return entry.second.has_value(); };
  if (unvalued.empty() || std::count_if(unvalued.begin(), unvalued.end(), is_odd) > 1) return std::nullopt;

  const auto value_at = [&](Place place) {
    return unvalued.contains(key_at(place)) ? 0 : evaluators[place.summand]->value(sum.piece(place).component);
  };
  Value others = 0;
  sum.for_each_piece([&](Place place, const Copies& piece) {
    others ^= piece.count % 2 * value_at(place);
    return true;
  });
  const auto odd = std::find_if(unvalued.begin(), unvalued.end(), is_odd);
  std::optional<Place> winning = odd != unvalued.end() ? odd->second : std::nullopt;
  if (winning && others != 0) return std::nullopt;
  sum.for_each_piece([&](Place place, const Copies&) {
    if (!winning && (value_at(place) ^ others) < value_at(place)) winning = place;
    return !winning;
  });
  const bool wants_all = options.moves == Listing::all || options.count_moves;
  if (winning && wants_all && others_have_moves(sum, *winning, budget)) return std::nullopt;

  Solution solution{.outcome = winning ? Outcome::win : Outcome::lose};
  add_notes(sum, evaluators, solution);
  if (!options.outcome_only && odd == unvalued.end()) solution.value = others;
  if (!options.outcome_only && odd != unvalued.end()) {
    solution.notes.push_back(
        fmt::format("there is no value: for {}, only who wins is known, and it is too large to compute one",
                    sum.label(winning.value_or(Place{}))));
  }
  const Place place = winning.value_or(Place{});
  OnePieceJudge judge(sum, place, *evaluators[place.summand], winning ? value_at(place) ^ others : 0);
  add_winning_moves(sum, judge, options, budget, solution);
  if (options.explain) solution.explanation = Explanation{.laws = explain_laws(sum, evaluators)};
  return solution;
}

}  // namespace nimber::detail
