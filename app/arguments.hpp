#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nimber/nimber.hpp"

namespace nimber::app {

struct Command;

/// What the user typed after the command's name. A flag that the command lacks keeps its default.
struct Arguments {
  const Command* command = nullptr;
  std::vector<std::string> words;
  std::size_t words_after_dashes = 0;   ///< The last of `words`, which followed `--`.
  std::vector<std::string_view> given;  ///< The long names of the flags, for advice.

  // The game
  std::string board, pins;
  std::vector<std::string> set;
  GraphFormat graph_format = GameOptions().graph_format;
  bool misere = false, loopy = false;

  // The question
  std::optional<Heap> from, to, limit, heaps, modulus, max_heap, max_order;
  std::string formula, lose;
  bool assume_pattern = false, lost = false, genus = false, unordered = false, engine_first = false;
  bool all = false, count_moves = false, explain = false, tree = false, outcome_only = false, count_nodes = false;
  std::optional<Heap> max_moves;
  std::string versus;

  // The method
  Method method = Method::grundy;
  bool no_memo = false, no_mirror = false, no_table = false;
  std::string kernel;

  // Contests
  std::string layout, say;
  std::optional<Heap> base, seed, cases, max_pins;
  bool test = false, largest = false;
  std::optional<Outcome> outcome;

  // Input and output
  std::string file, output, certificate, checkpoint;
  bool json = false;
  std::optional<ListFormat> format;
  std::optional<Language> emit;

  // Limits
  std::optional<Heap> threads, memory, max_nodes;
  std::optional<double> seconds, checkpoint_seconds;
  std::optional<double> seconds_each;  ///< For a position of a sweep, or a run of a contestant's program.
  SearchPeers* peers = nullptr;        ///< The other ranks of `nimber-mpi`.

  /// The only word, which `what` names in an error.
  [[nodiscard]] const std::string& only_word(std::string_view what) const;
  /// The error for a missing word or flag.
  [[nodiscard]] InputError lack_of(std::string_view what) const;

  [[nodiscard]] GameOptions game_options() const;
  /// Throws `InputError` if `--set` or `--pins` is of no use to these games.
  void refuse_idle_flags(const std::vector<Game>& games) const;
  /// All the words, as a game. Tells what was read from its file.
  [[nodiscard]] Game only_game() const;
  /// All the words, as a game and its position.
  [[nodiscard]] Position position() const;
  /// Warns of what is doubtful in the sum of all that was typed, and refuses flags that none of its games uses.
  void look_over(const Position& position) const;
  /// `--to`, but at most the end of a board or a graph, where it may be left out.
  [[nodiscard]] Heap last_heap(const Game& game) const;
  [[nodiscard]] Limits limits() const;
  [[nodiscard]] ScanOptions scan_options() const;
  [[nodiscard]] Assumptions assumptions() const { return {with_set(formula, game_options()), assume_pattern, limit}; }
  [[nodiscard]] SolveOptions solve_options() const;
  [[nodiscard]] Verdicts verdicts() const;
  /// The words as a game and any words of its position, with `--layout` and what goes with it.
  [[nodiscard]] Problem problem(const SolveOptions& options) const;
};

/// These two write to standard error.
void print_warnings(const std::vector<Warning>& warnings);
void print_what_was_read(const GraphFile& file);

[[nodiscard]] std::string lower_case(std::string_view text);

}  // namespace nimber::app
