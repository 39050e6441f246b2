#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

#include "support/positions.hpp"

namespace nimber::test {
namespace {

std::string any_position(std::mt19937& random, int round) {
  return round % 3 == 0 ? random_board(random) : random_term(random);
}

TEST(Explain, AWinningOptionAndAWitnessOfEachSmallerValueAreAlwaysListed) {
  std::mt19937 random(17);
  for (int round = 0; round < rounds(300); ++round) {
    const std::string text = any_position(random, round);
    const Solution solution = solve(position_of(text), {.explain = true, .max_options = 1});
    bool lists_a_win = false;
    for (const Working& working : solution.explanation->components) {
      std::multiset<Value> witnessed;
      for (const Working::Option& option : working.options) {
        if (option.is_witness) witnessed.insert(option.value);
        ASSERT_EQ(option.wins, (*solution.value ^ working.value ^ option.value) == 0) << text;
        if (option.move) {
          ASSERT_EQ(solve(option.move->result).outcome == Outcome::lose, option.wins) << text;
        }
        lists_a_win = lists_a_win || option.wins;
      }
      std::multiset<Value> smaller;
      for (Value value = 0; value < working.value; ++value) smaller.insert(value);
      ASSERT_EQ(witnessed, smaller) << text;
    }
    ASSERT_EQ(lists_a_win, solution.outcome == Outcome::win) << text;
  }
}

TEST(Explain, TheWinningOptionOfAHugeHeapIsListed) {
  const Solution solution = solve(position_of("nim 1e18 37"), {.explain = true});
  const std::vector<Working::Option>& options = solution.explanation->components[0].options;
  const auto wins = [](const Working::Option& option) { return option.wins; };
  ASSERT_EQ(std::count_if(options.begin(), options.end(), wins), 1);
  EXPECT_EQ(std::find_if(options.begin(), options.end(), wins)->parts, "37");
}

TEST(Explain, OneHeapGetsATableThatAgreesWithSearch) {
  for (const std::string game : {"sub:1,3,4", "kayles", "grundy", "nim"}) {
    const std::vector<HeapOutcome> table = solve(position_of(game + " 9"), {.explain = true}).explanation->table;
    ASSERT_EQ(table.size(), 10U) << game;
    for (const auto& [heap, outcome, options] : table) {
      const Position position(Game(game), std::to_string(heap));
      EXPECT_EQ(outcome, solve(position, {.method = Method::minimax}).outcome) << game << " " << heap;
    }
  }
  EXPECT_TRUE(solve(position_of("nim 9 2"), {.explain = true}).explanation->table.empty());
}

TEST(Explain, OneHeapThatPlaysAsMisereNimGetsATableToo) {
  for (const std::string game : {"sub:2,5,7", "edge", "nim"}) {
    const Solution solution = solve(position_of(game + " 12"), {.explain = true, .misere = true});
    ASSERT_EQ(solution.misere_explanation->table.size(), 13U) << game;
    for (const auto& [heap, outcome, options] : solution.misere_explanation->table) {
      const Position position(Game(game), std::to_string(heap));
      EXPECT_EQ(outcome, solve(position, {.method = Method::minimax, .misere = true}).outcome) << game << " " << heap;
    }
    EXPECT_TRUE(mentions(to_text(solution), "0  WIN   there is no move"));
  }
}

TEST(Explain, MinimaxKeepsItsAnswerWhereItsTreeIsTooLarge) {
  const Solution solution = solve(position_of("kayles IIIIIIIIIIII"), {.explain = true, .method = Method::minimax});
  EXPECT_EQ(solution.outcome, Outcome::win);
  EXPECT_TRUE(mentions(to_text(solution), "too large to show"));
}

TEST(Explain, MisereNimIsToldInWords) {
  for (const char* position : {"nim 1 1", "nim 1 1 1", "nim 1 5", "nim 2 3", "nim 2 2"}) {
    const std::string text = to_text(solve(position_of(position), {.explain = true, .misere = true}));
    for (const char* jargon : {"monoid", "quotient", "element"}) EXPECT_FALSE(mentions(text, jargon));
    EXPECT_TRUE(mentions(text, "heaps of 1"));
  }
}

TEST(Tree, ListsEveryMoveOnceWithItsOutcome) {
  for (const char* text : {"kayles IIXII", "nim 1 2 + king 1,1", "cram 2x3", "chomp 2x3", "grundy 7", "nim 0"}) {
    for (const bool misere : {false, true}) {
      const std::vector<TreeNode> tree = solve(position_of(text), {.misere = misere, .tree = true}).tree;
      std::size_t moves = 0;
      std::set<std::string> opened;
      std::vector<Position> path{position_of(text)};
      for (const TreeNode& node : tree) {
        if (node.depth > 0) {
          path.erase(path.begin() + static_cast<std::ptrdiff_t>(node.depth), path.end());
          path.push_back(read_move(path.back(), node.move).result);
        }
        ASSERT_EQ(node.position, path.back().text());
        ASSERT_EQ(node.outcome, solve(path.back(), {.misere = misere}).outcome) << text << ": " << node.position;
        ASSERT_EQ(node.is_repeat, !opened.insert(node.position).second);
        if (!node.is_repeat) moves += legal_moves(path.back()).size();
      }
      EXPECT_EQ(tree.size(), moves + 1) << text;
    }
  }
}

TEST(Tree, ALargeOneIsRefused) {
  for (const char* text : {"nim 1e18", "sub:1 500", "cram 6x6"})
    EXPECT_TRUE(mentions(error_of<LimitError>([&] { (void)solve(position_of(text), {.tree = true}); }), "too large"));
}

TEST(Play, AMoveCanBeTypedAsItIsDescribed) {
  std::mt19937 random(18);
  for (int round = 0; round < rounds(200); ++round) {
    const Position position = position_of(any_position(random, round) + (round % 4 == 0 ? " + nim 2" : ""));
    for (const Move& move : legal_moves(position))
      ASSERT_EQ(read_move(position, move.description).result.text(), move.result.text()) << move.description;
  }
}

TEST(Play, CoinsAreReadInAnyWordingOfAHint) {
  for (const char* typed : {"turn coins 2 and 3", "Turn coins 2 to 3", "coins 3, 2"})
    EXPECT_EQ(read_move(position_of("coins:turtles THHT"), typed).result.text(), "TTTT") << typed;
}

TEST(Play, NoSplitIsSuggestedWhereThereIsNone) {
  EXPECT_FALSE(mentions(move_notation(position_of("nim 7")), "2 3"));
  EXPECT_TRUE(mentions(move_notation(position_of("lasker 7")), "2 3"));
}

TEST(Play, ARuleIsToldInWords) {
  EXPECT_TRUE(mentions(rule_in_words(Game("kayles")), "two adjacent"));
  EXPECT_TRUE(mentions(rule_in_words(Game("sub:2,5,7")), "2,5,7"));
}

}  // namespace
}  // namespace nimber::test
