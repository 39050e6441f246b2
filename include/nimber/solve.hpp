#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "nimber/game.hpp"
#include "nimber/limits.hpp"

namespace nimber {

enum class Method : std::uint8_t {
  grundy,   ///< Sprague-Grundy values of the components, or their misère counterparts.
  minimax,  ///< Game-tree search on the whole position. It is exponential, and there to learn from and to test with.
};

/// Which winning moves to list.
enum class Listing : std::uint8_t { none, one, all };

struct MinimaxOptions {
  bool memo = true;    ///< Remember positions.
  bool mirror = true;  ///< Treat a row and its mirror image as one.
  bool table = true;   ///< Look up positions of up to 5 pins in a table made beforehand.
  std::uint64_t max_nodes = 20'000'000;
};

struct Move;
struct Solution;

struct SolveOptions {
  Listing moves = Listing::one;
  std::uint64_t max_moves = 10'000;
  bool count_moves = false;
  bool explain = false;
  Method method = Method::grundy;
  MinimaxOptions minimax{};
  /// The largest heap whose value may be computed. Without it, a heap is refused if that would take many minutes.
  std::optional<Heap> limit{};
  /// Lets large heaps be answered by a pattern that was only observed, up to `limit` if that is given.
  bool assume_pattern = false;
  bool outcome_only = false;  ///< Leaves out the value, which in board and graph games can save most of the work.
  bool count_nodes = false;   ///< Gives `nodes` for board and graph games too.
  std::string checkpoint{};   ///< For a position with one board or graph game: a file to save to, and to resume from.
  double checkpoint_seconds = 60;
  /// Whoever makes the last move loses. A position that must be searched is bounded by `minimax.max_nodes`.
  bool misere = false;
  /// Takes each winning move as it is found, in place of `Solution::moves`, so that they need not fit in memory. The
  /// solution has by then its outcome, its value and its count of moves.
  std::function<void(const Solution&, const Move&)> on_move{};
  /// Lets a rule or a grid game return to a position. Play that goes on for ever is a draw.
  bool loopy = false;
  /// A Lua expression for the heaps or the tuples of the position's first game, as in `Assumptions`.
  std::string formula{};
  bool tree = false;               ///< Gives the game tree of a small position. So does `explain` under minimax.
  std::uint64_t max_options = 16;  ///< How many of its first options each `Working` lists.
  std::string certificate{};       ///< A file for the proof of a searched position, which `verify` checks.
};

struct Move {
  std::string description;  ///< Such as "knock down pins 3 and 4".
  Position result;
  std::string drawing{};  ///< Lines that picture the move, in games that have a picture.
  std::size_t term = 0;   ///< The index in `Position::terms` of the game that it is made in.
  /// The index in that term's `components` of what it is made in; none for a move that spoils several, or ends the sum.
  std::optional<std::size_t> piece{};
  std::vector<Copies> left{};  ///< What it leaves in the place of one copy of that.
  /// The cells that it changes, as indices in that term's `board`, if it has one. The first `picks` of them name it,
  /// and no other move. A move that no cells name has no picks.
  std::vector<std::size_t> cells{};
  std::size_t picks = 0;
  std::vector<std::size_t> vertices{};  ///< In a game on a graph, those that its description names, in that order.
};

/// Why a component has its value.
struct Working {
  struct Option {
    std::string parts;           ///< Such as "1 + 3".
    std::vector<Value> values;   ///< Of the parts; an even number of equal parts counts as 0.
    Value value = 0;             ///< Their XOR.
    bool wins = false;           ///< A move to it wins the whole position.
    bool is_witness = false;     ///< It is the first with its value, which is below the mex.
    std::optional<Move> move{};  ///< In a game on a board or a graph.
  };

