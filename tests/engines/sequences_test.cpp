#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <tuple>

#include "model/period_search.hpp"
#include "support/support.hpp"

namespace nimber::test {
namespace {

std::vector<Value> numbers_in(const std::string& list) {
  std::vector<Value> numbers;
  for (const std::string_view number : detail::split(list, ',')) numbers.push_back(detail::parse_size(number, ""));
  return numbers;
}

std::vector<Value> terms_like(std::string what, std::size_t count) {
  const bool zeros = what.starts_with("zeros:");
  if (zeros) what.erase(0, 6);
  std::vector<Value> terms;
  const std::map<std::string, std::string> tables = {
      {"wythoff_antidiagonals", "wythoff"},
      {"nim_product_antidiagonals", "coins:turtles*turtles"},
      {"slides_1,0/1,1/2,3/1,2/0,1_antidiagonals", "grid:-1,0*/-1,-1*/-2,-3*/-1,-2*/0,-1*"}};
  if (tables.contains(what)) {
    const auto table = value_table(Game(tables.at(what)), 0, 20);
    for (std::size_t sum = 0; terms.size() < count; ++sum) {
      for (std::size_t x = 0; x <= sum; ++x) terms.push_back(table[sum - x][x]);
    }
  } else {
    const std::vector<Value> all = values(Game(what == "squares" || what == "primes" ? "sub:" + what : what), 0, 2000);
    for (Heap heap = 0; heap < all.size(); ++heap) {
      if (!zeros || all[heap] == 0) terms.push_back(zeros ? heap : all[heap]);
    }
  }
  terms.resize(count);
  return terms;
}

TEST(Sequences, MatchTheOeis) {
  for (const auto& row : read_table("oeis.tsv")) {
    const std::vector<Value> published = numbers_in(row[3]);
    if (row[2].starts_with("node_kayles") || row[2].starts_with("chomp")) continue;
    EXPECT_EQ(terms_like(row[2], published.size()), published) << row[0];
  }
}

TEST(Sequences, GamesOnceListedAsOneDifferFirstAtHeap519) {
  const std::vector<Value> a = values(Game("0.161"), 0, 600);
  const std::vector<Value> b = values(Game("0.36"), 0, 600);
  EXPECT_EQ(std::mismatch(a.begin() + 10, a.end(), b.begin() + 10).first - a.begin(), 519);
}

TEST(Sequences, WideCodesAgreeWithTheDefinition) {
  const std::vector<std::string> digits = {
      "0",  "1",  "2",  "3",  "7",   "8",    "9",      "C",     "F",     "4!",    "8!",    "F!",
      "8?", "E?", "4=", "F=", "{4}", "{2+}", "{1,3+}", "{2+}!", "{0+}=", "{3+}?", "{2+}?", "{2,5}!"};
  const std::vector<std::string> first = {"0", "0", "0", "4", "8", "4!", "8?", "{2+}!", "{2+}=", "{3+}"};
  std::mt19937 random(3);
  for (int i = 0; i < 250; ++i) {
    std::string code = first[random() % first.size()] + ".";
    for (auto count = 1 + random() % 2; count > 0; --count) code += digits[random() % digits.size()];
    if (i % 4 == 0) code += i % 8 == 0 ? "[3]" : "[" + digits[random() % digits.size()] + digits[random() % 9] + "]";
    const Heap last = code.find('+') == std::string::npos ? 45 : 22;
    EXPECT_EQ(values(Game(code), 0, last), values_by_definition(Game(code), last)) << code;
  }
}

TEST(Sequences, SubtractionGamesAndTheirProvedPeriodsAgreeWithTheDefinition) {
  std::mt19937 random(4);
  for (int i = 0; i < 200; ++i) {
    std::string spelling = i % 2 == 0 ? "sub:" : "allbut:";
    for (auto count = 1 + random() % 3; count > 0; --count) {
      const auto first = 1 + random() % 12;
      spelling += fmt::format("{}..{},", first, first + (random() % 3 == 0 ? random() % 6 : 0));
    }
    const Game game(spelling);
    const std::vector<Value> expected = values_by_definition(game, 700);
    EXPECT_EQ(values(game, 0, 700), expected) << spelling;
    const Period period = find_period(game);
    ASSERT_EQ(period.status, Certainty::proved) << spelling;
    const auto holds_at = [&](Heap heap) { return expected[heap + period.period] == expected[heap] + period.saltus; };
    for (Heap heap = period.preperiod; heap + period.period <= 700; ++heap) ASSERT_TRUE(holds_at(heap)) << spelling;
    EXPECT_TRUE(period.preperiod == 0 || !holds_at(period.preperiod - 1)) << spelling;
  }
}

TEST(Sequences, NamedSetsAgreeWithTheDefinitionOnEveryKernel) {
  for (const auto& [spelling, last] : {std::pair("sub:squares", 20000),
                                       {"sub:squares", 4000},
                                       {"sub:primes", 1500},
                                       {"sub:fibonacci", 40000},
                                       {"sub:triangular", 6000},
                                       {"sub:factorials", 41000},
                                       {"sub:powers:4", 5000}}) {
    const std::vector<Value> expected = values_by_definition(Game(spelling), last);
    EXPECT_EQ(values(Game(spelling), 0, last), expected) << spelling;
    const std::string sum = std::to_string(std::accumulate(expected.begin(), expected.end(), Value{0}));
    for (const std::string& kernel : kernels())
      EXPECT_EQ(scan(Game(spelling), last, {.kernel = kernel}).sum, sum) << kernel;
  }
}

TEST(Sequences, NamedSetsHoldTheirAmounts) {
  const std::vector<std::pair<std::string, std::string>> sets = {
      {"sub:triangular", "sub:1,3,6,10,15,21,28,36,45,55,66,78,91,105,120"},
      {"sub:factorials", "sub:1,2,6,24,120"},
      {"sub:powers:2", "sub:1,2,4,8,16,32,64,128"},
      {"SUB:Powers:1e18", "sub:1"}};
  for (const auto& [named, listed] : sets)
    EXPECT_EQ(values(Game(named), 0, 135), values(Game(listed), 0, 135)) << named;
  EXPECT_TRUE(mentions(error_of([] { (void)Game("sub:powers"); }), "sub:powers:3"));
  EXPECT_TRUE(mentions(error_of([] { (void)Game("sub:powers:1"); }), "at least 2"));
}

// OEIS A355556 and A019307.
TEST(Sequences, EndlessSetsTakeAByteForEachHeap) {
  const auto firsts = [](const char* game) { return scan(Game(game), 4'000'000, {}, {.memory = 8U << 20}).first_at; };
  using Firsts = std::vector<std::optional<Heap>>;
  EXPECT_EQ(firsts("sub:factorials"), (Firsts{0, 1, 2, 6, 5050, 5056, 5064, 40520, 40696, 630373}));
  EXPECT_EQ(firsts("sub:fibonacci"),
            (Firsts{0, 1, 2, 3, 8, 9, 144, 145, 167, 627, 2677, 2725, 2726, 12071, 48652, 206025}));
  // A byte each would fit, but the values outgrow it.
  const Limits limits{.memory = 1U << 30, .seconds = 30};
  EXPECT_TRUE(mentions(error_of<LimitError>([&] { (void)scan(Game("sub:squares"), 1'000'000'000, {}, limits); }),
                       "a table of 1000000001 values"));
}

TEST(Sequences, AnEndlessSetResumesBeforeAndAfterItsValuesOutgrowAByte) {
  const ScratchFile file;
  const Game game("sub:squares");
  for (const Heap last : {0, 1000, 4001, 20000, 30000}) {
    EXPECT_EQ(to_json(scan(game, last, {.checkpoint = file.path()})), to_json(scan(game, last)));
    EXPECT_TRUE(verify(file.path()).ok) << last;
  }
}

TEST(Sequences, ScanCountsWhatValuesLists) {
  for (const char* spelling : {"kayles", "0.137", "0.6", "sub:2,5,7", "sub:3..8", "nim", "allbut:2,3", "0.4",
                               "lua:if n > 2 then move(n // 3) end"}) {
    const std::vector<Value> all = values(Game(spelling), 0, 5001);
    const Statistics found = scan(Game(spelling), 5001);
    std::vector<std::uint64_t> counts(found.max + 1);
    for (const Value value : all) ++counts.at(value);
    EXPECT_EQ(found.counts, counts) << spelling;
    std::vector<std::optional<Heap>> firsts(found.max + 1);
    for (Heap heap = all.size(); heap-- > 0;) firsts[all[heap]] = heap;
    EXPECT_EQ(found.first_at, firsts) << spelling;
    EXPECT_EQ(found.max_at, static_cast<Heap>(std::max_element(all.begin(), all.end()) - all.begin())) << spelling;
    EXPECT_EQ(found.last_zero, static_cast<Heap>(all.rend() - std::find(all.rbegin(), all.rend(), 0) - 1)) << spelling;
  }
}

// Grossman's and Czajka's figures for Officers.
TEST(Sequences, ScanFindsThePublishedRareHeaps) {
  const Statistics found = scan(Game("officers"), 100000);
  EXPECT_EQ(std::tuple(found.rare_heaps, found.last_rare, found.mask, found.zeros, found.last_zero),
            std::tuple(1584U, 20627U, 0x1EEU, 14U, 408U));
}

Value square_by_definition(const detail::Rules& rules, const Component& square, std::map<Component, Value>& known) {
  if (const auto found = known.find(square); found != known.end()) return found->second;
  detail::Budget budget({.threads = 1});
  std::vector<bool> seen(200);
  rules.for_each_option(square, budget, [&](const detail::Option& option) {
    seen[square_by_definition(rules, option.parts[0].component, known)] = true;
    return true;
  });
  return known[square] = mex_of(seen);
}

TEST(Grids, TablesAgreeWithTheDefinition) {
  for (const char* spelling : {"king", "rook", "queen", "knight", "grid:-1,3/0,-1", "grid:2,-1/-3,1/-1,0"}) {
    for (const char* board : {"", "9x14"}) {
      const Game game(spelling, {board});
      const auto table = value_table(game, 0, 12);
      std::map<Component, Value> known;
      for (Heap x = 0; x < table.size(); ++x) {
        for (Heap y = 0; y < table[x].size(); ++y) {
          ASSERT_EQ(table[x][y], square_by_definition(*detail::Access::kind(game).rules(), {x, y}, known))
              << spelling << board;
        }
      }
    }
  }
}

TEST(PeriodSearch, FindsThePeriodThatTryingEveryShiftFinds) {
  std::mt19937 random(4);
  detail::Budget budget;
  for (int round = 0; round < 3000; ++round) {
    // Long runs that nearly repeat are what make shifts overlap.
    std::vector<std::uint32_t> values;
    const std::size_t period = 1 + random() % 12;
    const auto saltus = static_cast<std::uint32_t>(round % 2 * random() % 3);
    for (std::size_t at = 0, size = 13 + random() % 90; at < size; ++at)
      values.push_back(at < period || random() % 40 == 0 ? random() % 2 : values[at - period] + saltus);
    std::optional<std::pair<Heap, Heap>> expected;
    for (std::size_t shift = values.size() / 3; shift > 0; --shift) {
      const std::int64_t rise = std::int64_t{values.back()} - values.end()[-1 - static_cast<std::ptrdiff_t>(shift)];
      std::size_t start = values.size() - shift;
      while (start > 0 && values[start - 1] + rise == values[start - 1 + shift]) --start;
      const std::size_t length = values.size() - start;
      if ((rise == 0 || (rise > 0 && round % 2 == 1)) &&
          length >= std::max({values.size() / 2, 3 * shift, std::size_t{12}}))
        expected = {start, shift};
    }
    const auto found = detail::PeriodSearch(std::span<const std::uint32_t>(values), round % 2 == 1, budget).observed();
    ASSERT_EQ(found ? std::optional(std::pair(found->preperiod, found->period)) : std::nullopt, expected) << round;
  }
}

}  // namespace
}  // namespace nimber::test
