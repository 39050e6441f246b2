#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "command.hpp"
#include "terminal.hpp"

namespace nimber::app {
namespace {

SolveOptions solve_options(const Arguments& arguments) {
  const bool by_minimax = arguments.choice("--method", {"grundy", "minimax"}) == 1;
  for (const char* saving : {"--no-memo", "--no-mirror", "--no-table"}) {
    if (arguments.has(saving) && !by_minimax) throw InputError(fmt::format("{} needs --method minimax", saving));
  }
  SolveOptions options;
  options.moves = arguments.has("--all") ? Listing::all : Listing::one;
  options.max_moves = arguments.size("--max-moves").value_or(options.max_moves);
  options.count_moves = arguments.has("--count-moves");
  options.explain = arguments.has("--explain");
  options.tree = arguments.has("--tree");
  options.method = by_minimax ? Method::minimax : Method::grundy;
  options.minimax = {!arguments.has("--no-memo"), !arguments.has("--no-mirror"), !arguments.has("--no-table"),
                     arguments.size("--max-nodes").value_or(options.minimax.max_nodes)};
  options.misere = arguments.has("--misere");
  options.loopy = arguments.has("--loopy");
  const Assumptions assumptions = arguments.assumptions();
  options.limit = assumptions.limit;
  options.assume_pattern = assumptions.pattern;
  options.formula = assumptions.formula;
  options.outcome_only = arguments.has("--outcome-only");
  options.count_nodes = arguments.has("--count-nodes");
  arguments.refuse_together("--checkpoint", "--file");
  arguments.refuse_together("--checkpoint", "--layout");
  options.checkpoint = arguments.scan_options().checkpoint;
  options.checkpoint_seconds = arguments.scan_options().checkpoint_seconds;
  return options;
}

void print_solution(Solver& solver, const Position& position, const SolveOptions& options, bool json) {
  const SolutionFormat for_people = use_colour() ? SolutionFormat::coloured_text : SolutionFormat::text;
  const Solution solution = write_solution(solver, position, options, json ? SolutionFormat::json : for_people, print);
  const bool cut_by_flag = solution.moves_truncated && options.moves == Listing::all && !solution.assumed;
  if (cut_by_flag && !json) print("To list more, raise --max-moves.\n");
  const bool was_searched = options.misere && options.method == Method::grundy && !solution.misere_explanation;
  if (options.explain && was_searched && !options.tree && !solution.is_over && !json)
    print("For a small position, --tree shows every move.\n");
}

/// Prints the answer to each position of a file.
class FileAnswers {
 public:
  FileAnswers(const Arguments& arguments, SolveOptions options)
      : json_(arguments.has("--json")),
        in_full_(json_ || options.explain || options.tree || options.moves == Listing::all),
        verdicts_(arguments.verdicts()),
        options_(std::move(options)),
        solver_(arguments.limits()) {
    for (const char* flag : {"--json", "--explain", "--tree", "--all"}) arguments.refuse_together("--say", flag);
    if (in_full_) return;
    adds_moves_ = options_.count_moves && !verdicts_.tell_moves();
    options_.count_moves = options_.count_moves || verdicts_.tell_moves();
    options_.moves = Listing::none;
    options_.outcome_only = true;
  }

  [[nodiscard]] const SolveOptions& options() const { return options_; }
  [[nodiscard]] Solver& solver() { return solver_; }
  [[nodiscard]] bool are_verdicts_alone() const { return !in_full_ && !adds_moves_ && !options_.count_nodes; }

  void print_one(const Position& position, const SolveOptions& options) {
    if (in_full_) {
      print_solution(solver_, position, options, json_);
      if (!json_) print("\n");
      return;
    }
    const Solution solution = solver_.solve(position, options);
    if (solution.assumed && !std::exchange(noted_, true))
      print_error(fmt::format("note: {}", fmt::join(solution.notes, "; ")));
    std::string line = verdicts_.say(solution, ++answered_);
    if (adds_moves_ && solution.winning_moves) line += " " + *solution.winning_moves;
    if (options.count_nodes) line += fmt::format(" {}", solution.nodes.value_or(0));
    print(line += '\n');
  }

