#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <utility>

#include "command.hpp"
#include "terminal.hpp"

namespace nimber::app {
namespace {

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
      : json_(arguments.json),
        verdicts_(arguments.verdicts()),
        in_full_(json_ || options.explain || options.tree ||
                 (options.moves == Listing::all && !verdicts_.tell_a_move())),
        options_(std::move(options)),
        solver_(arguments.limits()) {
    if (in_full_ && !arguments.say.empty())
      throw InputError("--say excludes --json, --explain and --tree, and --all unless it tells a move; leave out one");
    if (in_full_) return;
    adds_moves_ = options_.count_moves && !verdicts_.tell_moves();
    options_ = verdicts_.needs(options_);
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
    std::string line = verdicts_.say(solution, ++answered_, &position);
    if (adds_moves_ && solution.winning_moves) line += " " + *solution.winning_moves;
    if (options.count_nodes) line += fmt::format(" {}", solution.nodes.value_or(0));
    print(line += '\n');
  }

 private:
  bool json_;
  Verdicts verdicts_;
  bool in_full_;
  bool adds_moves_ = false;
  SolveOptions options_;
  Solver solver_;
  bool noted_ = false;
  std::uint64_t answered_ = 0;
};

void solve_file(const Arguments& arguments, const SolveOptions& options) {
  const Game game = arguments.only_game();
  FileAnswers answers(arguments, options);
  // A regular file can be read twice, and so is refused before any answer.
  const std::string path = arguments.file == "-" ? "/dev/stdin" : arguments.file;
  if (std::error_code unused; std::filesystem::is_regular_file(path, unused))
    answers.solver().refuse_judges_input(game, io::open_file(path));
  const auto answer = [&](const Position& position) { answers.print_one(position, answers.options()); };
  answers.solver().for_each_position(game, open_input(arguments.file), answer, arguments.game_options());
}

void solve_judges_input(const Arguments& arguments, const SolveOptions& options) {
  FileAnswers answers(arguments, options);
  const Problem problem = arguments.problem(answers.options());
  const Reader read = open_input(arguments.file.empty() ? "-" : arguments.file);
  if (answers.are_verdicts_alone()) {
    solve_cases(problem, read, print, arguments.limits());
  } else {
    const auto answer = [&](const Position& position, const SolveOptions& own) { answers.print_one(position, own); };
    for_each_case(problem, read, answer, arguments.limits());
  }
}

ExitCode run_solve(const Arguments& arguments) {
  const SolveOptions options = arguments.solve_options();
  if ((arguments.no_memo || arguments.no_mirror || arguments.no_table) && options.method != Method::minimax)
    throw InputError("each of --no-memo, --no-mirror and --no-table needs --method minimax");
  if (!arguments.checkpoint.empty() && !arguments.layout.empty())
    throw InputError("--checkpoint excludes --layout; leave out one");
  if (!arguments.certificate.empty() && !arguments.layout.empty())
    throw InputError("--certificate excludes --layout; leave out one");
  if (!arguments.layout.empty()) {
    solve_judges_input(arguments, options);
  } else if (!arguments.file.empty()) {
    solve_file(arguments, options);
  } else if (!arguments.say.empty()) {
    FileAnswers answers(arguments, options);
    answers.print_one(arguments.position(), answers.options());
  } else {
    // The time limit covers the reading of a graph too.
    Solver solver(arguments.limits());
    print_solution(solver, arguments.position(), options, arguments.json);
  }
  return answered;
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "GAME POSITION... [+ GAME POSITION...]",
      "Tell who wins a position, its value, and a winning move",
      {{"Options",
        {{"--all", "", "List every winning move", &Arguments::all},
         {"--max-moves", "N", "The most that --all lists (default: 10000)", &Arguments::max_moves},
         {"--count-moves", "", "Count the winning moves exactly", &Arguments::count_moves},
         {"--explain", "", "Show the working: options, mex and the binary XOR", &Arguments::explain},
         {"--tree", "", "Show the game tree of a small position", &Arguments::tree},
         {"--outcome-only", "", "Leave out the value, which speeds up boards and graphs", &Arguments::outcome_only},
         {"--count-nodes", "", "Tell how many positions of a board or graph were searched", &Arguments::count_nodes},
         {"--certificate", "FILE", "Save the proof of a search, for 'nimber verify'", &Arguments::certificate},
         {"--file", "FILE", "Solve one position a line, or a judge's input; - is standard input", &Arguments::file,
          Demands{.excludes = {"--checkpoint", "--certificate"}}}}},
       json_flag(),
       misere_flag(),
       loopy_flag(),
       game_flags(),
       layout_flags(),
       assumption_flags(),
       {"Game-tree search",
        {{"--method", "NAME", "grundy (default), or minimax for game-tree search",
          one_of(&Arguments::method, {{"grundy", Method::grundy}, {"minimax", Method::minimax}})},
         {"--no-memo", "", "Minimax: do not remember positions", &Arguments::no_memo},
         {"--no-mirror", "", "Minimax: tell a row from its mirror image", &Arguments::no_mirror},
         {"--no-table", "", "Minimax: do not look up positions of up to 5 pins", &Arguments::no_table},
         {"--max-nodes", "N", "The limit of a game-tree search (default: 2e7)", &Arguments::max_nodes}}},
       checkpoint_flags(),
       limit_flags()},
      {"nimber solve kayles IIXIIII --explain", "nimber solve nim 3 4 5 --all", "nimber solve kayles 1e18 12345",
       "nimber solve kayles IIXIII + nim 3 + king 2,3", "nimber solve edge IIIIII --method minimax",
       "nimber solve kayles 1e18 25 9 --misere", "nimber solve cram 4x5", "nimber solve graph-kayles triangle:4",
       "echo '2  2 1 1  3 2 1 3' | nimber solve nim --misere --layout 't: n heaps[n]' --say First,Second"},
      run_solve};
}

}  // namespace nimber::app
