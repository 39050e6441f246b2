#include <algorithm>

#include "support/support.hpp"

namespace nimber::test {
namespace {

TEST(OwnRules, LuaAndLambdasAgreeWithTheBuiltInGames) {
  const Game lua("lua:for take = 1, math.min(2, n) do for a = 0, (n - take) // 2 do move(a, n - take - a) end end");
  const Game lambda = Game::from_rule("kayles", [](Heap n, Moves& move) {
    for (Heap take = 1; take <= std::min<Heap>(2, n); ++take) {
      for (Heap left = 0; 2 * left + take <= n; ++left) move(left, n - take - left);
    }
  });
  EXPECT_EQ(values(lua, 0, 200), values(Game("kayles"), 0, 200));
  EXPECT_EQ(values(lambda, 0, 200), values(Game("kayles"), 0, 200));
  const Game lua_rook("lua:for k = 1, x do move({x - k, y}) end for k = 1, y do move{x, y - k} end");
  const Game lambda_rook = Game::from_tuple_rule("rook", [](const Component& at, Moves& move) {
    for (Heap x = 0; x < at[0]; ++x) move(Component{x, at[1]});
    for (Heap y = 0; y < at[1]; ++y) move(Component{at[0], y});
  });
  EXPECT_EQ(value_table(lua_rook, 0, 9), value_table(Game("rook"), 0, 9));
  for (const Game& rook : {lua_rook, lambda_rook})
    EXPECT_EQ(solve(Position(rook, "21,12")).moves.at(0).result.text(), "12,12");
}

/// Kayles, with or without the search.
Game kayles_by_rule(RuleOptions options) {
  const auto knock = [](Heap n, Moves& move) {
    for (Heap take = 1; take <= std::min<Heap>(2, n); ++take) {
      for (Heap left = 0; left + take <= n; ++left) move(left, n - take - left);
    }
  };
  return Game::from_rule("kayles", knock, std::move(options));
}

std::uint32_t by_size(const Component& heap) { return static_cast<std::uint32_t>(10 * heap[0]); }

TEST(OwnRules, TheSearchAgreesWithTheDefinition) {
  const Game plain = kayles_by_rule({});
  const Game searched = kayles_by_rule({.weight = by_size});
  for (Heap heap = 0; heap < 40; ++heap) {
    const auto solved = [heap](const Game& game) {
      const Solution found = solve(Position::from_components(game, {heap, 7}), {.count_moves = true});
      return std::pair(found.value, found.winning_moves);
    };
    EXPECT_EQ(solved(searched), solved(plain)) << heap;
  }
}

TEST(OwnRules, TheDefinitionTakesOverWhereTheSearchCannotServe) {
  const auto take_one = [](Heap n, Moves& move) {
    if (n > 0) move(n - 1);
  };
  EXPECT_EQ(solve(Position(Game::from_rule("long", take_one, {.weight = by_size}), "100001")).value, 1U);
  const auto name = [](const Component& heap) { return "stop " + std::to_string(heap[0]); };
  const Game circle =
      Game::from_rule("circle", [](Heap n, Moves& move) { move(3 - n); }, {.text = name, .weight = by_size});
  EXPECT_TRUE(mentions(error_of([&] { (void)solve(Position(circle, "1")); }), "stop 1 -> stop 2 -> stop 1"));
}

TEST(OwnGraphs, MayHaveCyclesOrARoot) {
  const Graph circle{.vertices = 2, .edges = {{0, 1}, {1, 0}}};
  EXPECT_EQ(solve(Position::from_components(Game::from_cyclic_edges("circle", circle), {0})).outcome, Outcome::draw);
  const Graph stalk{.vertices = 4, .edges = {{0, 1}, {1, 2}, {2, 3}}};
  const Game hackenbush("hackenbush");
  EXPECT_EQ(solve(Position::from_graph(hackenbush, stalk, {1})).value, 1U ^ 2U);
  EXPECT_EQ(solve(Position::from_graph(hackenbush, stalk, {0, 3})).value, 1U);
  EXPECT_TRUE(mentions(error_of([&] { (void)Position::from_graph(hackenbush, stalk); }), "needs a root"));
  EXPECT_TRUE(mentions(error_of([&] { (void)Position::from_graph(hackenbush, stalk, {4}); }), "no vertex"));
}

TEST(Dag, CyclesArePrinted) {
  const ScratchFile file;
  file.write("s a\na b\nb c\nc a\n");
  EXPECT_TRUE(mentions(error_of([&] { (void)Game("dag:" + file.path()); }), "a -> b -> c -> a"));
  for (const Method method : {Method::grundy, Method::minimax}) {
    EXPECT_TRUE(mentions(error_of([&] { (void)solve(Position(Game("grid:1,-1/-1,1"), "0,1"), {.method = method}); }),
                         "0,1 -> 1,0 -> 0,1"));
  }
}

}  // namespace
}  // namespace nimber::test
