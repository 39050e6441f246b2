#include <fmt/format.h>

#include "games/coins/blocks.hpp"
#include "games/coins/nim_product.hpp"
#include "support/definition.hpp"

namespace nimber::test {
namespace {

const std::vector<std::string> coin_rules = {"twins",  "turtles", "mock-turtles", "ruler",       "upto:1",
                                             "upto:4", "upto:6",  "runs:2,3",     "runs:squares"};

TEST(NimProduct, IsTheMexOfItsDefinition) {
  constexpr Value size = 40;
  std::vector<std::vector<Value>> table(size);
  for (Value a = 0; a < size; ++a) {
    for (Value b = 0; b < size; ++b) {
      std::vector<bool> seen(256);
      for (Value option = 0; option < a * b; ++option)
        seen[table[option / b][b] ^ table[a][option % b] ^ table[option / b][option % b]] = true;
      table[a].push_back(mex_of(seen));
      ASSERT_EQ(detail::nim_product(a, b), table[a][b]) << a << " by " << b;
    }
  }
}

TEST(NimProduct, LargeNumbersAreAFieldWithLoweringFactors) {
  using detail::nim_product;
  EXPECT_EQ(nim_product(Value{1} << 32, Value{1} << 32), Value{3} << 31);
  std::mt19937_64 random(18);
  const auto number = [&] {
    return (random() % 4 == 0 ? Value{1} << 63 : random() | Value{1} << 63) >> (random() % 64);
  };
  for (int round = 0; round < rounds(20000); ++round) {
    const Value a = number();
    const Value b = number();
    const Value c = number();
    ASSERT_EQ(nim_product(nim_product(a, b), c), nim_product(a, nim_product(b, c)));
    ASSERT_EQ(nim_product(a ^ b, c), nim_product(a, c) ^ nim_product(b, c));
    ASSERT_EQ(nim_product(a, detail::nim_inverse(a)), 1U);
    const Value product = nim_product(a, b);
    const Value change = product ^ (random() % 2 == 0 ? c % product : product - 1 - c % product);
    const auto [u, v] = detail::lowering_factors(a, b, change);
    ASSERT_TRUE(nim_product(u, v) == change && (a ^ u) < a && (b ^ v) < b) << a << " " << b << " " << change;
  }
}

TEST(Coins, BlocksAreTheCoinsTurnedAnOddNumberOfTimes) {
  std::mt19937 random(19);
  const auto run = [&] {
    const Heap first = 1 + random() % 8;
    return detail::Range{first, first + random() % 4};
  };
  const auto coins_of = [](const std::vector<detail::Block>& blocks, bool may_overlap) {
    std::set<std::pair<Heap, Heap>> odd;
    for (const auto& [x, y] : blocks) {
      for (Heap coin = 0; coin < x.size() * y.size(); ++coin) {
        const std::pair place(x.first + coin % x.size(), y.first + coin / x.size());
        if (odd.insert(place).second) continue;
        EXPECT_TRUE(may_overlap);
        odd.erase(place);
      }
    }
    return odd;
  };
  for (int round = 0; round < 500; ++round) {
    std::vector<detail::Block> turned(random() % 7);
    for (detail::Block& block : turned) block = {run(), run()};
    EXPECT_EQ(coins_of(detail::odd_coins(turned), false), coins_of(turned, true));
  }
}

TEST(Coins, RowsAndProductsHaveTheMovesOfTheDefinition) {
  std::mt19937 random(20);
  for (int round = 0; round < rounds(60); ++round) {
    std::string row;
    for (auto coins = 1 + random() % 10; coins > 0; --coins) row += round % 4 != 0 && random() % 2 == 0 ? 'T' : 'H';
    expect_moves_like_definition(fmt::format("coins:{} {}", coin_rules[random() % coin_rules.size()], row));
    expect_moves_like_definition(fmt::format("coins:{}*{} {} 4,{}", coin_rules[random() % coin_rules.size()],
                                             coin_rules[random() % coin_rules.size()],
                                             round % 4 == 0 ? "1..3,1..3" : "2,3", 1 + random() % 4));
  }
}

TEST(Coins, FarHeadsHaveWinningMoves) {
  std::mt19937_64 random(21);
  const auto far = [&] { return (random() >> (2 + random() % 50)) + 2; };
  for (int round = 0; round < rounds(200); ++round) {
    const std::string& across = coin_rules[random() % 4];
    const Heap place = far();
    expect_winning_move(position_of(fmt::format("coins:{} {} + nim {}", across, place, Heap{1} << 62 | far())));
    for (const std::string& words :
         {fmt::format("coins:{} {}..{} + nim {}", across, place, place + far(), far()),
          fmt::format("coins:{}*{} {},{} {},{}", across, coin_rules[random() % 4], place, far(), place + 1, far())}) {
      if (solve(position_of(words), {.moves = Listing::none}).outcome == Outcome::win)
        expect_winning_move(position_of(words));
    }
  }
}

TEST(Coins, PublishedAnswers) {
  // Project Euler 459 gives these examples.
  for (const auto& [side, moves] : {std::pair(5, "8"), std::pair(100, "31395")}) {
    const Position board = position_of(fmt::format("coins:runs:squares*runs:triangular 1..{0},1..{0}", side));
    EXPECT_EQ(solve(board, {.count_moves = true}).winning_moves, moves);
  }
  // The game Moebius.
  EXPECT_EQ(values(Game("coins:upto:5"), 1, 10), (std::vector<Value>{1, 2, 4, 8, 16, 31, 32, 64, 103, 128}));
}

TEST(Coins, BadPositionsAndMovesSayWhy) {
  EXPECT_TRUE(
      mentions(error_of([] { (void)position_of("coins:twins 1 4..9 7"); }), "head number 3: place 7 is named twice"));
  EXPECT_TRUE(
      mentions(error_of([] { (void)position_of("turning-corners 1..5,3 9,9 2,1..4"); }), "number 3: place 2,3 is"));
  EXPECT_TRUE(mentions(error_of([] { (void)position_of("turning-corners 0,3"); }), "count from 1"));
  EXPECT_TRUE(mentions(error_of([] { (void)Game("coins:turtle"); }), "did you mean turtles"));
  const auto refusal = [](const char* words, const char* typed) {
    return error_of([&] { (void)read_move(position_of(words), typed); });
  };
  EXPECT_TRUE(mentions(refusal("coins:twins THHT", "3"), "exactly 2"));
  EXPECT_TRUE(mentions(refusal("coins:twins THHT", "1 4"), "coin 4 shows no head"));
  EXPECT_TRUE(mentions(refusal("coins:runs:2 THHT", "1 3"), "next to each other"));
  EXPECT_TRUE(mentions(refusal("turning-corners 3,3", "3,3 1,3 3,1 1,2"), "the same rows"));
  EXPECT_EQ(read_move(position_of("turning-corners 3,3"), "3,3 1,3 3,2 1,2").result.text(), "1,2 1,3 3,2");
}

}  // namespace
}  // namespace nimber::test
