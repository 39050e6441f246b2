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
  options.method = by_minimax ? Method::minimax : Method::grundy;
  options.minimax = {!arguments.has("--no-memo"), !arguments.has("--no-mirror"), !arguments.has("--no-table"),
                     arguments.size("--max-nodes").value_or(options.minimax.max_nodes)};
  options.misere = arguments.has("--misere");
  options.loopy = arguments.has("--loopy");
  options.limit = arguments.size("--limit");
  options.assume_pattern = arguments.has("--assume-pattern");
  options.outcome_only = arguments.has("--outcome-only");
  options.count_nodes = arguments.has("--count-nodes");
  arguments.refuse_together("--checkpoint", "--file");
  options.checkpoint = arguments.scan_options().checkpoint;
  options.checkpoint_seconds = arguments.scan_options().checkpoint_seconds;
  return options;
}

void print_solution(Solver& solver, const Position& position, const SolveOptions& options, bool json) {
  const SolutionFormat for_people = use_colour() ? SolutionFormat::coloured_text : SolutionFormat::text;
  const Solution solution = write_solution(solver, position, options, json ? SolutionFormat::json : for_people, print);
  const bool cut_by_flag = solution.moves_truncated && options.moves == Listing::all && !solution.assumed;
  if (cut_by_flag && !json) print("To list more, raise --max-moves.\n");
}

void solve_file(const Arguments& arguments, SolveOptions options) {
  const Game game = arguments.only_game();
  const bool json = arguments.has("--json");
  const bool in_full = json || options.explain || options.moves == Listing::all;
  if (!in_full) {
    options.moves = Listing::none;
    options.outcome_only = true;
  }
  bool noted = false;
  Solver solver(arguments.limits());
  const auto answer = [&](const Position& position) {
    if (in_full) {
      print_solution(solver, position, options, json);
      if (!json) print("\n");
      return;
    }
    const Solution solution = solver.solve(position, options);
    if (solution.assumed && !std::exchange(noted, true))
      print_error(fmt::format("note: {}", fmt::join(solution.notes, "; ")));
    std::string line = name_of(solution.outcome);
    if (solution.winning_moves) line += " " + *solution.winning_moves;
    if (options.count_nodes) line += fmt::format(" {}", solution.nodes.value_or(0));
    print(line += '\n');
  };
  solver.for_each_position(game, open_input(arguments.text("--file")), answer, arguments.game_options());
}

ExitCode run_solve(const Arguments& arguments) {
  const SolveOptions options = solve_options(arguments);
  if (arguments.has("--file")) {
    solve_file(arguments, options);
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
            {"--outcome-only", "", "Leave out the value, which speeds up boards and graphs"},
            {"--count-nodes", "", "Tell how many positions of a board or graph were searched"},
            {"--file", "FILE", "Solve one position a line; - is standard input"},
            {"--limit", "N", "The largest heap or coordinate to compute (default: minutes of work)"},
            {"--assume-pattern", "", "Answer large heaps by a pattern that is only observed"},
            {"--method", "NAME", "grundy (default), or minimax for game-tree search"},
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
           "nimber solve kayles 1e18 25 9 --misere", "nimber solve cram 4x5", "nimber solve graph-kayles triangle:4"},
          run_solve};
}

}  // namespace nimber::app
