#include "engines/search/position_table.hpp"

#include <map>
#include <random>

#include "support/support.hpp"

namespace nimber::test {
namespace {

TEST(PositionTable, ACodeNeverRulesOutAPossibleValue) {
  using detail::PossibleCode;
  std::mt19937_64 random(1);
  EXPECT_EQ(PossibleCode::decode(0), detail::every_value);
  for (int round = 0; round < 20'000; ++round) {
    const Value kept = random() % detail::possible_bits;
    const detail::Possible possible = (random() << random() % 64 & detail::up_to(random() % 60)) | detail::only(kept);
    const detail::Possible decoded = PossibleCode::decode(PossibleCode::encode(possible));
    ASSERT_EQ(decoded & possible, possible);
    ASSERT_EQ(detail::least_of(decoded), detail::least_of(possible));
    ASSERT_EQ(PossibleCode::settles(PossibleCode::encode(possible)), detail::is_settled(possible));
    ASSERT_TRUE(decoded == possible || (possible > detail::up_to(9) && !detail::is_settled(possible)));
  }
}

template <std::size_t words>
void expect_like_a_map() {
  detail::Budget budget({.threads = 1});
  detail::PositionTable<words> table(budget);
  std::map<detail::Bits<words>, detail::Possible> stored;
  std::mt19937_64 random(words);
  // Keys that differ in few bits, as positions do.
  const auto random_key = [&] {
    detail::Bits<words> key;
    for (int bit = 0; bit < 4; ++bit) key.insert(random() % (64 * words));
    return key;
  };
  while (stored.size() < 20'000) {
    if (4 * stored.size() > table.capacity()) table.grow();
    const auto key = random_key();
    table.narrow({key, stored.try_emplace(key, detail::only(random() % 50)).first->second, 1}, table.hash(key));
  }
  std::size_t listed = 0;
  table.for_each([&](const typename detail::PositionTable<words>::Entry& entry) {
    ++listed;
    EXPECT_EQ(entry.possible, stored.at(entry.key));
    EXPECT_EQ(table.find(entry.key, table.hash(entry.key)), entry.possible);
  });
  EXPECT_GT(listed, stored.size() * 99 / 100);
  for (int round = 0; round < 200'000; ++round) {
    const auto key = random_key();
    ASSERT_TRUE(stored.contains(key) || table.find(key, table.hash(key)) == detail::every_value);
  }
}

TEST(PositionTable, GivesBackWholeKeysAndKnowsNoOthers) {
  expect_like_a_map<1>();
  expect_like_a_map<2>();
  expect_like_a_map<4>();
}

TEST(PositionTable, WhenFullItKeepsTheDearAndTheRecent) {
  detail::Budget budget({.threads = 1});
  detail::PositionTable<1> table(budget);
  const auto store = [&](std::uint64_t word, unsigned effort) {
    table.narrow({{{word}}, detail::up_to(2), effort}, detail::PositionTable<1>::hash({{word}}));
  };
  const auto count_kept = [&](std::uint64_t first, std::uint64_t end) {
    std::uint64_t kept = 0;
    for (std::uint64_t word = first; word < end; ++word)
      kept += table.find({{word}}, detail::PositionTable<1>::hash({{word}})) == detail::up_to(2) ? 1 : 0;
    return kept;
  };
  const std::uint64_t few = table.capacity() / 4;
  for (std::uint64_t word = 0; word < 100 * few; ++word) store(word, word < few ? 9 : 2);
  EXPECT_GT(count_kept(0, few), few * 9 / 10);
  EXPECT_GT(count_kept(99 * few, 100 * few), few * 8 / 10);
}

}  // namespace
}  // namespace nimber::test
