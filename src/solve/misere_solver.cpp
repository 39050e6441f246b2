#include "solve/misere_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "solve/methods.hpp"
#include "solve/play.hpp"
#include "solve/winning_moves.hpp"

namespace nimber::detail {
namespace {

constexpr Heap largest_nim_heap_in_quotient = 63;
/// A position of up to this many tokens is searched in a moment.
constexpr Heap few_tokens = 48;
/// For the walk of a sum's followers, which is in vain if they have no finite quotient.
constexpr std::uint64_t options_for_each_piece = 1U << 14;

bool has_structure(const Sum::Summand& summand, bool (HeapStructure::*property)() const) {
  const HeapStructure* const structure = summand.term->rules()->heap_structure();
  return structure != nullptr && (structure->*property)();
}

/// The one take-and-break game of a sum whose other terms are Nim, or null.
std::shared_ptr<const Rules> game_beside_nim(const Sum& sum) {
  std::shared_ptr<const Rules> game;
  for (const Sum::Summand& summand : sum.summands) {
    if (has_structure(summand, &HeapStructure::is_nim)) continue;
    const std::shared_ptr<const Rules>& rules = summand.term->rules();
    if (rules->heap_structure() == nullptr || rules->heap_structure()->code() == nullptr ||
        (game && game->identity() != rules->identity()))
      return nullptr;
    game = rules;
  }
  return game;
}

/// What a search of a sum is up against. Heaps of 1 cancel, and so do not count.
struct SumSize {
  SumSize(const Sum& sum, Followers& followers) {
    const std::vector<std::uint32_t> games = followers.games_of(sum);
    sum.for_each_piece([&](Place place, const Copies& piece) {
      const double length = followers.length_of(games[place.summand], piece.component);
      if (length <= 1) return true;
      const auto count = static_cast<double>(piece.count);
      pieces += count;
      moves += count * length;
      // The ways to choose so many of its followers, with repeats.
      const double kinds = std::min(static_cast<double>(followers.last_heap()), length * length);
      for (std::uint32_t k = 1; k <= std::min(count, kinds) && positions < plenty; ++k)
        positions *= (std::max(count, kinds) + k) / k;
      return true;
    });
    // About the number of partitions of the moves.
    if (followers.splits()) positions = std::max(positions, std::exp(2.5 * std::sqrt(std::min(moves, 999.0)) - 6));
  }

  /// A quotient may be infinite, so it gets only a share of what the search might take.
  [[nodiscard]] HeapQuotient::Effort effort_for_quotient() const {
    constexpr HeapQuotient::Effort most = HeapQuotient::before_searching;
    const double work = std::min({20 * positions, 1e6 * moves, static_cast<double>(most.most_work)});
    return {std::min(static_cast<std::size_t>(std::sqrt(work) / 8), most.most_elements),
            static_cast<std::uint64_t>(work)};
  }
  [[nodiscard]] bool is_short() const { return pieces < 2 || moves <= few_tokens || positions < 1e5; }

  static constexpr double plenty = 1e12;
  double pieces = 0;
  double moves = 0;
  double positions = 1;  ///< An estimate.
};

class OptionWins final : public WinningOptions {
 public:
  OptionWins(const Sum& sum, FunctionRef<bool(const Sum&)> is_lost, Budget& budget)
      : sum_(sum), is_lost_(is_lost), budget_(budget) {}

  bool for_each_winning_option(Place place, OptionVisitor visit) override {
    const Term& term = sum_.term(place);
    return term.rules()->for_each_option(sum_.piece(place).component, budget_, [&](const Option& option) {
      return !is_lost_(sum_.with(place.summand, term.move_to(place.piece, option).result)) || visit(option);
    });
  }

