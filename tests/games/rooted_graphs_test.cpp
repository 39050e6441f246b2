#include <fmt/format.h>

#include <thread>

#include "games/geography/matching.hpp"
#include "games/hackenbush/chains.hpp"
#include "support/definition.hpp"

namespace nimber::test {
namespace {

/// Each edge joins a vertex to one shortly before it, which makes long cycles that share parts.
std::string random_edges(std::mt19937& random, std::size_t vertices, std::size_t more_edges, bool with_loops) {
  std::string lines = "from to\n";
  for (std::size_t vertex = 1; vertex < vertices; ++vertex)
    lines += fmt::format("{} {}\n", vertex, vertex - 1 - random() % std::min<std::size_t>(vertex, 2));
  for (; more_edges > 0; --more_edges) {
    const std::size_t a = random() % vertices;
    const std::size_t b = random() % vertices;
    if (a != b || with_loops) lines += fmt::format("{} {}\n", std::max(a, b), std::min(a, b));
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
  file.write("1 2\n2 1\n2 3\n3 2\n");
  EXPECT_TRUE(mentions(error_of([&] { (void)position_of("hackenbush " + file.path() + " ground 1"); }), "both ends"));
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

/// By the definition, on the moves from each vertex as bits.
Value geography_value(const std::vector<unsigned>& moves, unsigned token, unsigned visited) {
  unsigned seen = 0;
  for (unsigned next = 0; next < moves.size(); ++next) {
    if (((moves[token] & ~visited) >> next & 1U) != 0) seen |= 1U << geography_value(moves, next, visited | 1U << next);
  }
  return static_cast<Value>(std::countr_one(seen));
}

TEST(Geography, ArrowsAreFollowed) {
  std::mt19937 random(27);
  const ScratchFile file;
  for (int round = 0; round < rounds(300); ++round) {
    std::vector<unsigned> moves(2 + random() % 10);
    std::string edges = "0 -> 1\n";
    moves[0] = 2;
    for (auto left = random() % (3 * moves.size()); left > 0; --left) {
      const auto a = random() % moves.size();
      const auto b = random() % moves.size();
      const bool is_arrow = random() % 5 != 0;
      edges += fmt::format("{} {} {}\n", a, is_arrow ? "->" : "--", b);
      moves[a] |= 1U << b;
      if (!is_arrow) moves[b] |= 1U << a;
    }
    file.write(edges);
    const Position position = position_of("geography " + file.path() + " from 0");
    std::size_t winning = 0;
    for (unsigned next = 1; next < moves.size(); ++next)
      winning += (moves[0] >> next & 1U) != 0 && geography_value(moves, next, 1U | 1U << next) == 0 ? 1 : 0;
    ASSERT_EQ(solve(position, {.count_moves = true, .outcome_only = true}).winning_moves, std::to_string(winning))
        << edges;
    ASSERT_EQ(solve(Position::from(position.game(), position.data())).value, geography_value(moves, 0, 1)) << edges;
  }
}

TEST(Geography, ALongLadderOfArrowsIsNotSearchedPathByPath) {
  Graph ladder{.vertices = 3001, .directed = true};
  for (std::size_t from = 1; from < ladder.vertices; ++from) {
    for (std::size_t step = 1; step <= std::min<std::size_t>(from, 2); ++step)
      ladder.edges.emplace_back(from, from - step);
  }
  for (const std::size_t start : {2999U, 3000U}) {
    EXPECT_EQ(solve(Position::from_graph(Game("geography"), ladder, {start}), {.outcome_only = true}).outcome,
              start % 3 == 0 ? Outcome::lose : Outcome::win);
  }
}

/// Of some parts, with cycles in them.
Graph graph_of_parts(std::mt19937& random, std::size_t vertices) {
  Graph graph{.vertices = vertices};
  for (std::size_t vertex = 1; vertex < vertices; ++vertex) {
    for (auto edges = (random() % 12 + 9) / 10; edges > 0; --edges)
      graph.edges.emplace_back(vertex, vertex - 1 - random() % std::min<std::size_t>(vertex, 4));
  }
  return graph;
}

TEST(RootedGraphs, EveryRootAtOnceIsEachRootAlone) {
  std::mt19937 random(64);
  for (int round = 0; round < 4; ++round) {
    const Game game(round % 2 == 0 ? "geography" : "hackenbush");
    const Graph graph = graph_of_parts(random, 270);
    const std::vector<NamedPosition> all = from_every_root(game, graph);
    ASSERT_EQ(all.size(), graph.vertices);
    for (std::size_t root = 0; root < graph.vertices; root += 1 + random() % 4) {
      // Geography shares nothing where a vertex is gone.
      PositionData data{.graph = graph, .roots = {root}};
      if (round % 2 == 0) data.gone = {data.graph->vertices++};
      const SolveOptions options{.moves = Listing::all, .count_moves = true, .outcome_only = round % 2 == 0};
      const Solution alone = solve(Position::from(game, data), options, {.threads = 1});
      const Solution shared = solve(all[root].position, options, {.threads = 1});
      const auto moves_of = [](const Solution& solution) {
        std::multiset<std::string> moves;
        for (const Move& move : solution.moves) moves.insert(move.description);
        return moves;
      };
      ASSERT_EQ(std::tie(shared.outcome, shared.value, shared.winning_moves),
                std::tie(alone.outcome, alone.value, alone.winning_moves));
      ASSERT_EQ(moves_of(shared), moves_of(alone));
    }
  }
}

TEST(RootedGraphs, ThreadsSweepAGraphFromEveryRoot) {
  for (const char* game : {"geography", "hackenbush"}) {
    Batch batch = Batch::sweep(game, {"path:301"});
    batch.run({.threads = 3});
    const std::vector<SweepRow> rows = batch.rows();
    ASSERT_EQ(rows.size(), 301U);
    for (std::size_t before = 0; before < rows.size(); ++before)
      EXPECT_EQ(rows[before].outcome == Outcome::lose, game[0] == 'g' ? before % 2 == 0 : before == 150)
          << game << before;
  }
}

TEST(RootedGraphs, AFileThatHasChangedIsReadAgain) {
  const Game game("hackenbush");
  const ScratchFile file;
  for (const bool waits : {true, false, true}) {
    file.write(waits ? "1 2\n2 3\n" : "1 2\n1 3\n");
    if (waits) std::this_thread::sleep_for(std::chrono::milliseconds(30));
    EXPECT_EQ(solve(Position(game, file.path() + " ground 1")).value, waits ? 2U : 0U);
  }
}

TEST(RootedGraphs, AFamilyIsMadeWithinTheLimits) {
  for (const char* words : {"geography complete:8000 from 0", "hackenbush grid:3000x3000 ground 0,0"}) {
    EXPECT_THROW((void)Position({words}, {.limits = {.memory = 1U << 22}}), LimitError);
    EXPECT_THROW((void)Position({words}, {.limits = {.seconds = 1e-6}}), LimitError);
  }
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
