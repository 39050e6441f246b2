#include "arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "command.hpp"
#include "nimber/peers.hpp"
#include "terminal.hpp"

namespace nimber::app {
namespace {

constexpr const char* board_without_grid = "--board bounds a grid game, and there is none here; leave it out";

bool has_board(const Game& game) { return game.is_grid() && game.last(); }

}  // namespace

std::string lower_case(std::string_view text) {
  return boost::algorithm::to_lower_copy(std::string(text), std::locale::classic());
}

GameOptions Arguments::game_options() const {
  return {board, graph_format, memory || seconds ? limits() : Limits(), set, pins};
}

void Arguments::refuse_idle_flags(const std::vector<Game>& games) const {
  const auto has_rows = [](const Game& game) { return !game.shape().letters.empty(); };
  if (!pins.empty() && std::none_of(games.begin(), games.end(), has_rows))
    throw InputError("--pins names the letters of a row, and no game here has rows; leave it out");
  if (set.empty()) return;
  std::vector<std::string> texts = words;
  texts.insert(texts.end(), {formula, lose, versus});
  refuse_unread(game_options(), games, texts);
}

InputError Arguments::lack_of(std::string_view what) const {
  return InputError{fmt::format("{0} needs {1}; see 'nimber {0} --help'", command->name, what)};
}

const std::string& Arguments::only_word(std::string_view what) const {
  if (words.empty()) throw lack_of(fmt::format("a {}", what));
  if (words.size() > 1) {
    throw InputError(fmt::format("{} takes one {}, but {} follows it; see 'nimber {} --help'", command->name, what,
                                 io::in_quotes(words[1]), command->name));
  }
  return words[0];
}

void print_warnings(const std::vector<Warning>& warnings) {
  for (const Warning& warning : warnings) print_error("warning: " + warning.message);
}

void print_what_was_read(const GraphFile& file) { print_error("read " + to_text(file)); }

Game Arguments::only_game() const {
  const GameWords parted = split_game(words);
  Arguments joined = *this;
  joined.words = parted.rest;
  if (!words.empty()) joined.words.insert(joined.words.begin(), parted.game);
  Game game(joined.only_word("GAME"), game_options());
  if (!board.empty() && !has_board(game) && file.empty()) throw InputError(board_without_grid);
  refuse_idle_flags({game});
  print_warnings(game.warnings());
  if (const auto read = game.graph_file()) print_what_was_read(*read);
  return game;
}

Position Arguments::position() const {
  Position position = peers != nullptr ? peers->read_position(words, game_options()) : Position(words, game_options());
  look_over(position);
  return position;
}

void Arguments::look_over(const Position& position) const {
  print_warnings(position.warnings());
  const std::vector<Position> terms = position.terms();
  if (!board.empty() &&
      std::none_of(terms.begin(), terms.end(), [](const Position& term) { return has_board(term.game()); }))
    throw InputError(board_without_grid);
  std::vector<Game> games;
  for (const Position& term : terms) games.push_back(term.game());
  refuse_idle_flags(games);
}

Heap Arguments::last_heap(const Game& game) const {
  if (!to && !game.last()) throw lack_of("--to");
  return std::min(to.value_or(nimber::max_heap), game.last().value_or(nimber::max_heap));
}

Limits Arguments::limits() const {
  return {.threads = static_cast<unsigned>(threads.value_or(0)),
          .memory = memory.value_or(0),
          .seconds = seconds.value_or(0),
          .on_progress = peers != nullptr ? progress_display_or_log() : progress_display(),
          .stop = checkpoint.empty() ? nullptr : catch_interrupts(),
          .on_warning = [](const std::string& warning) { print_error("warning: " + warning); },
          .peers = peers};
}

ScanOptions Arguments::scan_options() const {
  return {kernel, checkpoint, checkpoint_seconds.value_or(ScanOptions().checkpoint_seconds)};
}

SolveOptions Arguments::solve_options() const {
  SolveOptions options;
  options.moves = all ? Listing::all : Listing::one;
  options.max_moves = max_moves.value_or(options.max_moves);
  options.count_moves = count_moves;
  options.explain = explain;
  options.tree = tree;
  options.method = method;
  options.minimax = {!no_memo, !no_mirror, !no_table, max_nodes.value_or(options.minimax.max_nodes)};
  options.misere = misere;
  options.loopy = loopy;
  options.limit = limit;
  options.assume_pattern = assume_pattern;
  options.formula = with_set(formula, game_options());
  options.outcome_only = outcome_only;
  options.count_nodes = count_nodes;
  options.certificate = certificate;
  options.checkpoint = checkpoint;
  options.checkpoint_seconds = checkpoint_seconds.value_or(options.checkpoint_seconds);
  return options;
}

Verdicts Arguments::verdicts() const {
  if (say.empty()) return {};
  std::vector<std::string> said;
  // A line end is typed as \n, so a real one stands in for a comma that is part of one.
  boost::algorithm::split(said, boost::algorithm::replace_all_copy(say, "\\,", "\n"), [](char c) { return c == ','; });
  for (std::string& word : said) {
    boost::algorithm::replace_all(word, "\n", ",");
    boost::algorithm::trim(word, std::locale::classic());
    boost::algorithm::replace_all(word, "\\n", "\n");
  }
  if (said.size() == 3 && !may_draw(words.empty() ? "" : words[0], {.loopy = loopy}))
    throw InputError("--say has a third word, and this game has no draws; type a comma within a word as \\,");
  if (said.size() < 2 || said.size() > 3 || std::count(said.begin(), said.end(), "") > 0) {
    throw InputError(
        fmt::format("--say: {} is not the words for a win, a loss and perhaps a draw; type them like First,Second",
                    io::in_quotes(say)));
  }
  return {said[0], said[1], said.size() == 3 ? said[2] : Verdicts().draw};
}

Problem Arguments::problem(const SolveOptions& options) const {
  if (words.empty()) throw lack_of("a GAME");
  if (layout.empty()) throw InputError(command->name + " needs --layout; type it like --layout 't: n heaps[n]'");
  const GameWords parted = split_game(words);
  return {parted.game, layout, parted.rest, base, verdicts(), game_options(), options};
}

}  // namespace nimber::app
