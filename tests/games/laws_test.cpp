#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/multiprecision/cpp_int.hpp>

#include "games/grid/falling_table.hpp"
#include "games/grid/line_strikes.hpp"
#include "games/grid/wythoff.hpp"
#include "support/definition.hpp"

// The textbook's games on numbers, on random positions and at sizes that only their theorems reach.

namespace nimber::test {
namespace {

std::string random_numbers(std::mt19937& random, std::size_t most_count, unsigned below) {
  std::vector<Heap> numbers(1 + random() % most_count);
  for (Heap& number : numbers) number = random() % below;
  return fmt::format("{}", fmt::join(numbers, " "));
}

Outcome outcome_of(const std::string& words) { return solve(position_of(words), {}, {.threads = 1}).outcome; }

TEST(Laws, RandomPositionsHaveTheMovesOfTheDefinition) {
  std::mt19937 random(14);
  for (int round = 0; round < rounds(60); ++round) {
    expect_moves_like_definition("staircase " + random_numbers(random, 5, 3));
    expect_moves_like_definition(fmt::format("moore:{} {}", 1 + random() % 4, random_numbers(random, 4, 5)));
    expect_moves_like_definition(fmt::format("euclid {},{}", random() % 200, random() % 60));
    expect_moves_like_definition(fmt::format("fibonacci-nim {},{}", random() % 40, random() % 40));
    expect_moves_like_definition(fmt::format("wythoff {},{}", random() % 25, random() % 25));
    expect_moves_like_definition(
        fmt::format("0{} ring:{} {}", random_code(random, 4).substr(1), random() % 25, random() % 6));
    std::set<Heap> squares;
    for (auto coins = 1 + random() % 5; coins > 0; --coins) squares.insert(random() % 12);
    expect_moves_like_definition(fmt::format("welter {}", fmt::join(squares, " ")));
    squares.erase(0);
    squares.insert(12);
    expect_moves_like_definition(fmt::format("silver-dollar {}", fmt::join(squares, " ")));
  }
}

TEST(Laws, RangesOfHeapsPlayAsTheirHeaps) {
  for (Heap first = 0; first < 6; ++first) {
    for (Heap last = first; last < first + 12; ++last) {
      std::string heaps;
      for (Heap heap = first; heap <= last; ++heap) heaps += fmt::format(" {}", heap);
      for (const bool misere : {false, true}) {
        const SolveOptions options{.moves = Listing::all, .count_moves = true, .misere = misere};
        const Solution ranged = solve(position_of(fmt::format("nim {}..{} 1", first, last)), options);
        const Solution listed = solve(position_of("nim" + heaps + " 1"), options);
        EXPECT_EQ(ranged.value, listed.value);
        EXPECT_EQ(ranged.winning_moves, listed.winning_moves) << heaps;
        EXPECT_EQ(ranged.moves.size(), listed.moves.size());
      }
    }
  }
  EXPECT_EQ(solve(position_of("nim 1..1e16"), {.count_moves = true}).winning_moves, "992800745259009");
  EXPECT_EQ(read_move(position_of("nim 1..20"), "7 to 2").result.text(), "2 1..6 8..20");
}

TEST(Laws, HugePositionsHaveWinningMoves) {
  std::mt19937_64 random(15);
  const auto huge = [&] { return random() >> (2 + random() % 30); };
  for (int round = 0; round < rounds(100); ++round) {
    std::set<Heap> numbers;
    for (auto count = 2 + random() % 30; count > 0; --count) numbers.insert(huge());
    for (const char* game : {"staircase", "welter", "silver-dollar", "moore:2", "moore:7"})
      expect_winning_move(position_of(fmt::format("{} {}", game, fmt::join(numbers, " "))));
    expect_winning_move(position_of(fmt::format("wythoff {},{}", huge(), huge())));
    expect_winning_move(position_of(fmt::format("fibonacci-nim {}", huge())));
    const Heap smaller = huge() / 4 + 1;
    expect_winning_move(position_of(fmt::format("euclid {},{}", smaller, 2 * smaller + huge())));
  }
}

TEST(Laws, PublishedAnswers) {
  EXPECT_EQ(outcome_of("wythoff 161803398,261803398"), Outcome::lose);
  EXPECT_EQ(outcome_of("staircase 0 2 1"), Outcome::win);
  EXPECT_EQ(outcome_of("staircase 1 1 1 1"), Outcome::lose);
  // The 90th and 91st Fibonacci numbers, whose ratio no double tells from the golden one.
  EXPECT_EQ(outcome_of("fibonacci-nim 2880067194370816120"), Outcome::lose);
  EXPECT_EQ(outcome_of("euclid 2880067194370816120,4660046610375530309"), Outcome::win);
  EXPECT_EQ(outcome_of("euclid 1779979416004714189,2880067194370816120"), Outcome::lose);
}

TEST(Wythoff, PartnersAreThoseOfAnExactSquareRoot) {
  using boost::multiprecision::cpp_int;
  std::mt19937_64 random(16);
  for (int round = 0; round < 2000; ++round) {
    const Heap difference = (random() >> (random() % 64)) % (max_heap / 3);
    const auto lower =
        cpp_int((difference + sqrt(cpp_int(5 * cpp_int(difference) * difference))) / 2).convert_to<Heap>();
    EXPECT_EQ(detail::wythoff_partner(lower), lower + difference);
    EXPECT_EQ(detail::wythoff_partner(lower + difference), lower);
  }
}

TEST(Laws, AValueThatNoTheoremGivesIsLeftOutOrRefused) {
  for (const std::string won :
       {"wythoff 1e18,5e17", "fibonacci-nim 1e18", "moore:2 1e18 5 7", "geography grid:30x30 from 0,0"}) {
    const Solution alone = solve(position_of(won), {.moves = Listing::all, .count_moves = true, .explain = true});
    EXPECT_EQ(alone.outcome, Outcome::win);
    EXPECT_FALSE(alone.value) << won;
    EXPECT_TRUE(mentions(alone.notes.at(0), "no value"));
    EXPECT_EQ(alone.explanation.value().laws.size(), 1U);
    EXPECT_EQ(solve(position_of(won + " + nim 3 3"), {.outcome_only = true}).moves.size(), 1U);
    const auto in_sum = [&] {
      (void)solve(position_of(won + " + nim 3"), {.minimax = {.max_nodes = 1000}, .outcome_only = true});
    };
    EXPECT_TRUE(mentions(error_of<LimitError>(in_sum), "tells only who wins")) << won;
  }
  EXPECT_EQ(solve(position_of("wythoff 1e18,5 1e18,5 + nim 3")).value, 3U);
  EXPECT_EQ(solve(position_of("wythoff 161803398,261803398 + nim 3")).moves.at(0).result.terms()[1].text(), "0");
  EXPECT_FALSE(solve(position_of("fibonacci-nim 6000")).value);
  EXPECT_FALSE(solve(position_of("fibonacci-nim 60"), {.limit = 59}).value);
}

TEST(Laws, StrategyStealingAnswersARectangleOfChomp) {
  const SolveOptions outcome_alone{.outcome_only = true, .count_nodes = true};
  const Solution stolen = solve(position_of("chomp 21x19"), outcome_alone);
  EXPECT_TRUE(stolen.outcome == Outcome::win && stolen.nodes == 0U && stolen.moves.empty() && stolen.moves_truncated);
  EXPECT_TRUE(mentions(stolen.notes.at(0), "strategy stealing"));
  EXPECT_EQ(solve(position_of("chomp 1x1"), outcome_alone).outcome, Outcome::lose);
  for (int sides = 1; sides < 36; ++sides) {
    const Position bar = position_of(fmt::format("chomp {}x{}", 1 + sides / 6, 1 + sides % 6));
    const Move move = solve(bar, outcome_alone).moves.at(0);
    EXPECT_EQ(solve(move.result).value, 0U) << bar.text();
  }
}

TEST(Laws, TheEdgesOfTheirRange) {
  const Solution overfull = solve(position_of("staircase 9e18 9e18"));
  EXPECT_TRUE(overfull.outcome == Outcome::win && overfull.moves.empty() && overfull.moves_truncated);
  EXPECT_EQ(outcome_of("moore:2 5:999 0"), Outcome::lose);
  EXPECT_EQ(solve(position_of("kayles ring:1e18"), {.misere = true}).outcome, Outcome::lose);
}

TEST(Laws, BadPositionsNameTheirPlace) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"welter 3 8 3", "coins number 1 and 3 are both on square 3"},
      {"silver-dollar 3 0", "coin number 2: the squares count from 1"},
      {"staircase 1 x", "stair number 2"},
      {"grundy 4 ring:9", "heap number 2"},
      {"sub:1,2 ring:9", "has no rings"},
      {"kayles ring:x", "heap number 1"},
      {"nim 1 9..3", "heap number 2: the range is empty"},
      {"moore:0 1", "1 or more"},
      {"euclid 1,2 3", "pair number 2"},
      {"grid:-1,0/-1,0,0 1,1", "step number 2"},
      {"grid:1,0* 1,1", "for ever"}};
  for (const auto& [words, said] : faults)
    EXPECT_TRUE(mentions(error_of([&text = words] { (void)position_of(text); }), said));
}

