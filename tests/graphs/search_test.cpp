#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "games/shared/graphs/graph_search.hpp"
#include "games/shared/graphs/symmetries.hpp"
#include "model/isomorphisms.hpp"
#include "support/positions.hpp"

namespace nimber::test {
namespace {

using detail::VertexMoves;
using detail::VertexSet;

constexpr std::array<VertexMoves, 3> vertex_games = {
    {{.takes_one = true, .with_neighbours = true}, {.takes_one = true, .takes_pair = true}, {.takes_pair = true}}};

/// The mex rule on whole sets, with no components, symmetries or theorems.
Value plain_value(const detail::BitGraph& graph, const VertexMoves& moves, const VertexSet& vertices) {
  std::vector<std::size_t> members;
  vertices.for_each([&](std::size_t vertex) { members.push_back(vertex); });
  std::vector<detail::Bits<1>> neighbours(members.size());
  for (std::size_t a = 0; a < members.size(); ++a) {
    for (std::size_t b = 0; b < members.size(); ++b) {
      if (graph.neighbours[members[a]].contains(members[b])) neighbours[a].insert(b);
    }
  }
  std::vector<std::uint8_t> values(std::size_t{1} << members.size());
  for (std::size_t set = 0; set < values.size(); ++set) {
    std::uint64_t reached = 0;
    moves.for_each(neighbours, detail::Bits<1>{{set}}, [&](std::size_t, std::size_t, const detail::Bits<1>& taken) {
      reached |= std::uint64_t{1} << values[set & ~taken.words[0]];
    });
    values[set] = static_cast<std::uint8_t>(std::countr_one(reached));
  }
  return values.back();
}

void expect_plain_value(const detail::BitGraph& graph, const VertexMoves& moves, const VertexSet& vertices) {
  const Value expected = plain_value(graph, moves, vertices);
  for (const bool portable : {false, true}) {
    const auto rules = detail::make_graph_search(graph, moves, detail::graph_order, portable);
    ASSERT_EQ(detail::run_search(*rules, Component(vertices.words), {}, {.threads = 1}).value, expected)
        << detail::graph6_of(graph);
  }
}

/// Rings of equal length, where each edge comes with all its rotations. Some vertices then get twins.
detail::BitGraph symmetric_graph(std::mt19937& random, std::size_t size) {
  const std::size_t ring = 2 + random() % 4;
  const std::size_t turning = (size - random() % 2 * (random() % 6)) / ring * ring;
  detail::BitGraph graph = detail::BitGraph::numbered(size, 0, "");
  std::vector<std::size_t> number(size);
  std::iota(number.begin(), number.end(), 0);
  if (random() % 2 == 0) std::shuffle(number.begin(), number.end(), random);
  for (std::size_t orbits = size / ring + random() % (3 * size / ring); orbits > 0; --orbits) {
    const std::size_t a = random() % turning;
    const std::size_t b = (a + 1 + random() % (turning - 1)) % turning;
    for (std::size_t turn = 0; turn < turning; turn += turning / ring)
      graph.join(number[(a + turn) % turning], number[(b + turn) % turning]);
  }
  for (std::size_t twin = turning; twin < size; ++twin) {
    const std::size_t model = number[random() % twin];
    VertexSet(graph.neighbours[model]).for_each([&](std::size_t other) { graph.join(number[twin], other); });
    if (random() % 2 == 0) graph.join(number[twin], model);
  }
  return graph;
}

TEST(GraphSearch, AgreesWithPlainSearchOnGraphsRichInTwinsAndSymmetries) {
  std::mt19937 random(12);
  std::size_t with_twins = 0;
  std::size_t with_automorphisms = 0;
  for (std::size_t round = 0; round < 120; ++round) {
    const detail::BitGraph graph = symmetric_graph(random, 14 + round % 7 / 3);
    const detail::Symmetries found = detail::Symmetries::of(graph);
    with_twins += found.twins.empty() ? 0 : 1;
    with_automorphisms += found.automorphisms.size() > 1 ? 1 : 0;
    expect_plain_value(graph, vertex_games[round % 3], graph.vertices());
  }
  EXPECT_GT(with_twins, 40U);
  EXPECT_GT(with_automorphisms, 30U);
}

TEST(GraphSearch, AgreesWithPlainSearchOnPartsOfLargeGraphs) {
  std::mt19937 random(13);
  for (const char* family : {"grid:7x9", "grid:3x40", "grid:9x9", "grid:12x20", "queens:8", "queens:11", "queens:13",
                             "kings:6x11", "petersen:31,2", "petersen:70,3", "triangle:7", "triangle:16", "torus:5x7",
                             "hypercube:7", "bipartite:60,90", "wheel:80"}) {
    const detail::BitGraph graph = graph_of(family);
    for (const VertexMoves& moves : vertex_games) {
      // A random walk, which now and then jumps.
      VertexSet part;
      for (std::size_t vertex = random() % graph.size(); part.count() < 15;) {
        part.insert(vertex);
        const std::size_t next = random() % graph.size();
        if (graph.neighbours[vertex].contains(next) || random() % 2000 == 0) vertex = next;
      }
      expect_plain_value(graph, moves, part);
    }
  }
}

TEST(GraphSearch, AgreesWithPlainSearchOnDenseGraphs) {
  std::mt19937 random(15);
  for (const std::size_t size : {26, 64, 65, 128, 200}) {
    for (const std::size_t percent : {35, 50, 80}) {
      detail::BitGraph graph = detail::BitGraph::numbered(size, 0, "");
      for (std::size_t b = 0; b < size; ++b) {
        for (std::size_t a = 0; a < b; ++a) {
          if (random() % 100 < percent) graph.join(a, b);
        }
      }
      VertexSet part;
      while (part.count() < 16) part.insert(random() % size);
      expect_plain_value(graph, vertex_games[0], part);
      if (size > 65 && percent < 80) continue;
      const VertexSet all = graph.vertices();
      const auto value = [&](bool portable) {
        const auto rules = detail::make_graph_search(graph, vertex_games[0], detail::graph_order, portable);
        return detail::run_search(*rules, Component(all.words), {}, {.threads = 1}).value;
      };
      EXPECT_EQ(value(false), value(true)) << detail::graph6_of(graph);
    }
  }
}

TEST(GraphSearch, DenseEndingsThatFallApartGoBackToTheTable) {
  // A move on one side leaves the rest of that side, as lone vertices and pairs.
  detail::BitGraph graph = detail::BitGraph::numbered(44, 0, "");
  for (std::size_t a = 0; a < 21; ++a) {
    for (std::size_t b = 21; b < 44; ++b) graph.join(a, b);
    if (a % 7 == 0) graph.join(a, a + 1);
  }
  const auto search = [&](bool portable) {
    const auto rules = detail::make_graph_search(graph, vertex_games[0], detail::graph_order, portable);
    return detail::run_search(*rules, Component(graph.vertices().words), {}, {.threads = 1});
  };
  EXPECT_EQ(search(false).value, search(true).value);
  EXPECT_LT(search(false).nodes, 200'000U);
}

/// The least list of adjacencies under any numbering.
std::vector<bool> least_adjacency(const detail::BitGraph& graph, const VertexSet& set) {
  std::vector<std::size_t> members;
  set.for_each([&](std::size_t vertex) { members.push_back(vertex); });
  std::vector<bool> least;
  std::vector<bool> adjacency;
  do {
    adjacency.clear();
    for (std::size_t b = 0; b < members.size(); ++b) {
      for (std::size_t a = 0; a < b; ++a) adjacency.push_back(graph.neighbours[members[a]].contains(members[b]));
    }
    if (least.empty() || adjacency < least) least = adjacency;
  } while (std::next_permutation(members.begin(), members.end()));
  return least;
}

VertexSet random_connected_set(const detail::BitGraph& graph, std::size_t size, std::mt19937& random) {
  VertexSet set = VertexSet::only(random() % graph.size());
  while (set.count() < size) {
    const std::size_t vertex = random() % graph.size();
    if (!(graph.neighbours[vertex] & set).empty()) set.insert(vertex);
  }
  return set;
}

TEST(GraphSearch, MatchesOnlyIsomorphicSetsAndNearlyAllOfThem) {
  std::mt19937 random(16);
  for (const char* family : {"grid:8x8", "triangle:7", "kings:4x9", "petersen:15,2", "cycle:6", "grid:2x32"}) {
    const detail::BitGraph graph = graph_of(family);
    const auto rules = detail::make_graph_search(graph, vertex_games[0]);
    const detail::Isomorphisms* const found = rules->isomorphisms();
    if (found == nullptr) GTEST_SKIP() << "this processor has no kernel for isomorphisms";
    std::vector<std::pair<std::uint64_t, std::vector<bool>>> sets;
    for (std::size_t round = 0; round < 50; ++round) {
      const VertexSet set = random_connected_set(graph, 5 + round % 2, random);
      sets.emplace_back(set.words[0], least_adjacency(graph, set));
    }
    std::size_t isomorphic = 0;
    std::size_t matched = 0;
    for (const auto& [a, of_a] : sets) {
      for (const auto& [b, of_b] : sets) {
        isomorphic += of_a == of_b ? 1 : 0;
        matched += found->match(a, b) ? 1 : 0;
        ASSERT_TRUE(of_a == of_b ? found->invariant(a) == found->invariant(b) : !found->match(a, b)) << family;
      }
    }
    EXPECT_GT(matched, isomorphic * 8 / 10) << family;
  }
}

TEST(GraphSearch, EqualColoursAreNoProofOfIsomorphism) {
  // A prism and K(3,3) have six vertices of degree 3, so refinement gives them one colour.
  detail::BitGraph graph = detail::BitGraph::numbered(12, 0, "");
  for (std::size_t a = 0; a < 3; ++a) {
    for (const std::size_t ring : {0, 3}) graph.join(ring + a, ring + (a + 1) % 3);
    graph.join(a, a + 3);
    for (std::size_t b = 9; b < 12; ++b) graph.join(6 + a, b);
  }
  const auto rules = detail::make_graph_search(graph, vertex_games[0]);
  if (rules->isomorphisms() == nullptr) GTEST_SKIP() << "this processor has no kernel for isomorphisms";
  EXPECT_EQ(rules->isomorphisms()->invariant(077), rules->isomorphisms()->invariant(07700));
  EXPECT_FALSE(rules->isomorphisms()->match(077, 07700));
  EXPECT_FALSE(rules->isomorphisms()->match(07700, 077));
}

TEST(GraphSearch, StandInsKeepTheValuesAndSaveNodes) {
  std::mt19937 random(17);
  std::array<std::uint64_t, 2> nodes{};
  bool has_stand_ins = false;
  for (const auto& [family, game] : std::map<std::string, std::size_t>{
           {"grid:4x5", 1}, {"grid:5x5", 2}, {"triangle:6", 1}, {"petersen:19,2", 0}, {"grid:5x7", 0}}) {
    const detail::BitGraph graph = graph_of(family);
    const VertexSet set = random_connected_set(graph, graph.size() - 1, random);
    std::array<Value, 2> values{};
    for (const std::size_t portable : {0, 1}) {
      const auto rules = detail::make_graph_search(graph, vertex_games[game], detail::graph_order, portable == 1);
      has_stand_ins = has_stand_ins || rules->isomorphisms() != nullptr;
      const SearchResult result = detail::run_search(*rules, Component(set.words), {}, {.threads = 1});
      values[portable] = result.value;
      nodes[portable] += result.nodes;
    }
    EXPECT_EQ(values[0], values[1]) << family;
  }
  EXPECT_EQ(nodes[0] < nodes[1] * 9 / 10, has_stand_ins);
}

TEST(GraphSearch, FindsEveryAutomorphismAndNoOther) {
  const std::map<std::string, std::size_t> counts = {{"queens:12", 8},    {"petersen:31,2", 62}, {"petersen:10,2", 120},
                                                     {"grid:7x9", 4},     {"triangle:7", 6},     {"torus:5x7", 140},
                                                     {"bipartite:9,9", 2}};
  for (const auto& [family, count] : counts) {
    const detail::BitGraph graph = graph_of(family);
    const std::vector<detail::Permutation> found = detail::Symmetries::of(graph).automorphisms;
    EXPECT_EQ(std::set(found.begin(), found.end()).size(), count) << family;
    for (const detail::Permutation& image : found) {
      for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
        VertexSet moved;
        graph.neighbours[vertex].for_each([&](std::size_t other) { moved.insert(image[other]); });
        ASSERT_TRUE(moved == graph.neighbours[image[vertex]]) << family;
      }
    }
  }
}

TEST(GraphSearch, TwinsAndPairingsLeaveFewNodes) {
  const auto solved = [](const std::string& words) {
    return solve(position_of(words), {.moves = Listing::none, .count_nodes = true}, {.threads = 1});
  };
  for (const char* paired : {"node-kayles grid:10x10", "node-kayles petersen:40,2", "graph-kayles hypercube:8"}) {
    EXPECT_EQ(solved(paired).value, 0U) << paired;
    EXPECT_EQ(solved(paired).nodes, 0U) << paired;
  }
  // Any one or two vertices of a complete graph can be taken, so it is a heap.
  EXPECT_EQ(solved("graph-kayles complete:200").value, solved("sub:1,2 200").value);
  EXPECT_EQ(solved("arc-kayles complete:162").value, solved("sub:2 162").value);
  EXPECT_LT(solved("graph-kayles star:200").nodes, 1000U);
}

TEST(GraphSearch, NodesWithThousandsOfMovesStillKeepTheLimits) {
  std::mt19937 random(14);
  const detail::BitGraph graph = [&] {
    detail::BitGraph dense = detail::BitGraph::numbered(200, 0, "");
    for (std::size_t edge = 0; edge < 20'000; ++edge) {
      const std::size_t a = random() % 200;
      dense.join(a, (a + 1 + random() % 199) % 200);
    }
    return dense;
  }();
  const VertexSet all = graph.vertices();
  const auto rules = detail::make_graph_search(graph, vertex_games[2]);
  const std::string message = error_of<LimitError>(
      [&] { (void)detail::run_search(*rules, Component(all.words), {}, {.threads = 1, .seconds = 1e-9}); });
  EXPECT_LT(std::stoul(message.substr(message.find("After ") + 6)), 10U) << message;
  EXPECT_TRUE(mentions(error_of<LimitError>([&] {
                         (void)detail::run_search(*rules, Component(all.words), {},
                                                  {.threads = 1, .memory = 16U << 20});
                       }),
                       "line of play"));
}

}  // namespace
}  // namespace nimber::test
