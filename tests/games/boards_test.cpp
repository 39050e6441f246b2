#include <algorithm>
#include <bit>
#include <random>
#include <set>

#include "engines/memo/memo_evaluator.hpp"
#include "engines/search/engine.hpp"
#include "games/chomp/chomp_search.hpp"
#include "games/cram/vector_cram.hpp"
#include "support/positions.hpp"

namespace nimber::test {
namespace {

Value value_of(const std::string& words, const Limits& limits = {.threads = 1}) {
  return *solve(position_of(words), {.moves = Listing::none}, limits).value;
}

void expect_table(const std::string& game, unsigned long most_cells) {
  for (const auto& row : read_table(game + ".tsv")) {
    if (std::stoul(row[0]) * std::stoul(row[1]) > most_cells) continue;
    EXPECT_EQ(value_of(game + " " + row[0] + "x" + row[1]), std::stoul(row[2])) << row[0] << "x" << row[1];
  }
}

TEST(Boards, CramMatchesPublishedValues) { expect_table("cram", 35); }
TEST(Boards, ChompMatchesPublishedValues) { expect_table("chomp", 100); }

TEST(Boards, NodeKaylesMatchesTheOeis) {
  std::size_t compared = 0;
  for (const auto& row : read_table("oeis.tsv")) {
    const bool grid = row[2] == "node_kayles_3xn";
    if (!grid && row[2] != "node_kayles_queens") continue;
    const std::vector<std::string_view> terms = detail::split(row[3], ',');
    for (std::size_t n = 1; n <= (grid ? 14U : 9U); ++n, ++compared) {
      const std::string graph = (grid ? "grid:3x" : "queens:") + std::to_string(n);
      EXPECT_EQ(std::to_string(value_of("node-kayles " + graph)), terms[n - std::stoul(row[1])]) << graph;
    }
  }
  EXPECT_EQ(compared, 23U);
}

TEST(Boards, PathsAreHeaps) {
  for (const int length : {1, 2, 3, 7, 27, 63, 64, 65, 70, 128, 129, 256}) {
    const std::string n = std::to_string(length);
    EXPECT_EQ(value_of("graph-kayles path:" + n), value_of("kayles " + n)) << n;
    EXPECT_EQ(value_of("node-kayles path:" + n), value_of("dawson " + n)) << n;
    EXPECT_TRUE(length > 128 || value_of("cram 1x" + n) == value_of("dawson-kayles " + n)) << n;
  }
}

TEST(Boards, ValuesAgreeWithMinimaxOnRandomPositions) {
  std::mt19937 random(5);
  for (int i = 0; i < 3000; ++i) {
    const std::string words = random_board(random) + (i % 8 == 0 ? " + nim " + std::to_string(random() % 4) : "");
    const Position position = position_of(words);
    const Solution fast = solve(position, {.moves = Listing::all, .count_moves = true}, {.threads = 1});
    const Solution slow = solve(position, {.moves = Listing::all, .method = Method::minimax}, {.threads = 1});
    ASSERT_EQ(fast.outcome, slow.outcome) << words;
    ASSERT_EQ(results_of(fast), results_of(slow)) << words;
    ASSERT_EQ(fast.winning_moves, std::to_string(slow.moves.size())) << words;
    const Solution quick = solve(position, {.outcome_only = true}, {.threads = 1});
    ASSERT_EQ(quick.outcome, slow.outcome) << words;
    ASSERT_EQ(quick.moves.size(), slow.moves.empty() ? 0U : 1U) << words;
    for (const Move& move : quick.moves) ASSERT_TRUE(results_of(slow).contains(move.result.text())) << words;
  }
}

TEST(Boards, ShapesKeepTheirValueOnWideBoards) {
  std::mt19937 random(8);
  for (int i = 0; i < 60; ++i) {
    std::vector<std::string> small(4, "....");
    std::vector<std::string> large(11, std::string(11, '#'));
    const std::size_t down = random() % 8;
    const std::size_t across = random() % 8;
    for (std::size_t cell = 0; cell < 16; ++cell)
      large[down + cell % 4][across + cell / 4] = small[cell / 4][cell % 4] = random() % 6 == 0 ? '#' : '.';
    EXPECT_EQ(value_of("cram " + detail::join(large, "/")), value_of("cram " + detail::join(small, "/")));
  }
}

TEST(Chomp, TheSearchAgreesWithTheRankedTable) {
  for (const char* bar : {"6x7", "3x12", "8,8,7,5,5,2,1", "1x9"}) {
    const SolveOptions options{.moves = Listing::none};
    const Solution ranked = solve(position_of(std::string("chomp ") + bar), options, {.threads = 1});
    const Component outline = position_of(std::string("chomp ") + bar).components()[0].component;
    EXPECT_EQ(search_value(detail::ChompSearch(), {detail::key_of(outline)}, {}, {.threads = 1}).value, ranked.value)
        << bar;
  }
}

TEST(Chomp, BarsOfOver256SquaresTakeTwoBytesForAValue) {
  // Two rows with a step of one are lost, and the table passes 255 on its way to them.
  EXPECT_EQ(value_of("chomp 200,199"), 0U);
  detail::Budget budget;
  const Position bar = position_of("chomp 180,180");
  detail::MemoEvaluator by_definition(*detail::Access::sum(bar).summands[0].term->rules(), budget);
  EXPECT_EQ(value_of("chomp 180,180"), by_definition.value(bar.components()[0].component));
  EXPECT_GT(value_of("chomp 180,180"), 255U);
}

TEST(Chomp, LongBarsAgreeWithTheDefinitionOnAnyThreads) {
  // The first two go by lines, and the others option by option. The last four have no outline.
  for (const char* bar : {"2x130", "130,125,3", "20,15,9,9,4,2", "300,3,2", "260,2,2,2,1,1", "258,9", "1x300"}) {
    const Position position = position_of(std::string("chomp ") + bar);
    const Component rows = position.components()[0].component;
    detail::Budget budget;
    const detail::Rules& rules = *detail::Access::sum(position).summands[0].term->rules();
    const Value expected = detail::MemoEvaluator(rules, budget).value(rows);
    const Component columns = detail::Chomp::component_of(detail::Chomp::columns_of(detail::Chomp::rows_of(rows)));
    EXPECT_EQ(value_of(std::string("chomp ") + bar), expected) << bar;
    EXPECT_EQ(value_of("chomp " + rules.text(columns), {.threads = 3}), expected) << bar;
  }
}

TEST(Chomp, ThreadsAndLinesGiveThePublishedValues) {
  for (const auto& row : read_table("oeis.tsv")) {
    if (row[2] != "chomp_3xn") continue;
    const std::vector<std::string_view> terms = detail::split(row[3], ',');
    Solver solver({.threads = 4});
    // Its table holds all the others.
    EXPECT_EQ(solver.solve(position_of("chomp 3x260")).moves.size(), 1U);
    for (std::size_t n = 1; n <= terms.size(); ++n)
      EXPECT_EQ(std::to_string(*solver.solve(position_of("chomp 3x" + std::to_string(n))).value), terms[n - 1]) << n;
    return;
  }
  FAIL() << "no terms";
}

TEST(Chomp, ALongBarResumesWithinABlock) {
  const ScratchFile file;
  const SolveOptions options{.moves = Listing::none, .checkpoint = file.path()};
  const Position bar = position_of("chomp 300x3");
  std::optional<Value> value;
  int stops = 0;
  for (double seconds = 0.01; !value; seconds *= 1.5) {
    try {
      value = solve(bar, options, {.threads = 2, .seconds = seconds}).value;
    } catch (const LimitError&) {
      ++stops;
    }
  }
  EXPECT_GT(stops, 0);
  EXPECT_EQ(value, value_of("chomp 3x300"));
}

TEST(Chomp, AnOutcomeNeedsNoValue) {
  EXPECT_EQ(solve(position_of("chomp 20x20"), {.outcome_only = true}, {.memory = 256U << 20}).moves.at(0).description,
            "eat square 1,1 (row,column) and all beyond it");
}

TEST(Search, EqualBoardsShareATableAndEachPositionCountsItsOwnNodes) {
  const SolveOptions options{.moves = Listing::none, .count_nodes = true};
  const std::uint64_t one = *solve(position_of("cram 4x5 + cram 4x6"), options, {.threads = 1}).nodes;
  EXPECT_EQ(solve(position_of("cram 4x5 + cram 4x6 + cram 5x4 + cram 4x5"), options, {.threads = 1}).nodes, one);
  Solver solver({.threads = 1});
  EXPECT_GT(solver.solve(position_of("cram 4x5"), options).nodes, 0U);
  EXPECT_EQ(solver.solve(position_of("cram 4x5"), options).nodes, 0U);
}

TEST(Search, ACheckpointWithOtherKeysIsRefused) {
  const ScratchFile file;
  {
    detail::SavedFile saved(file.path());
    detail::ArchiveWriter::save(saved, detail::search_checkpoint_format, [](detail::ArchiveWriter& writer) {
      writer.put_text("game", "cram 4x5");
      writer.put_number("key_encoding", 99);
    });
  }
  EXPECT_TRUE(
      mentions(error_of([&] { (void)solve(position_of("cram 4x5"), {.checkpoint = file.path()}); }), "encoding 99"));
}

TEST(Search, AFullTableStaysRight) { EXPECT_EQ(value_of("cram 4x7", {.threads = 1, .memory = 256U << 10}), 3U); }

TEST(Search, ThreadsGiveTheSameValues) {
  EXPECT_EQ(value_of("cram 5x6", {.threads = 4}), 2U);
  EXPECT_EQ(value_of("cram 4x7", {.threads = 3, .memory = 512U << 10}), 3U);
  EXPECT_EQ(value_of("node-kayles queens:9", {.threads = 4}), 1U);
  EXPECT_EQ(value_of("chomp 10x10", {.threads = 4}), 19U);
}

// A change that moves these numbers changes the search, and its commit says so.
TEST(Search, Fingerprint) {
  const detail::Bits<1> board{{0373737373737}};
  EXPECT_EQ(search_value(detail::CramSearch<1>(6, 6), board, {}, {.threads = 1}).nodes, 20505U);
  if (detail::cram_kernels().empty()) return;
  const Solution found = solve(position_of("cram 5x6"), {.moves = Listing::none, .count_nodes = true}, {.threads = 1});
  EXPECT_EQ(found.nodes, 14587U);
}

TEST(Search, ALongerBoardInheritsTheTable) {
  const SolveOptions options{.moves = Listing::none, .count_nodes = true};
  const std::vector<std::pair<std::string, std::string>> longer = {{"cram 3x10", "cram 3x11"},
                                                                   {"node-kayles grid:3x21", "node-kayles grid:3x22"}};
  const std::vector<std::pair<std::string, std::string>> others = {
      {"cram 3x10", "cram 5x6"},
      {"cram 3x11", "cram 3x10"},
      {"node-kayles grid:3x7", "graph-kayles grid:3x9"},
      {"node-kayles petersen:19,2", "node-kayles petersen:21,2"}};
  for (const bool inherits : {true, false}) {
    for (const auto& [first, second] : inherits ? longer : others) {
      Solver solver({.threads = 1});
      (void)solver.solve(position_of(first), options);
      const Solution after = solver.solve(position_of(second), options);
      const Solution alone = solve(position_of(second), options, {.threads = 1});
      EXPECT_EQ(after.value, alone.value) << second;
      EXPECT_EQ(after.nodes != alone.nodes, inherits) << second;
      EXPECT_LE(after.nodes, alone.nodes) << second;
    }
  }
}

TEST(Search, ACheckpointSparesTheWork) {
  const ScratchFile file;
  const SolveOptions options{.moves = Listing::none, .count_nodes = true, .checkpoint = file.path()};
  const Solution first = solve(position_of("cram 4x7"), options, {.threads = 1});
  const Solution again = solve(position_of("cram 4x7"), options, {.threads = 1});
  EXPECT_EQ(again.value, first.value);
  EXPECT_LT(*again.nodes * 100, *first.nodes);
  EXPECT_TRUE(mentions(error_of([&] { (void)solve(position_of("cram 5x5"), options); }), "another game"));
}

TEST(Search, OutOfTimeSaysWhatIsRuledOut) {
  EXPECT_TRUE(mentions(error_of<LimitError>([] { (void)value_of("cram 7x9", {.seconds = 0.05}); }), "ruled out"));
}

TEST(Boards, BadPositionsNameThePlaceAndTheLimit) {
  const ScratchFile loop;
  loop.write("a b\nb b\n");
  const std::vector<std::pair<std::string, std::string>> cases = {{"cram .../..", "row 2"},
                                                                  {"cram ..x/...", "column 3"},
                                                                  {"cram 12x11", "128"},
                                                                  {"chomp 3,5", "row 2"},
                                                                  {"chomp 200x200", "256"},
                                                                  {"chomp 7x300", "narrow"},
                                                                  {"chomp 2x10001", "10000"},
                                                                  {"node-kayles path:65537", "65536"},
                                                                  {"node-kayles g6:D!c", "character 2"},
                                                                  {"graph-kayles g6:DQ", "3 characters"},
                                                                  {"graph-kayles " + loop.path(), "line 2"},
                                                                  {"node-kayles path:3 without 9", "no vertex"}};
  for (const auto& each : cases)
    EXPECT_TRUE(mentions(error_of([&] { (void)position_of(each.first); }), each.second)) << each.first;
}

/// Each as its known value and then its parts, where a part of up to three cells counts as the value 1.
std::multiset<std::vector<std::uint64_t>> cram_options(const detail::SearchRules& rules,
                                                       const detail::SearchKey& shape) {
  detail::OptionBatch batch;
  while (!batch.finished) rules.list_options(shape.data(), batch);
  std::vector<std::vector<std::uint64_t>> options;
  for (const std::uint32_t known : batch.known) options.push_back({known});
  for (std::size_t part = 0; part < batch.keys.size(); ++part) {
    std::vector<std::uint64_t>& option = options[batch.owners[part]];
    if (std::popcount(batch.keys[part]) > 3) {
      option.insert(std::upper_bound(option.begin() + 1, option.end(), batch.keys[part]), batch.keys[part]);
    } else {
      option[0] ^= 1;
    }
  }
  return {options.begin(), options.end()};
}

TEST(Boards, LongCramBoardsAgreeWithThePlainRules) {
  std::mt19937 random(5);
  for (std::size_t round = 0; round < 60; ++round) {
    const std::size_t width = 1 + round % 8;
    const std::size_t lines = 64 / (width + 1) + 1 + random() % 4;
    // A winding corridor from end to end, with a few cells beside it.
    std::vector<std::string> rows(lines, std::string(width, '#'));
    for (std::size_t line = 0, across = random() % width; line < lines; ++line) {
      rows[line][across] = '.';
      across = std::clamp<std::size_t>(across + random() % 3, 1, width) - 1;
      rows[line][across] = rows[line][random() % 3 == 0 ? random() % width : across] = '.';
    }
    detail::Bits<2> cells;
    std::string board;
    for (std::size_t line = 0; line < lines; ++line) {
      board += (line == 0 ? "" : "/") + rows[line];
      for (std::size_t across = 0; across < width; ++across) {
        if (rows[line][across] == '.') cells.insert(line * (width + 1) + across);
      }
    }
    EXPECT_EQ(value_of("cram " + board), search_value(detail::CramSearch<2>(width + 1, lines), cells).value) << board;
  }
}

TEST(Boards, EveryCramKernelGivesThePlainSums) {
  if (detail::cram_kernels().empty()) GTEST_SKIP() << "this processor has no vector kernel for Cram";
  std::mt19937_64 random(4);
  for (const detail::CramKernel* kernel : detail::cram_kernels()) {
    for (std::size_t width = 1; width <= 7; ++width) {
      for (std::size_t lines = width; lines * (width + 1) <= 65; ++lines) {
        std::uint64_t cells = 0;
        for (std::size_t line = 0; line < lines; ++line)
          cells |= ((std::uint64_t{1} << width) - 1) << line * (width + 1);
        std::vector<detail::SearchKey> boards(1 + random() % 200);
        for (detail::SearchKey& board : boards) {
          board[0] = cells & random();
          for (auto denser = random() % 4; denser > 0; --denser) board[0] |= cells & random();
        }
        detail::SumList plain;
        detail::SumList fast;
        const detail::SearchRulesOf plain_rules(detail::CramSearch<1>(width + 1, lines));
        const detail::VectorCram fast_rules(width + 1, lines, *kernel);
        plain_rules.add_sums(boards, plain);
        fast_rules.add_sums(boards, fast);
        for (std::size_t part = 0; part < plain.parts.size(); part += 8)
          ASSERT_EQ(cram_options(fast_rules, plain.parts[part]), cram_options(plain_rules, plain.parts[part]));
        ASSERT_EQ(fast.ends, plain.ends) << kernel->name << " " << width << "x" << lines;
        ASSERT_EQ(fast.parts, plain.parts) << kernel->name << " " << width << "x" << lines;
      }
    }
  }
}

}  // namespace
}  // namespace nimber::test
