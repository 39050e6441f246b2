#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <cstdlib>

#include "advice.hpp"
#include "command.hpp"
#include "terminal.hpp"

namespace nimber::app {
namespace {

constexpr const char* board_without_grid = "--board bounds a grid game, and there is none here; leave it out";

bool has_board(const Game& game) { return game.is_grid() && game.last(); }

}  // namespace

std::string lower_case(std::string_view text) {
  return boost::algorithm::to_lower_copy(std::string(text), std::locale::classic());
}

std::string Arguments::text(std::string_view flag, std::string_view otherwise) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::string(otherwise) : found->second;
}

std::optional<Heap> Arguments::size(std::string_view flag) const {
  return has(flag) ? std::optional(io::parse_size(text(flag), flag)) : std::nullopt;
}

Heap Arguments::required_size(std::string_view flag) const {
  if (!has(flag))
    throw InputError(fmt::format("{} needs {}; see 'nimber {} --help'", command->name, flag, command->name));
  return io::parse_size(text(flag), flag);
}

double Arguments::seconds(std::string_view flag, double otherwise) const {
  if (!has(flag)) return otherwise;
  const std::string typed = text(flag);
  char* end = nullptr;
  const double seconds = std::strtod(typed.c_str(), &end);
  if ((*end != '\0' && std::string_view(end) != "s") || !std::isfinite(seconds) || seconds <= 0) {
    throw InputError(
        fmt::format("{}: {} is not a time; type seconds above 0, like 30 or 0.5", flag, io::in_quotes(typed)));
  }
  return seconds;
}

std::size_t Arguments::choice(std::string_view flag, const std::vector<std::string>& names) const {
  const auto found = std::find(names.begin(), names.end(), lower_case(text(flag, names[0])));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  throw InputError(
      fmt::format("{}: {} is unknown; type one of {}", flag, io::in_quotes(text(flag)), fmt::join(names, ", ")));
}

GameOptions Arguments::game_options() const {
  return {text("--board"),
          static_cast<GraphFormat>(choice("--graph-format", {"auto", "edges", "adjacency", "counted"})),
          has("--memory") || has("--time-limit") ? limits() : Limits()};
}

const std::string& Arguments::only_word(std::string_view what) const {
  if (words.empty())
    throw InputError(fmt::format("{} needs a {}; see 'nimber {} --help'", command->name, what, command->name));
  if (words.size() > 1) {
    throw InputError(fmt::format("{} takes one {}, but {} follows it; see 'nimber {} --help'", command->name, what,
                                 io::in_quotes(words[1]), command->name));
  }
  return words[0];
}

void Arguments::refuse_together(std::string_view flag, std::string_view other) const {
  if (has(flag) && has(other))
    throw InputError(fmt::format("{} and {} do not go together; leave out one", flag, other));
}

void Arguments::warn(const std::vector<Warning>& warnings) const {
  for (const Warning& warning : warnings)
    print_error("warning: " + with_advice(InputError(warning.input, warning.message), *this));
}

Game Arguments::quiet_game() const {
  const GameWords parted = split_game(words);
  Arguments joined{command, parted.rest, {}};
  if (!words.empty()) joined.words.insert(joined.words.begin(), parted.game);
  return Game(joined.only_word("GAME"), game_options());
}

Game Arguments::only_game() const {
  Game game = quiet_game();
  if (has("--board") && !has_board(game) && !has("--file")) throw InputError(board_without_grid);
  warn(game.warnings());
  return game;
}

Position Arguments::position() const {
  Position position(words, game_options());
  warn(position.warnings());
  const std::vector<Position> terms = position.terms();
  if (has("--board") &&
      std::none_of(terms.begin(), terms.end(), [](const Position& term) { return has_board(term.game()); }))
    throw InputError(board_without_grid);
  return position;
}

Heap Arguments::last_heap(const Game& game) const {
  return game.last() ? std::min(size("--to").value_or(max_heap), *game.last()) : required_size("--to");
}

unsigned Arguments::threads() const {
  constexpr Heap most_threads = 4096;
  const Heap count = size("--threads").value_or(0);
  if (has("--threads") && (count == 0 || count > most_threads)) {
    throw InputError(fmt::format("--threads: type a number from 1 to {}, or leave it out to use all", most_threads));
  }
  return static_cast<unsigned>(count);
}