  std::string label;  ///< Such as "run of 2 (pins 4 and 5)".
  std::uint64_t count = 1;
  Value value = 0;
  std::vector<Option> options{};       ///< The first few, the witnesses of a mex up to 1024, and one that wins.
  std::uint64_t option_count = 0;      ///< Of those looked at,
  bool all_options_seen = true;        ///< which is all unless there are very many.
  std::vector<Value> option_values{};  ///< Distinct and rising. `value` is the least number missing.
};

/// Who wins a heap alone.
struct HeapOutcome {
  Heap heap = 0;
  Outcome outcome = Outcome::lose;
  std::vector<std::string> options{};  ///< If it is won, one that is lost, if it has a move. Else all of them.
};

struct Explanation {
  std::vector<Working> components{};  ///< The first few dozen.
  std::uint64_t omitted = 0;          ///< The count of the others,
  Value omitted_value = 0;            ///< and the XOR of their values.
  /// For each game with a theorem of its own: that, and its work on this position, in lines for people. Where the
  /// position has no value, or a game has cycles, these are the whole explanation.
  std::vector<std::string> laws{};
  std::vector<HeapOutcome> table{};  ///< For a position of one heap: the first few dozen heaps, from 0 up to it.
};

/// Why a misère position has its outcome.
struct MisereExplanation {
  struct Factor {
    std::string label;
    std::uint64_t count = 1;
    std::string element;  ///< Of one of them.
  };

  std::string monoid{};           ///< For people: what the elements are, and how they multiply.
  std::vector<Factor> factors{};  ///< The first few dozen components,
  std::uint64_t omitted = 0;      ///< and the count of the others.
  std::string product{};
  std::vector<std::string> lost{};   ///< The position is lost when the product is one of these.
  std::string in_words{};            ///< Where the game plays as Nim: the whole reason, in lines for people.
  std::vector<HeapOutcome> table{};  ///< There too, as `Explanation::table`.
};

/// A position in a game tree. It is followed by those that its moves leave, one level deeper.
struct TreeNode {
  std::size_t depth = 0;
  std::string move{};  ///< What led here; empty at the root.
  std::string position{};
  Outcome outcome = Outcome::lose;  ///< For the player to move here.
  bool is_repeat = false;           ///< Its moves are listed where it first occurs.
};

struct Solution {
  Outcome outcome = Outcome::lose;
  std::optional<Value> value{};  ///< Not under minimax, `misere` or `outcome_only`, nor where `notes` say why.
  std::vector<Move> moves{};     ///< Winning moves.
  bool moves_truncated = false;
  bool assumed = false;                         ///< It rests on a formula or an observed pattern, as `notes` say.
  std::optional<std::string> winning_moves{};   ///< Their exact number in decimal, with `count_moves`.
  std::optional<std::uint64_t> nodes{};         ///< Positions that a search visited.
  std::optional<std::uint64_t> moves_to_end{};  ///< Under minimax, when the winner hurries and the loser stalls.
  std::optional<Explanation> explanation{};
  std::vector<std::string> notes{};                       ///< What the answer rests on, such as a proved period.
  std::optional<MisereExplanation> misere_explanation{};  ///< Unless the position was searched.
  /// Of one token in a game with cycles, unless it is a draw: the moves to the end, when the winner hurries and the
  /// loser stalls.
  std::optional<std::uint64_t> remoteness{};
  std::vector<TreeNode> tree{};
  bool is_over = false;             ///< Under `explain` or `tree`: there is no move.
  std::vector<GraphFile> graphs{};  ///< The files that its position was read from.
};

/// Solves many positions, and keeps its tables from one to the next. For one thread at a time.
class Solver {
 public:
  /// The time limit counts from now.
  explicit Solver(const Limits& limits = {});
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  [[nodiscard]] Solution solve(const Position& position, const SolveOptions& options = {});
  /// Of one component, in normal play. For a rule of your own it costs little more than a look at the table.
  [[nodiscard]] Value value(const Game& game, const Component& component);
  /// The engine's move: one that wins, else one that draws, else a small one. Nothing if the game is over.
  [[nodiscard]] std::optional<Move> reply(const Position& position, const SolveOptions& options = {});
  /// Reads a position of the game from each line or spreadsheet row of a text, within this solver's limits. An error,
  /// also one from `visit`, gains the number of the line. At the end, it throws `InputError` if the text could be a
  /// judge's input, or a table with an index.
  void for_each_position(const Game& game, const Reader& read, const std::function<void(const Position&)>& visit,
                         const GameOptions& options = {});
  /// That last check alone, for a text that can be read twice.
  void refuse_judges_input(const Game& game, const Reader& read);
  /// Lets the time limit count from now again.
  void restart_clock();
  /// Changes these two of its `Limits`, and keeps its tables.
  void set_limits(std::uint64_t memory, double seconds);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

[[nodiscard]] Solution solve(const Position& position, const SolveOptions& options = {}, const Limits& limits = {});

}  // namespace nimber
