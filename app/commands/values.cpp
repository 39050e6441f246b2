#include "command.hpp"
#include "terminal.hpp"

namespace nimber::app {
namespace {

ExitCode run_values(const Arguments& arguments) {
  const Game game = arguments.only_game();
  const Heap from = arguments.size("--from").value_or(0);
  const Heap to = arguments.last_heap(game);
  if (arguments.text("--format") != "json") arguments.refuse_together("--json", "--format");
  ListOptions options;
  options.format = arguments.has("--json")
                       ? ListFormat::json
                       : static_cast<ListFormat>(arguments.choice("--format", {"text", "csv", "bfile", "json"}));
  if (arguments.has("--misere")) options.kind = ValueKind::misere;
  if (arguments.has("--genus")) options.kind = ValueKind::genus;
  arguments.refuse_together("--lost", "--genus");
  options.lost = arguments.has("--lost");
  options.assume = arguments.assumptions();
  if (options.assume.limit && options.assume.formula.empty() && !options.assume.pattern)
    throw InputError("--limit needs --formula or --assume-pattern; --to tells how far to list");
  options.loopy = arguments.has("--loopy");
  options.search.max_nodes = arguments.size("--max-nodes").value_or(options.search.max_nodes);
  // Values that a search finds are far apart, and are shown as they come.
  const auto print_now = [](std::string_view text) {
    print(text);
    if (output_is_terminal()) flush_output();
  };
  write_values(game, from, to, options, print_now, arguments.limits());
  return answered;
}

}  // namespace

Command values_command() {
  return {"values",
          "GAME --to N",
          "List the values of heaps, or the table of a grid game",
          {range_flags(),
           {{"--format", "NAME", "text (default), csv, bfile (as the OEIS takes it) or json"},
            {"--lost", "", "Only the lost heaps or tuples, one a line"},
            {"--misere", "", "Misère values: the Nim heap beside which each one is lost"},
            {"--genus", "", "Genus symbols, as in Winning Ways"},
            {"--max-nodes", "N", "The limit of a search for those two (default: 5e7)"}},
           assumption_flags(),
           loopy_flag(),
           json_flag(),
           game_flags(),
           limit_flags()},
          {"nimber values kayles --to 83", "nimber values king --to 7", "nimber values wythoff --to 20 --lost",
           "nimber values 0.137 --from 1e18 --to 1000000000000000009 --format bfile",
           "nimber values kayles --to 20 --genus"},
          run_values};
}

}  // namespace nimber::app