Limits Arguments::limits() const {
  return {.threads = threads(),
          .memory = has("--memory") ? io::parse_memory(text("--memory"), "--memory") : 0,
          .seconds = seconds("--time-limit", 0),
          .on_progress = progress_display(),
          .stop = has("--checkpoint") ? catch_interrupts() : nullptr,
          .on_warning = [](const std::string& warning) { print_error("warning: " + warning); }};
}

ScanOptions Arguments::scan_options() const {
  return {text("--kernel"), text("--checkpoint"), seconds("--checkpoint-every", ScanOptions().checkpoint_seconds)};
}

Assumptions Arguments::assumptions() const {
  refuse_together("--formula", "--assume-pattern");
  return {text("--formula"), has("--assume-pattern"), size("--limit")};
}

Verdicts Arguments::verdicts() const {
  if (!has("--say")) return {};
  std::vector<std::string> said;
  // A line end can be in no verdict, so it stands in for a comma that is part of one.
  boost::algorithm::split(said, boost::algorithm::replace_all_copy(text("--say"), "\\,", "\n"),
                          [](char c) { return c == ','; });
  for (std::string& word : said) {
    boost::algorithm::replace_all(word, "\n", ",");
    boost::algorithm::trim(word, std::locale::classic());
  }
  const bool may_draw = has("--loopy") || (!words.empty() && lower_case(words[0]).starts_with("digraph:"));
  if (said.size() == 3 && !may_draw)
    throw InputError("--say has a third word, and this game has no draws; type a comma within a word as \\,");
  if (said.size() < 2 || said.size() > 3 || std::count(said.begin(), said.end(), "") > 0) {
    throw InputError(
        fmt::format("--say: {} is not the words for a win, a loss and perhaps a draw; type them like First,Second",
                    io::in_quotes(text("--say"))));
  }
  return {said[0], said[1], said.size() == 3 ? said[2] : Verdicts().draw};
}

Problem Arguments::problem(const SolveOptions& options) const {
  if (words.empty()) throw InputError(fmt::format("{0} needs a GAME; see 'nimber {0} --help'", command->name));
  if (!has("--layout")) throw InputError(command->name + " needs --layout; type it like --layout 't: n heaps[n]'");
  const GameWords parted = split_game(words);
  warn(parted.warnings);
  return {parted.game, text("--layout"), parted.rest, size("--base"), verdicts(), game_options(), options};
}

std::vector<Flag> json_flag() { return {{"--json", "", "Print one JSON object"}}; }

std::vector<Flag> game_flags() {
  return {{"--board", "WxH", "Bound a grid game, as in 15x15"},
          {"--graph-format", "NAME", "Read a graph's file as edges, adjacency or counted"}};
}

std::vector<Flag> threads_flag() { return {{"--threads", "N", "Threads to use (default: all)"}}; }

std::vector<Flag> misere_flag() { return {{"--misere", "", "Whoever makes the last move loses"}}; }

std::vector<Flag> loopy_flag() { return {{"--loopy", "", "Let a rule have cycles; endless play is a draw"}}; }

std::vector<Flag> range_flags() {
  return {{"--to", "N", "The last heap, or the last coordinate"}, {"--from", "M", "The first one (default: 0)"}};
}

std::vector<Flag> limit_flags() {
  return {threads_flag()[0],
          {"--memory", "SIZE", "Memory to use, as in 512M or 4G (default: half of what is free)"},
          {"--time-limit", "SECONDS", "Stop after this long"}};
}

std::vector<Flag> checkpoint_flags() {
  return {{"--checkpoint", "FILE", "Save the work to this file, and resume from it"},
          {"--checkpoint-every", "SECONDS", "The longest pause between saves (default: 60)"}};
}

std::vector<Flag> assumption_flags() {
  return {{"--formula", "EXPR", "Check this Lua expression in n, and assume it for larger heaps"},
          {"--assume-pattern", "", "Answer large heaps by a pattern that is only observed"},
          {"--limit", "N", "The largest heap or coordinate to compute"}};
}

std::vector<Flag> layout_flags() {
  return {{"--layout", "LAYOUT", "The words of a judge's input, as in 't: n heaps[n]'"},
          {"--base", "N", "The judge's number for the first square or node"}};
}

std::vector<Flag> say_flag() { return {{"--say", "WIN,LOSE", "The judge's words for a win and a loss"}}; }

std::vector<Flag> kernel_flag() {
  return {{"--kernel", "NAME", "Force avx512, avx2, sse4, neon or plain (default: the fastest)"}};
}

}  // namespace nimber::app
