#include <fmt/format.h>

#include <numeric>

#include "games/shared/graphs/graph_table.hpp"
#include "support/definition.hpp"

namespace nimber::test {
namespace {

constexpr std::array<const char*, 3> games_of_taking = {"node-kayles", "graph-kayles", "arc-kayles"};

/// Each vertex is joined to some of the few before it, or is a twin of the last. Some graphs have a chord, and some are
/// their own mirror image.
Graph narrow_graph(std::mt19937& random, std::size_t size) {
  Graph graph{.vertices = size};
  const std::size_t width = 1 + random() % 4;
  for (std::size_t vertex = 1; vertex < size; ++vertex) {
    for (const auto& [a, b] : random() % 5 == 0 ? std::vector(graph.edges) : decltype(graph.edges)()) {
      if (b + 1 == vertex) graph.edges.emplace_back(a, vertex);
    }
    for (auto edges = random() % 4 == 0 ? 2 : 1; edges > 0; --edges)
      graph.edges.emplace_back(vertex - 1 - random() % std::min(vertex, width), vertex);
  }
  if (random() % 3 == 0) graph.edges.emplace_back(0, 1 + random() % (size - 1));
  for (const auto& [a, b] : random() % 4 == 0 ? std::vector(graph.edges) : decltype(graph.edges)())
    graph.edges.emplace_back(size - 1 - a, size - 1 - b);
  return graph;
}

Graph shuffled_graph(Graph graph, std::mt19937& random) {
  std::vector<std::size_t> numbers(graph.vertices);
  std::iota(numbers.begin(), numbers.end(), 0);
  std::shuffle(numbers.begin(), numbers.end(), random);
  for (auto& edge : graph.edges) edge = {numbers[edge.first], numbers[edge.second]};
  return graph;
}

/// The same game on a large graph, whose other vertices are gone.
Position within_large_graph(const Game& game, Graph graph) {
  std::vector<std::size_t> gone(300 - graph.vertices);
  std::iota(gone.begin(), gone.end(), graph.vertices);
  graph.vertices = 300;
  return Position::from(game, {.graph = std::move(graph), .gone = gone});
}

std::vector<std::string> sorted_descriptions(const Solution& solution) {
  std::vector<std::string> all;
  for (const Move& move : solution.moves) all.push_back(move.description);
  std::sort(all.begin(), all.end());
  return all;
}

void expect_like_small_graph(const Game& game, const Graph& graph, Value beside) {
  const Position heap = Position::from_components(Game("nim"), {beside});
  const Position small = Position::from_graph(game, graph) + heap;
  const Position large = within_large_graph(game, graph) + heap;
  const Solution expected = solve(small, {.moves = Listing::all}, {.threads = 1});
  const Solution found = solve(large, {.moves = Listing::all}, {.threads = 1});
  EXPECT_EQ(found.value, expected.value) << small.text();
  EXPECT_EQ(sorted_descriptions(found), sorted_descriptions(expected)) << small.text();
  EXPECT_EQ(solve(large, {.outcome_only = true}, {.threads = 1}).outcome, expected.outcome) << small.text();
}

TEST(LargeGraphs, HaveTheValuesAndMovesOfTheSearch) {
  std::mt19937 random(61);
  for (int round = 0; round < rounds(300); ++round) {
    const Graph graph = narrow_graph(random, 2 + random() % (round % 3 == 0 ? 26 : 12));
    expect_like_small_graph(Game(games_of_taking[round % 3]), round % 2 == 0 ? graph : shuffled_graph(graph, random),
                            random() % 3);
  }
  // These are too wide for the table, which hands them to the search.
  for (const char* words : {"graph-kayles grid:4x4 without 0,1", "arc-kayles grid:4x5"}) {
    Graph graph = *position_of(words).data().graph;
    graph.names.clear();
    expect_like_small_graph(position_of(words).game(), graph, 1);
  }
}

TEST(LargeGraphs, TheTableAloneHasTheValuesOfTheDefinition) {
  std::mt19937 random(62);
  detail::Budget budget;
  const std::array<detail::VertexMoves, 3> moves = {
      {{.takes_one = true, .with_neighbours = true}, {.takes_one = true, .takes_pair = true}, {.takes_pair = true}}};
  for (std::size_t game = 0; game < moves.size(); ++game) {
    detail::GraphTable table(moves[game], budget);
    for (int round = 0; round < rounds(100); ++round) {
      const Graph graph = shuffled_graph(narrow_graph(random, 2 + random() % (game == 0 ? 20 : 10)), random);
      detail::Lists neighbours = detail::Lists::of(graph.vertices, [&](const auto& add) {
        for (const auto& [a, b] : graph.edges) {
          add(a, static_cast<std::uint32_t>(b));
          add(b, static_cast<std::uint32_t>(a));
        }
      });
      neighbours.make_sets([](std::size_t /*length*/) {});
      const Position position = Position::from_graph(Game(games_of_taking[game]), graph);
      std::optional<detail::MemoEvaluator> slow;
      ASSERT_EQ(table.value(neighbours), value_by_definition(position, slow, budget)) << position.text();
    }
  }
}

TEST(LargeGraphs, PathsAreHeapsOfOctalGames) {
  std::mt19937 random(63);
  const std::array<const char*, 3> codes = {"0.137", "0.77", "0.07"};
  for (std::size_t game = 0; game < codes.size(); ++game) {
    Graph path{.vertices = 257 + random() % 40};
    for (std::size_t vertex = 1; vertex < path.vertices; ++vertex) path.edges.emplace_back(vertex - 1, vertex);
    const Position position = Position::from_graph(Game(games_of_taking[game]), shuffled_graph(path, random));
    EXPECT_EQ(solve(position).value, solve(position_of(fmt::format("{} {}", codes[game], path.vertices))).value);
    EXPECT_EQ(Position(position.game(), position.text()), position);
  }
}

TEST(LargeGraphs, AValueMayPassTheLimitOfTheSearch) {
  // A ladder with a tail grows by one in value with each rung, and its moves must reach each smaller value.
  Graph ladder{.vertices = 261, .edges = {{259, 260}}};
  for (std::size_t vertex = 0; vertex < 260; ++vertex) {
    if (vertex % 2 == 0) ladder.edges.emplace_back(vertex, vertex + 1);
    if (vertex >= 2) ladder.edges.emplace_back(vertex - 2, vertex);
  }
  const Position position = Position::from_graph(Game("node-kayles"), ladder);
  Solver solver({.threads = 1});
  std::vector<bool> seen(ladder.vertices);
  for (const Move& move : legal_moves(position))
    seen[solver.solve(move.result, {.moves = Listing::none}).value.value()] = true;
  EXPECT_EQ(solver.solve(position).value, mex_of(seen));
  EXPECT_GT(mex_of(seen), 2 * largest_searched_value);
}

TEST(LargeGraphs, MovesAreTypedAndLimitsHold) {
  const Position row = position_of("graph-kayles path:300 without 7");
  EXPECT_EQ(read_move(row, "300 299").result.text(), "path:300 without 7 299 300");
  EXPECT_TRUE(mentions(error_of([&] { (void)read_move(row, "7"); }), "already taken"));
  EXPECT_TRUE(mentions(error_of([&] { (void)read_move(row, "1 3"); }), "not adjacent"));
  EXPECT_EQ(Position::from(row.game(), row.data()), row);
  expect_winning_move(position_of("node-kayles queens:17"));
  EXPECT_EQ(solve(position_of("arc-kayles grid:20x30")).value, 0U);
  EXPECT_EQ(limit_of([] { (void)solve(position_of("node-kayles grid:19x21"), {}, {.memory = 1U << 22}); }),
            Limit::memory);
  EXPECT_TRUE(mentions(error_of([&] { (void)solve(row, {.checkpoint = "unused"}); }), "no checkpoint"));
}

}  // namespace
}  // namespace nimber::test
