#include <fmt/format.h>

#include "command.hpp"
#include "subprocess.hpp"
#include "terminal.hpp"

namespace nimber::app {
namespace {

/// The limits of the original problem.
constexpr Heap usual_most_pins = 300;
constexpr std::uint64_t usual_count = 1000;

ExitCode test_program(const Arguments& arguments, const BowlingCaseOptions& cases) {
  if (arguments.words.empty())
    throw InputError("--test needs a program; type it like: nimber bowling --test -- ./solution");
  const double seconds = arguments.seconds("--time-limit", usual_seconds_of_run);
  const auto run = [&](const std::string& input) { return run_with_input(arguments.words, input, seconds); };
  const BowlingTest test = test_bowling(run, arguments.size("--generate").value_or(2 * usual_count), cases);
  print(to_text(test));
  return test.failure ? difference_found : answered;
}

ExitCode run_bowling(const Arguments& arguments) {
  (void)arguments.threads();
  arguments.refuse_together("--misere", "--generate");
  arguments.refuse_together("--misere", "--test");
  if (arguments.has("--generate") || arguments.has("--test")) {
    const BowlingCaseOptions cases{arguments.size("--seed").value_or(1),
                                   arguments.size("--max-pins").value_or(usual_most_pins)};
    if (arguments.has("--test")) return test_program(arguments, cases);
    if (!arguments.words.empty()) throw InputError("--generate writes to standard output, and takes no FILE");
    if (arguments.required_size("--generate") == 0) throw InputError("--generate: type a number of cases from 1");
    generate_bowling(arguments.required_size("--generate"), print, cases);
    return answered;
  }
  for (const char* flag : {"--seed", "--max-pins", "--time-limit"}) {
    if (arguments.has(flag)) throw InputError(fmt::format("{} needs --generate or --test", flag));
  }
  const auto read = open_input(arguments.words.empty() ? "-" : arguments.only_word("FILE"));
  solve_bowling(read, [](Outcome outcome) { print(outcome == Outcome::win ? "WIN\n" : "LOSE\n"); },
                {.misere = arguments.has("--misere")});
  return answered;
}

}  // namespace

Command bowling_command() {
  return {"bowling",
          "[FILE]",
          "Solve Bowling Pins in HackerRank's format: WIN or LOSE for each row",
          {{{"--misere", "", "Whoever knocks down the last pin loses"},
            {"--generate", "T", "Write a test file of T cases that catches wrong solutions"},
            {"--test", "", "Judge the program after --, and shrink a failure"},
            {"--seed", "S", "The same seed gives the same cases (default: 1)"},
            {"--max-pins", "N", "The longest row to generate (default: 300)"},
            {"--time-limit", "SECONDS", "For each run of the program (default: 2)"}},
           threads_flag()},
          {"echo '2  4 IXXI  5 IIIII' | nimber bowling",
           "nimber bowling --generate 1000 --seed 7 > cases.txt && nimber bowling cases.txt",
           "nimber bowling --test -- nimber bowling"},
          run_bowling};
}

}  // namespace nimber::app