TEST(Laws, TypedMovesAreCheckedAndPlayed) {
  const std::vector<std::array<std::string, 4>> moves = {
      {"staircase 0 2 1", "1 from 2", "0 3 0", "2 from 2"},
      {"moore:2 3 3 5", "3 to 0 and 3 to 1", "0 1 5", "3 to 0 3 to 0 5 to 0"},
      {"welter 2 5 6", "6 to 0", "0 2 5", "6 to 5"},
      {"fibonacci-nim 20", "take 2", "18,4", "take 20"},
      {"euclid 25,7", "take 14 from 25", "11,7", "take 8"},
      {"euclid 25, 7", "25,7 to 7,11", "7,11", "25,7 to 7,12"},
      {"fibonacci-nim 18,4", "take 3 from 18", "15,6", "take 5"},
      {"wythoff 5,8", "3 8", "3,8", "3 7"},
      {"kayles ring:9 3", "ring:9 to 7", "7 3", "ring:9 to 6"},
      {"nim 3 5", "take 2 from 3", "1 5", "take 4 from 3"},
      {"grid:-1,-1,0*/0,0,-1 3,3,3", "1,1,3", "1,1,3", "3,3,1"}};
  for (const auto& [words, legal, result, illegal] : moves) {
    const Position position = position_of(words);
    EXPECT_EQ(read_move(position, legal).result.text(), result);
    EXPECT_THROW((void)read_move(position, illegal), InputError) << words;
  }
}