 private:
  bool json_;
  bool in_full_;
  bool adds_moves_ = false;
  Verdicts verdicts_;
  SolveOptions options_;
  Solver solver_;
  bool noted_ = false;
  std::uint64_t answered_ = 0;
};

void solve_file(const Arguments& arguments, const SolveOptions& options) {
  const Game game = arguments.only_game();
  FileAnswers answers(arguments, options);
  const auto answer = [&](const Position& position) { answers.print_one(position, answers.options()); };
  answers.solver().for_each_position(game, open_input(arguments.text("--file")), answer, arguments.game_options());
}

void solve_judges_input(const Arguments& arguments, const SolveOptions& options) {
  FileAnswers answers(arguments, options);
  const Problem problem = arguments.problem(answers.options());
  const Reader read = open_input(arguments.text("--file", "-"));
  if (answers.are_verdicts_alone()) {
    solve_cases(problem, read, print, arguments.limits());
  } else {
    const auto answer = [&](const Position& position, const SolveOptions& own) { answers.print_one(position, own); };
    for_each_case(problem, read, answer, arguments.limits());
  }
}

ExitCode run_solve(const Arguments& arguments) {
  const SolveOptions options = solve_options(arguments);
  if (arguments.has("--base") && !arguments.has("--layout")) throw InputError("--base needs --layout");
  if (arguments.has("--layout")) {
    solve_judges_input(arguments, options);
  } else if (arguments.has("--file")) {
    solve_file(arguments, options);
  } else if (arguments.has("--say")) {
    throw InputError("--say needs --file or --layout");
  } else {
    // The time limit covers the reading of a graph too.
    Solver solver(arguments.limits());
    print_solution(solver, arguments.position(), options, arguments.has("--json"));
  }
  return answered;
}

}  // namespace

Command solve_command() {
  return {"solve",
          "GAME POSITION... [+ GAME POSITION...]",
          "Tell who wins a position, its value, and a winning move",
          {{{"--all", "", "List every winning move"},
            {"--max-moves", "N", "The most that --all lists (default: 10000)"},
            {"--count-moves", "", "Count the winning moves exactly"},
            {"--explain", "", "Show the working: options, mex and the binary XOR"},
            {"--tree", "", "Show the game tree of a small position"},
            {"--outcome-only", "", "Leave out the value, which speeds up boards and graphs"},
            {"--count-nodes", "", "Tell how many positions of a board or graph were searched"},
            {"--file", "FILE", "Solve one position a line, or a judge's input; - is standard input"}},
           layout_flags(),
           say_flag(),
           assumption_flags(),
           {{"--method", "NAME", "grundy (default), or minimax for game-tree search"},
            {"--no-memo", "", "Minimax: do not remember positions"},
            {"--no-mirror", "", "Minimax: tell a row from its mirror image"},
            {"--no-table", "", "Minimax: do not look up positions of up to 5 pins"},
            {"--max-nodes", "N", "The limit of a game-tree search (default: 2e7)"}},
           misere_flag(),
           loopy_flag(),
           json_flag(),
           checkpoint_flags(),
           game_flags(),
           limit_flags()},
          {"nimber solve kayles IIXIIII --explain", "nimber solve nim 3 4 5 --all", "nimber solve kayles 1e18 12345",
           "nimber solve kayles IIXIII + nim 3 + king 2,3", "nimber solve edge IIIIII --method minimax",
           "nimber solve kayles 1e18 25 9 --misere", "nimber solve cram 4x5", "nimber solve graph-kayles triangle:4",
           "echo '2  2 1 1  3 2 1 3' | nimber solve nim --misere --layout 't: n heaps[n]' --say First,Second"},
          run_solve};
}

}  // namespace nimber::app