 private:
  const Sum& sum_;
  FunctionRef<bool(const Sum&)> is_lost_;
  Budget& budget_;
};

}  // namespace

const HeapQuotient* MisereSolver::quotient_for(const std::shared_ptr<const Rules>& game, const Sum& sum,
                                               const SolveOptions& options) {
  Heap largest = 0;
  Heap largest_of_nim = 0;
  Wide tokens = 0;
  sum.for_each_piece([&](Place place, const Copies& piece) {
    Heap& most = has_structure(sum.summands[place.summand], &HeapStructure::is_nim) ? largest_of_nim : largest;
    most = std::max(most, piece.component[0]);
    tokens = std::min<Wide>(tokens + Wide{piece.component[0]} * piece.count, max_heap);
    return true;
  });
  if (largest_of_nim > largest_nim_heap_in_quotient) return nullptr;
  const auto is_the_game = [&](const Rules& rules) {
    return &rules == game.get() || rules.identity() == game->identity();
  };
  if (!quotient_ || !is_the_game(quotient_->atoms().game()) || quotient_->atoms().nim_heaps() != largest_of_nim) {
    followers_.reset();
    quotient_.emplace(game, static_cast<Atom>(largest_of_nim), budget_);
  }
  HeapQuotient::Effort effort = HeapQuotient::before_searching;
  if (tokens <= few_tokens && !options.explain) effort.most_elements /= 16;
  if (options.limit) effort.most_work = UINT64_MAX;
  quotient_->reach(std::min(largest, options.limit.value_or(max_heap)), effort);
  return quotient_->covers(largest) ? &*quotient_ : nullptr;
}

std::optional<bool> MisereSolver::finds_quotient_of_followers(const Sum& sum, const SolveOptions& options) {
  Wide pieces = 0;
  sum.for_each_piece([&](Place, const Copies& piece) { return (pieces += piece.count) < max_heap; });
  if (pieces < 2) return std::nullopt;
  if (!followers_ || !followers_->has_pieces_of(sum)) {
    clear();
    const auto most =
        static_cast<std::uint64_t>(std::min<Wide>(pieces * options_for_each_piece, options.minimax.max_nodes));
    const auto walk = [&] { return std::make_shared<Followers>(std::span(&sum, 1), most, budget_); };
    followers_ = ComponentTrees::attempt(walk).value_or(nullptr);
    if (!followers_) return std::nullopt;
    quotient_.emplace(followers_, 0, budget_);
  }
  const SumSize size(sum, *followers_);
  if (!quotient_ || size.is_short()) return std::nullopt;
  const HeapQuotient::Effort effort =
      options.limit ? HeapQuotient::Effort{HeapQuotient::before_searching.most_elements, UINT64_MAX}
                    : size.effort_for_quotient();
  if (quotient_->reach(followers_->last_heap(), effort) == HeapQuotient::Stop::reached) return true;
  // Each of the pieces takes a move at least.
  if (size.pieces <= WholePositions::longest_line) return false;
  throw LimitError(
      "no misère quotient was found for this position, which may have no finite one and is too long to search");
}

Solution MisereSolver::solve_by_options(const Sum& sum, const SolveOptions& options) {
  const SolveOptions outcome_alone{
      .moves = Listing::none, .minimax = options.minimax, .limit = options.limit, .misere = true};
  const auto is_lost = [&](const Sum& after) { return solve_stated(after, outcome_alone).outcome == Outcome::lose; };
  OptionWins winning(sum, is_lost, budget_);
  const bool has_winning_move = !sum.for_each_piece([&](Place place, const Copies&) {
    return winning.for_each_winning_option(place, [](const Option&) { return false; });
  });
  Solution solution{.outcome = has_winning_move || is_over(sum, budget_) ? Outcome::win : Outcome::lose};
  add_winning_moves(sum, winning, options, budget_, solution);
  if (options.explain)
    solution.notes.emplace_back(
        "each row that a move leaves was solved in misère play; explain one of those to see how");
  return solution;
}

Solution MisereSolver::solve_stated(const Sum& sum, const SolveOptions& options) {
  const auto plays_as_nim = [](const Sum::Summand& summand) { return summand.term->rules()->plays_as_nim(); };
  if (std::all_of(sum.summands.begin(), sum.summands.end(), plays_as_nim))
    return solve_by_bouton(sum, evaluators_.for_sum(sum, options), options, budget_);
  if (sum.summands.size() == 1 && sum.summands[0].term->pieces().size() == 1 && sum.has_one_piece() &&
      sum.summands[0].term->rules()->domain().kind == Domain::Kind::mixed)
    return solve_by_options(sum, options);
  const std::shared_ptr<const Rules> game = game_beside_nim(sum);
  if (const HeapQuotient* const quotient = game ? quotient_for(game, sum, options) : nullptr)
    return solve_by_quotient(sum, *quotient, options, budget_);
  const std::optional<bool> has_quotient = game ? std::optional(false) : finds_quotient_of_followers(sum, options);
  if (has_quotient == true && quotient_) return solve_by_quotient(sum, *followers_, *quotient_, options, budget_);
  // The search may need the memory.
  if (followers_) clear();
  const std::string_view why = has_quotient ? "no misère quotient was found for this position"
                                            : "no theorem covers misère play of this position";
  try {
    Solution solution = solve_by_misere_search(sum, options, budget_);
    if (options.explain) solution.notes.push_back(fmt::format("{}, so it was searched move by move", why));
    return solution;
  } catch (const LimitError& error) {
    if (!has_quotient) throw;
    throw reworded(error, fmt::format("{}, and {}", why, error.what()));
  }
}

Solution MisereSolver::solve(const Sum& sum, const SolveOptions& options) {
  if (!options.checkpoint.empty()) throw InputError(Input::checkpoint, "misère play saves no checkpoint");
  Solution solution = options.certificate.empty() ? solve_stated(sum.literal(true), options)
                                                  : solve_with_certificate(sum, options, evaluators_, budget_);
  if (options.moves != Listing::none && !options.explain && solution.outcome == Outcome::win && is_over(sum, budget_)) {
    solution.notes.emplace_back("there is no move, so the opponent has made the last one");
  }
  return solution;
}

}  // namespace nimber::detail
