#include "support/positions.hpp"

namespace nimber::test {
namespace {

std::string listing_of(const std::string& game, Heap from, Heap to, const ListOptions& options) {
  std::string text;
  write_values(Game(game), from, to, options, [&](std::string_view piece) { text += piece; });
  return text;
}

const std::string three_heaps =
    "lua:for k = 1, x do move{x - k, y, z} end for k = 1, y do move{x, y - k, z} end for k = 1, z do move{x, y, z - k} "
    "end";

TEST(Tuples, TriplesAreListedScannedAndCounted) {
  for (const std::string& game : {three_heaps, std::string("grid:-1,0,0*/0,-1,0*/0,0,-1*")}) {
    EXPECT_EQ(listing_of(game, 1, 2, {.format = ListFormat::json}),
              "{\"from\":1,\"values\":[[[1,2],[2,1]],[[2,1],[1,2]]]}\n");
    EXPECT_EQ(listing_of(game, 3, 3, {.format = ListFormat::csv}), "x,y,z,value\n3,3,3,3\n");
    const Statistics statistics = scan(Game(game), 3);
    EXPECT_EQ(statistics.counts, std::vector<std::uint64_t>(4, 16));
    EXPECT_EQ(statistics.last_zero, 60U);
    EXPECT_EQ(count_positions(Game(game), {.heaps = 2, .from = 1, .to = 5}).lose,
              count_positions(Game("nim"), {.heaps = 6, .from = 1, .to = 5}).lose);
  }
}

TEST(Tuples, LostOnesAreListedInEveryFormat) {
  EXPECT_EQ(listing_of("wythoff", 0, 5, {.lost = true}), "0,0\n1,2\n2,1\n3,5\n5,3\n");
  EXPECT_EQ(listing_of("wythoff", 0, 5, {.kind = ValueKind::misere, .lost = true}), "0,1\n1,0\n2,2\n3,5\n5,3\n");
  EXPECT_EQ(listing_of("wythoff", 2, 5, {.format = ListFormat::json, .lost = true}), "{\"lost\":[[3,5],[5,3]]}\n");
  EXPECT_EQ(listing_of("sub:1,3,4", 1, 9, {.format = ListFormat::bfile, .lost = true}), "1 2\n2 7\n3 9\n");
  EXPECT_EQ(listing_of("nim", 0, 9, {.format = ListFormat::csv, .kind = ValueKind::misere, .lost = true}), "n\n1\n");
  EXPECT_EQ(listing_of("nim", 1, 9, {.format = ListFormat::json, .lost = true}), "{\"lost\":[]}\n");
  EXPECT_EQ(listing_of("wythoff", max_heap - 5, max_heap, {.lost = true}), "");
}

TEST(Tuples, NumbersThatAGraphSkipsAreNoLostNodes) {
  const ScratchFile file;
  file.write("1 2\n2 5\n5 7\n");
  for (const std::string family : {"dag:", "digraph:"}) {
    EXPECT_EQ(listing_of(family + file.path(), 0, 7, {.lost = true}), "2\n7\n");
    EXPECT_EQ(listing_of(family + file.path(), 0, 7, {.kind = ValueKind::misere, .lost = true}), "1\n5\n");
  }
}

TEST(Tuples, ALuaTupleMayBeOfAnyLength) {
  const Game stairs(
      "lua:for i = 2, #position do for k = 1, position[i] do local after = {table.unpack(position)} "
      "after[i], after[i - 1] = after[i] - k, after[i - 1] + k move(after) end end");
  for (const std::string counts : {"3", "0,2,1", "0,1,0,2,1", "1,0,2,0,1,1,0,1"}) {
    for (const bool misere : {false, true}) {
      const SolveOptions options{.moves = Listing::all, .misere = misere};
      const Solution by_rule = solve(Position(stairs, counts), options);
      const Solution built_in = solve(position_of("staircase " + counts), options);
      EXPECT_EQ(by_rule.value, built_in.value);
      EXPECT_EQ(by_rule.moves.size(), built_in.moves.size());
    }
  }
  // Two games of one rule number their tuples apart.
  EXPECT_EQ(solve(Position(stairs, "0,1,0,0,0") + Position(Game(stairs.name()), "0,2,0,0,0")).value, 3U);
  EXPECT_EQ(read_move(Position(stairs, "0,0,0,0,1"), "0,0,0,0,1 to 0,0,0,1,0").result.text(), "0,0,0,1,0");
  EXPECT_TRUE(mentions(error_of([] { (void)Position(Game("lua:move()"), "1,2,3,4,5"); }), "position"));
}

}  // namespace
}  // namespace nimber::test