TEST(Slides, TablesAndStrikingAgreeWithTheDefinition) {
  std::mt19937 random(17);
  detail::Budget budget({.threads = 1});
  for (int round = 0; round < rounds(150); ++round) {
    const std::size_t axes = 1 + random() % 4;
    std::vector<std::string> spelled;
    for (auto count = 1 + random() % 4; count > 0; --count) {
      std::vector<int> step(axes);
      for (int& offset : step) offset = random() % 2 == 0 ? 0 : -static_cast<int>(random() % 3);
      step[random() % axes] -= random() % 10 == 0 ? 65 : 1;
      spelled.push_back(fmt::format("{}{}", fmt::join(step, ","), random() % 3 == 0 ? "" : "*"));
    }
    const std::string text = detail::join(spelled, "/");
    std::vector<Heap> sides(axes);
    for (Heap& side : sides) side = random() % (16 / axes);
    sides[random() % axes] += random() % (axes <= 2 ? 300 : 70);
    const Component corner{std::span<const Heap>(sides)};
    const detail::Steps steps = detail::Steps::parse(text);
    const detail::FallingTable table(steps, corner, budget);
    std::set<Component> struck;
    detail::for_each_lost_square(steps, corner, budget, [&](const Component& lost) { struck.insert(lost); });

    const Game game("grid:" + text);
    detail::MemoEvaluator slow(*detail::Access::kind(game).rules(), budget);
    for (Heap index = 0; index < detail::count_squares(corner); ++index) {
      std::vector<Heap> numbers;
      for (Heap rest = index; const Heap side : sides)
        numbers.push_back(std::exchange(rest, rest / (side + 1)) % (side + 1));
      const Component square{std::span<const Heap>(numbers)};
      ASSERT_EQ(table.value(square), slow.value(square))
          << text << " at " << fmt::format("{}", fmt::join(numbers, ","));
      ASSERT_EQ(struck.contains(square), slow.value(square) == 0) << text;
    }
  }
}

TEST(Slides, LostSquaresOnLinesAgreeWithTheTable) {
  std::mt19937 random(18);
  detail::Budget budget({.threads = 1});
  for (int round = 0; round < rounds(100); ++round) {
    const auto step = [&] {
      const auto across = random() % 4;
      return fmt::format("-{},-{}", across, random() % 5 + (across == 0 ? 1 : 0));
    };
    std::string text = (round % 2 == 0 ? "0,-1" : step()) + "*";
    for (auto more = random() % 6; more > 0; --more) text += "/" + step() + (random() % 3 == 0 ? "" : "*");
    const Component corner{random() % 300, 5 + random() % 300};
    const detail::Steps steps = detail::Steps::parse(text);
    const detail::FallingTable table(steps, corner, budget);
    std::vector<Component> lost;
    for (Heap index = 0; index < detail::count_squares(corner); ++index) {
      const Component square{index / (corner[1] + 1), index % (corner[1] + 1)};
      if (table.value(square) == 0) lost.push_back(square);
    }
    std::vector<Component> struck;
    const auto add = [&](const Component& square) { struck.push_back(square); };
    detail::for_each_lost_on_lines(steps, corner, budget, add, random() % 7);
    ASSERT_TRUE(struck == lost) << text;
  }
  // Runs of taken lines that are long enough for the upper levels of bits.
  const detail::Steps queen = detail::Steps::parse("0,-1*/-1,0*/-1,-1*");
  Heap next = 0;
  detail::for_each_lost_square(queen, {300'000, 500'000}, budget, [&](const Component& square) {
    next += square == Component{next, detail::wythoff_partner(next)} ? 1 : 0;
  });
  EXPECT_EQ(next, 300'001U);
}

TEST(Slides, PastTheTableWhoWinsIsStruckOut) {
  const Position position = position_of("grid:-1,0,0*/0,-1,0*/0,0,-1*/-1,-1,-1* 30,41,25");
  const Solution tabled = solve(position, {.moves = Listing::all});
  const Solution struck = solve(position, {.moves = Listing::all, .limit = 10});
  EXPECT_TRUE(tabled.value && !struck.value && !struck.moves.empty());
  EXPECT_EQ(results_of(struck), results_of(tabled));
}

}  // namespace
}  // namespace nimber::test
