#include <fmt/format.h>

#include <random>

#include "support/positions.hpp"

namespace nimber::test {
namespace {

TEST(Solve, ValuesAgreeWithMinimaxOnRandomSums) {
  std::mt19937 random(6);
  for (int i = 0; i < 1000; ++i) {
    const std::string words = random_term(random) + (i % 4 == 0 ? " + " + random_term(random) : "");
    const Position position = position_of(words);
    const Solution fast = solve(position, {.moves = Listing::all, .count_moves = true});
    const Solution slow = solve(position, {.moves = Listing::all, .count_moves = true, .method = Method::minimax});
    ASSERT_EQ(fast.outcome, slow.outcome) << words;
    ASSERT_EQ(results_of(fast), results_of(slow)) << words;
    ASSERT_EQ(fast.winning_moves, std::to_string(fast.moves.size())) << words;
    ASSERT_EQ(slow.winning_moves, fast.winning_moves) << words;
    ASSERT_EQ(*slow.moves_to_end % 2 == 1, slow.outcome == Outcome::win) << words;
    const Solution one = solve(position);
    ASSERT_EQ(one.moves.size(), fast.outcome == Outcome::win ? 1U : 0U) << words;
    if (one.moves.empty()) continue;
    const std::string game =
        i % 4 == 0 ? "" : words.substr(0, words[0] == '\'' ? words.rfind('\'') + 1 : words.find(' '));
    ASSERT_EQ(solve(position_of(game + " " + one.moves[0].result.text())).value, 0U) << words;
  }
}

TEST(Minimax, EachSavingSavesNodesAndChangesNoAnswer) {
  const Position row = position_of("kayles IIIIXIIII");
  std::vector<std::uint64_t> nodes;
  for (unsigned savings = 0; savings < 8; ++savings) {
    const Solution found = solve(
        row, {.method = Method::minimax, .minimax = {(savings & 1U) != 0, (savings & 2U) != 0, (savings & 4U) != 0}});
    EXPECT_EQ(found.outcome, Outcome::lose);
    EXPECT_EQ(found.moves_to_end, 6U);
    nodes.push_back(*found.nodes);
    for (const unsigned saving : {1U, 2U, 4U})
      EXPECT_TRUE((savings & saving) == 0 || nodes[savings] < nodes[savings ^ saving]);
  }
  EXPECT_EQ(limit_of([&] { (void)solve(row, {.method = Method::minimax, .minimax = {.max_nodes = 50}}); }),
            Limit::nodes);
}

TEST(Minimax, EdgeIsLostOnMultiplesOfThree) {
  const std::vector<std::uint64_t> first_lengths = {0, 1, 1, 2};
  for (std::size_t pins = 0; pins < 20; ++pins) {
    const Solution found = solve(position_of("edge X" + std::string(pins, 'I')), {.method = Method::minimax});
    EXPECT_EQ(found.outcome == Outcome::lose, pins % 3 == 0);
    EXPECT_TRUE(pins > 3 || found.moves_to_end == first_lengths[pins]);
  }
}

TEST(Solve, MovesFoundThroughAPeriodAreThoseOfTheTable) {
  for (const char* spelling :
       {"kayles", "dawson", "0.45", "4.12", "0.F1", "sub:2,5,9..90", "sub:7..200", "allbut:2,3,7", "nim", "0.7!"}) {
    const Game game(spelling);
    const Heap heap = spelling == std::string("0.F1") ? 150 : 2501;
    const std::vector<Value> table = values_by_definition(game, heap);
    for (const Value other : {0, 1, 2, 3, 6, 40}) {
      detail::Budget budget;
      std::size_t expected = (table[heap] < other ? 1 : 0);
      detail::sequence_rules(game).for_each_option(heap, budget, [&](const detail::Option& option) {
        Value total = other;
        for (const auto& [part, count] : option.parts) total ^= count % 2 * table[part[0]];
        expected += total == 0 ? 1 : 0;
        return true;
      });
      const Solution found =
          solve(Position(game, fmt::format("{} + nim {}", heap, other)), {.moves = Listing::all, .count_moves = true});
      EXPECT_EQ(found.winning_moves, std::to_string(expected)) << spelling << " " << other;
      EXPECT_EQ(found.moves.size(), expected) << spelling << " " << other;
    }
  }
}

TEST(Solve, HugeHeapsAndCountsAnswerAtOnce) {
  for (const char* words : {"kayles 1e18 12345", "dawson 2^63-1 7", "nim 2^63-1 5", "sub:3..1e9 1e18 5",
                            "allbut:4,9,26,30 1e18", "0.16 1e18 3"}) {
    const Solution found = solve(position_of(words));
    ASSERT_EQ(found.outcome, Outcome::win) << words;
    EXPECT_EQ(solve(found.moves.at(0).result).value, 0U) << words;
  }
  EXPECT_EQ(solve(position_of("nim 5:1_000_000_001"), {.count_moves = true}).winning_moves, "1000000001");
  // The count is linear in the heap from one period to the next.
  const auto count = [](Heap heap) {
    return std::stoull(*solve(position_of(fmt::format("kayles {} 1", heap)), {.count_moves = true}).winning_moves);
  };
  EXPECT_EQ(count(1001 + 24'000'000'000'000'000), count(1001) + (count(1025) - count(1001)) * 1'000'000'000'000'000);
  EXPECT_TRUE(solve(position_of("kayles 1e18"), {.moves = Listing::all, .max_moves = 50}).moves_truncated);
  EXPECT_TRUE(mentions(error_of<LimitError>([] { (void)solve(position_of("officers 1e18"), {.limit = 5000}); }),
                       "beyond reach"));
}

TEST(Solve, OtherSolversMistakesAreNotMade) {
  EXPECT_EQ(solve(position_of("kayles IXIIII")).outcome, Outcome::lose);
  EXPECT_EQ(solve(position_of("sub:2,3 4")).moves.at(0).description, "take 3 from the heap of 4, leaving 1");
  detail::Budget budget;
  std::size_t options = 0;
  detail::sequence_rules(Game("grundy")).for_each_option(92679, budget, [&](const detail::Option&) {
    return ++options != 0;
  });
  EXPECT_EQ(options, 46339U);
}

TEST(Solve, ResultsKeepTheUsersSpelling) {
  const auto after = [](const std::string& words) { return solve(position_of(words)).moves.at(0).result.text(); };
  EXPECT_EQ(after("KAYLES iixi"), "xixi");
  EXPECT_EQ(after("nim 3,4,5"), "1,4,5");
  EXPECT_EQ(after("nim 3 + king 0,0"), "nim 0 + king 0,0");
  EXPECT_EQ(solve(position_of("kayles IIII")).moves.at(0).description, "knock down pins 2 and 3");
}

TEST(Solve, BadSpellingsNameTheCauseAndThePlace) {
  for (const auto& [words, part] :
       std::vector<std::pair<std::string, std::string>>{{"kales 3", "did you mean 'kayles'"},
                                                        {"0.7x 3", "column 4"},
                                                        {"1.7 3", "0 or 4"},
                                                        {"0.[37 3", "']'"},
                                                        {"nim 1,000", "1_000"},
                                                        {"nim 3 -4", "heap number 2"},
                                                        {"kayles IIOI", "pin 3"},
                                                        {"grundy III", "heap sizes"},
                                                        {"king 3", "5,2"},
                                                        {"nim 3 +", "game is missing"},
                                                        {"nim", "position"},
                                                        {"sub:0,1 3", "for ever"},
                                                        {"sub:5..3 3", "3..5"},
                                                        {"sub:sqares 3", "sub:squares"},
                                                        {"grid:-1,0,0,0,0 3,3", "step number 1"}}) {
    const std::string typed = words;
    EXPECT_TRUE(mentions(error_of([&] { (void)position_of(typed); }), part));
  }
}

}  // namespace
}  // namespace nimber::test
