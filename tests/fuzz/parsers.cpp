// Every parser must accept its input or throw one of our errors. The first byte picks the parser.

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "formats/graph_formats.hpp"
#include "games/dag/dag_game.hpp"
#include "games/sets/set_system.hpp"
#include "games/shared/graphs/graph.hpp"
#include "nimber/nimber.hpp"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>

namespace {

using namespace nimber;

/// What a position prints must read back as itself.
void parse_position(const Game& game, std::string_view text) {
  const std::string printed = Position(game, text).text();
  if (Position(game, printed).text() != printed) std::abort();
}

void verify_bytes(const std::string& bytes, double seconds) {
  static const std::string path = std::filesystem::temp_directory_path() / fmt::format("nimber-fuzz-{}", getpid());
  std::ofstream(path, std::ios::binary) << bytes;
  const std::unique_ptr<const char, int (*)(const char*)> removed(path.c_str(), std::remove);
  (void)verify(path, {.threads = 1, .memory = 64U << 20, .seconds = seconds});
}

/// The input is the fields of an archive whose checksum is right, as a changed byte would get no further than that.
void read_archive(std::string_view text) {
  const std::string body = "nimber checkpoint 1\ngame 1 3\n0.6\n" + std::string(text);
  verify_bytes(fmt::format("{}nimber xxh64 {:016x}\n", body, XXH64(body.data(), body.size(), 0)), 1);
}

void parse(unsigned kind, std::string_view text) {
  const std::string lowered = detail::lower_case(text);
  // These would open files.
  for (const char* const word : {"dag:", "digraph:", "sets:", ".lua", "-kayles"}) {
    if (lowered.find(word) != std::string::npos) return;
  }
  if (kind == 0) solve_bowling(detail::bytes_of(text), [](Outcome) {});
  if (kind == 1) (void)detail::parse_size(text, "size");
  if (kind == 2) (void)detail::parse_bytes(text, "memory");
  if (kind == 3) (void)Game(text);
  if (kind == 4) parse_position(Game("kayles"), text);
  if (kind == 5) parse_position(Game("king"), text);
  // DOT's parser is Graphviz's own.
  if (kind == 6 && detail::lower_case(text).find("graph") == std::string::npos &&
      text.find("/*") == std::string::npos) {
    const auto format = static_cast<GraphFormat>(text.size() % static_cast<std::size_t>(GraphFormat::dot));
    (void)detail::DagGame(detail::read_graph(detail::bytes_of(text), "edges", format, {}, detail::Budget()),
                          detail::Domain::Cycles::never);
  }
  if (kind == 7)
    (void)detail::BitGraph::of(
        detail::SpelledGraph::parse("g6:" + std::string(text), detail::BitGraph::demands, {}, detail::Budget()));
  if (kind == 8) read_archive(text);
  if (kind == 9) parse_position(Game(text.find('{') == std::string::npos ? "treblecross" : "tree"), text);
  if (kind == 10) (void)sweep_positions(Game("nim"), detail::bytes_of(text));
  if (kind == 11) {
    // A layout, and after a line end its input.
    const std::size_t end = std::min(text.find('\n'), text.size());
    solve_cases({"nim", std::string(text.substr(0, end))}, detail::bytes_of(text.substr(end)), [](std::string_view) {},
                {.threads = 1, .memory = 64U << 20, .seconds = 0.02});
  }
  if (kind == 12) (void)detail::SetSystem::read(detail::bytes_of(text), "moves", detail::Budget());
  if (kind == 14) {
    constexpr std::array starts = {"[Positions+Nimber]\n", "nimber proof 1\nplay normal;\ngame sets 9;\n",
                                   "nimber proof 1\nplay misere;\ngame cram 3x3;\nquestion 777 is 1\n"};
    verify_bytes(starts[text.size() % starts.size()] + std::string(text), 0.02);
  }
  if (kind == 13) {
    static const Game sprouts("sprouts");
    parse_position(sprouts, Position::from(sprouts, Position(sprouts, text).data()).text());
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    if (size > 0) parse(data[0] % 15, {reinterpret_cast<const char*>(data) + 1, size - 1});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
