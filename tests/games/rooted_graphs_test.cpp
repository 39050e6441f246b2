#include <fmt/format.h>

#include "games/geography/matching.hpp"
#include "games/hackenbush/chains.hpp"
#include "support/definition.hpp"

namespace nimber::test {
namespace {

/// Each edge joins a vertex to one shortly before it, which makes long cycles that share parts.
std::string random_edges(std::mt19937& random, std::size_t vertices, std::size_t more_edges, bool with_loops) {
  std::string lines = "0\n";
  for (std::size_t vertex = 1; vertex < vertices; ++vertex)
    lines += fmt::format("{} {}\n", vertex, vertex - 1 - random() % std::min<std::size_t>(vertex, 2));
  for (; more_edges > 0; --more_edges) {
    const std::size_t a = random() % vertices;
    const std::size_t b = random() % vertices;
    if (a != b || with_loops) lines += fmt::format("{} {}\n", a, b);
  }
  return lines;
}

Position rooted_position(const std::string& words) { return Position({words}, {.graph_format = GraphFormat::edges}); }

TEST(Hackenbush, SmallGraphsHaveTheMovesOfTheDefinition) {
  std::mt19937 random(22);
  const ScratchFile file;
  for (int round = 0; round < rounds(150); ++round) {
    const std::size_t vertices = 2 + random() % 8;
    const std::string edges = random_edges(random, vertices, random() % 4, true);
    file.write(edges);
    SCOPED_TRACE(edges);
    expect_moves_like_definition(
        fmt::format("hackenbush {} ground {} {}", file.path(), random() % vertices, round % 3 == 0 ? "1" : ""));
  }
}

TEST(Hackenbush, WinningCutsOfLargerGraphsAreThoseWithTheValue) {
  std::mt19937 random(23);
  const ScratchFile file;
  for (int round = 0; round < rounds(30); ++round) {
    file.write(random_edges(random, 20 + random() % 200, random() % 12, true));
    const Position position = rooted_position("hackenbush " + file.path() + " ground 7");
    std::map<Value, std::uint64_t> cuts_by_value;
    for (const Move& move : legal_moves(position))
      ++cuts_by_value[solve(move.result, {.moves = Listing::none}).value.value()];
    const Value value = solve(position).value.value();
    for (const auto& [target, cuts] : cuts_by_value) {
      const Solution beside = solve(position + Position::from_components(Game("nim"), {target}),
                                    {.moves = Listing::none, .count_moves = true});
      ASSERT_EQ(beside.winning_moves, std::to_string(cuts + (target > value ? 1 : 0))) << file.read();
    }
  }
}

TEST(Hackenbush, LongStalksHaveTheirValues) {
  std::mt19937 random(24);
  for (int round = 0; round < 50; ++round) {
    std::vector<Value> beads(random() % 300);
    for (Value& bead : beads) bead = random() % (1U << round % 10);
    const std::vector<Value> found = detail::stalk_values(beads);
    for (std::size_t count = 0; count <= beads.size(); ++count) {
      Value above = 0;
      for (std::size_t bead = count; bead-- > 0;) above = (above ^ beads[bead]) + 1;
      ASSERT_EQ(found.at(count), above);
    }
  }
}

TEST(Hackenbush, PuzzlesAndFaults) {
  const ScratchFile file;
  file.write("1 2\n2 3\n2 4\n4 5\n");
  EXPECT_EQ(solve(position_of("hackenbush " + file.path() + " ground 1")).outcome, Outcome::win);
  file.write("1 2\n2 3\n1 4\n4 5\n8 9\n");
  EXPECT_EQ(solve(position_of("hackenbush " + file.path() + " ground 1")).outcome, Outcome::lose);
  EXPECT_TRUE(mentions(position_of("hackenbush " + file.path() + " ground 1").warnings().at(0).message,
                       "no path to the ground"));
  file.write("1 2\n2 1\n2 3\n3 2\n");
  EXPECT_TRUE(mentions(position_of("hackenbush " + file.path() + " ground 1").warnings().at(0).message, "both ends"));
  EXPECT_TRUE(mentions(error_of([] { (void)position_of("hackenbush path:3 ground 1 0"); }), "ground number 2"));
  EXPECT_TRUE(mentions(error_of([] { (void)position_of("hackenbush path:3"); }), "'ground'"));
  EXPECT_TRUE(mentions(error_of([] { (void)position_of("hackenbush path:3 ground 1 cut 1 3"); }), "no edge joins"));
  EXPECT_EQ(read_move(position_of("hackenbush path:5 ground 1"), "3-2").result.text(), "path:5 ground 1 cut 2 3");
}

TEST(Geography, SmallGraphsHaveTheMovesOfTheDefinition) {
  std::mt19937 random(25);
  const ScratchFile file;
  for (int round = 0; round < rounds(150); ++round) {
    const std::size_t vertices = 2 + random() % 12;
    const std::string edges = random_edges(random, vertices, random() % 9, false);
    file.write(edges);
    SCOPED_TRACE(edges);
    expect_moves_like_definition(fmt::format("geography {} from {}", file.path(), random() % vertices));
  }
  EXPECT_TRUE(mentions(error_of([] { (void)position_of("geography path:3 from 4"); }), "the start"));
}

TEST(Geography, MatchingsAreMaximumAndKnowWhatCanBeMissed) {
  constexpr std::uint32_t vertices = 12;
  std::mt19937 random(26);
  detail::Budget budget;
  for (int round = 0; round < rounds(500); ++round) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges(6 + random() % 16);
    for (auto& [a, b] : edges) {
      a = random() % vertices;
      b = (a + 1 + random() % (vertices - 1)) % vertices;
    }
    const detail::Lists neighbours = detail::Lists::of(vertices, [&](const auto& add) {
      for (const auto& [a, b] : edges) {
        add(a, b);
        add(b, a);
      }
    });
    std::vector<std::size_t> largest(1U << vertices);  // By set of vertices.
    for (std::uint32_t set = 1; set < largest.size(); ++set) {
      const std::uint32_t others = set & (set - 1);
      largest[set] = largest[others];
      for (const std::uint32_t mate : neighbours[static_cast<std::size_t>(std::countr_zero(set))]) {
        if ((others >> mate & 1U) != 0) largest[set] = std::max(largest[set], 1 + largest[others ^ 1U << mate]);
      }
    }
    const detail::Matching matching(neighbours, std::vector<bool>(vertices), budget);
    ASSERT_EQ(matching.size(), largest.back());
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex)
      ASSERT_EQ(matching.can_be_missed(vertex), largest[(largest.size() - 1) ^ 1U << vertex] == largest.back());
  }
}

}  // namespace
}  // namespace nimber::test
