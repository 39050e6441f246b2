#include <fmt/format.h>

#include "command.hpp"
#include "terminal.hpp"

namespace nimber::app {
namespace {

void direct_rows(Batch& batch, const Arguments& arguments) {
  if (!arguments.output.empty()) {
    batch.save_to(arguments.output);
    return;
  }
  batch.write_to([](std::string_view rows) {
    print(rows);
    flush_output();
  });
}

Flag output_flag() { return {"-o,--output", "FILE", "Write the rows here, and resume from them", &Arguments::output}; }

Batch sweep_of(const Arguments& arguments) {
  if (arguments.words.empty()) throw arguments.lack_of("a GAME");
  SweepOptions options{.game = arguments.game_options(),
                       .misere = arguments.misere,
                       .seconds_each = arguments.seconds_each.value_or(0),
                       .loopy = arguments.loopy};
  options.game.limits = arguments.limits();
  if (arguments.format == ListFormat::bfile) options.bfile_from = arguments.from.value_or(1);
  if (arguments.from && !options.bfile_from)
    throw InputError("--from numbers the lines of a b-file; add --format bfile");

  auto [game, positions] = split_game(arguments.words);
  if (!arguments.file.empty() && !positions.empty())
    throw InputError(
        fmt::format("sweep takes its positions from --file, but {} follows the game", io::in_quotes(positions[0])));
  if (!positions.empty() && std::find(positions.begin() + 1, positions.end(), "without") != positions.end())
    throw InputError("each word of a sweep is one position, so quote one that has spaces: 'grid:3x3 without 0,0'");
  if (!arguments.set.empty()) arguments.refuse_idle_flags({Game(game, options.game)});
  Batch batch = arguments.file.empty() ? Batch::sweep(game, positions, options)
                                       : Batch::sweep_lines(game, open_input(arguments.file), options);
  if (batch.tasks().empty())
    throw InputError("sweep has no position; type them after the game, as in grid:3x{1..9}, or name a --file");
  print_warnings(batch.warnings());
  for (const GraphFile& file : batch.graph_files()) print_what_was_read(file);
  return batch;
}

}  // namespace

void run_on_threads(Batch& batch, const Limits& limits) { batch.run(limits); }

Command survey_command(BatchRunner run) {
  const auto run_survey = [run](const Arguments& arguments) {
    Batch batch = Batch::survey(survey_games(arguments.only_word("PATTERN or FILE")), arguments.limit.value());
    direct_rows(batch, arguments);
    run(batch, arguments.limits());
    return answered;
  };
  return {"survey",
          "PATTERN|FILE --limit N",
          "Seek the periods of a family of games, and write a CSV row for each",
          {{"Options",
            {{"--limit", "N", "The last heap to compute in each game", &Arguments::limit, Demands{.required = true}},
             output_flag()}},
           limit_flags()},
          {"nimber survey '0.7?' --limit 1e4", R"(nimber survey '4.??' --limit 2^14 --output periods.csv)"},
          run_survey};
}

Command sweep_command(BatchRunner run) {
  const auto run_sweep = [run](const Arguments& arguments) {
    Batch batch = sweep_of(arguments);
    direct_rows(batch, arguments);
    run(batch, arguments.limits());
    if (const std::size_t unsolved = batch.unsolved(); unsolved > 0)
      print_error(
          fmt::format("a limit stopped {} of the positions; 'nimber solve' on one tells which limit", unsolved));
    return answered;
  };
  return {"sweep",
          "GAME POSITION...",
          "Solve a family of positions, and write a CSV row for each",
          {{"Options",
            {{"--file", "FILE", "One position or graph6 code a line; - is standard input", &Arguments::file},
             output_flag(),
             {"--format", "NAME", "csv (default), or bfile as the OEIS takes it",
              one_of(&Arguments::format, {{"csv", ListFormat::csv}, {"bfile", ListFormat::bfile}})},
             {"--from", "N", "The number of a b-file's first term (default: 1)", &Arguments::from}}},
           misere_flag(),
           loopy_flag(),
           game_flags(),
           limit_flags("For each position", &Arguments::seconds_each)},
          {"nimber sweep node-kayles grid:3x{1..12}", "nimber sweep cram 3x{1..9} --format bfile --from 1",
           "nimber sweep geography grid:3x3"},
          run_sweep};
}

}  // namespace nimber::app
