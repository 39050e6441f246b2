#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nimber/nimber.hpp"

namespace nimber::app {

enum ExitCode : std::uint8_t { answered = 0, difference_found = 1, bad_input = 2, past_limit = 3, interrupted = 130 };

struct Flag {
  std::string name;        ///< Such as "--to" or "-o,--output".
  std::string value_name;  ///< Empty for a switch.
  std::string help;

  [[nodiscard]] std::string long_name() const { return name.substr(name.find("--")); }
};

struct Command;

/// What the user typed after the command's name.
struct Arguments {
  const Command* command = nullptr;
  std::vector<std::string> words;
  std::map<std::string, std::string, std::less<>> flags;  ///< By long name.
  std::size_t words_after_dashes = 0;                     ///< The last of `words`, which followed `--`.

  [[nodiscard]] bool has(std::string_view flag) const { return flags.find(flag) != flags.end(); }
  [[nodiscard]] std::string text(std::string_view flag, std::string_view otherwise = {}) const;
  [[nodiscard]] std::optional<Heap> size(std::string_view flag) const;
  [[nodiscard]] Heap required_size(std::string_view flag) const;
  [[nodiscard]] double seconds(std::string_view flag, double otherwise) const;
  /// The index of the flag's value among `names`, in any case of letters; 0 without the flag.
  [[nodiscard]] std::size_t choice(std::string_view flag, const std::vector<std::string>& names) const;
  /// The only word, which `what` names in an error.
  [[nodiscard]] const std::string& only_word(std::string_view what) const;
  /// Throws `InputError` if both flags are there.
  void refuse_together(std::string_view flag, std::string_view other) const;

  /// Prints them, with the advice that this command's user can follow.
  void warn(const std::vector<Warning>& warnings) const;

  [[nodiscard]] GameOptions game_options() const;
  /// All the words, as a game. Its warnings are not printed.
  [[nodiscard]] Game quiet_game() const;
  [[nodiscard]] Game only_game() const;
  /// All the words, as a game and its position.
  [[nodiscard]] Position position() const;
  /// `--to`, but at most the end of a board or a graph, where it may be left out.
  [[nodiscard]] Heap last_heap(const Game& game) const;
  /// 0 for all.
  [[nodiscard]] unsigned threads() const;
  [[nodiscard]] Limits limits() const;
  [[nodiscard]] ScanOptions scan_options() const;
  [[nodiscard]] Assumptions assumptions() const;
  [[nodiscard]] Verdicts verdicts() const;
  /// The words as a game and any words of its position, with `--layout` and what goes with it.
  [[nodiscard]] Problem problem(const SolveOptions& options) const;
};

struct Command {
  std::string name;
  std::string words;  ///< Such as "GAME POSITION...".
  std::string summary;
  std::vector<std::vector<Flag>> flag_groups;
  std::vector<std::string> examples;
  std::function<ExitCode(const Arguments&)> run;

  /// With `--help`.
  [[nodiscard]] std::vector<Flag> flags() const;
  [[nodiscard]] bool has_flag(std::string_view long_name) const;
};

[[nodiscard]] std::vector<Flag> json_flag();
[[nodiscard]] std::vector<Flag> game_flags();
[[nodiscard]] std::vector<Flag> threads_flag();
[[nodiscard]] std::vector<Flag> misere_flag();
[[nodiscard]] std::vector<Flag> loopy_flag();
[[nodiscard]] std::vector<Flag> range_flags();
[[nodiscard]] std::vector<Flag> limit_flags();
[[nodiscard]] std::vector<Flag> checkpoint_flags();
[[nodiscard]] std::vector<Flag> kernel_flag();
[[nodiscard]] std::vector<Flag> assumption_flags();
[[nodiscard]] std::vector<Flag> layout_flags();
[[nodiscard]] std::vector<Flag> say_flag();

[[nodiscard]] std::string lower_case(std::string_view text);

/// Parses the command line, runs a command, and turns errors into messages and exit codes.
[[nodiscard]] int run_program(const std::string& program, const std::vector<Command>& commands, int argc,
                              const char* const* argv);

[[nodiscard]] Command bowling_command();
[[nodiscard]] Command solve_command();
[[nodiscard]] Command values_command();
[[nodiscard]] Command scan_command();
[[nodiscard]] Command period_command();
[[nodiscard]] Command games_command();
/// Rechecks a file: on threads, or on the ranks of `nimber-mpi`.
using Verifier = Verification (*)(const std::string& path, const Limits& limits);
[[nodiscard]] Command verify_command(Verifier run);

[[nodiscard]] Command count_command();
[[nodiscard]] Command pattern_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command generate_command();
[[nodiscard]] Command stress_command();
[[nodiscard]] Command quotient_command();
[[nodiscard]] Command play_command();
[[nodiscard]] Command plot_command();
/// Runs a survey or a sweep, once it knows where its rows go: on threads, or on the ranks of `nimber-mpi`.
using BatchRunner = void (*)(Batch& batch, const Limits& limits);
void run_on_threads(Batch& batch, const Limits& limits);
[[nodiscard]] Command survey_command(BatchRunner run);
[[nodiscard]] Command sweep_command(BatchRunner run);

/// Those of `nimber`, in the order of its help.
[[nodiscard]] std::vector<Command> all_commands();

}  // namespace nimber::app
