#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <mutex>
#include <random>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "engines/search/long_key_table.hpp"
#include "nimber/peers.hpp"
#include "support/positions.hpp"

namespace nimber::test {
namespace {

/// A row of heaps. A move takes a token from each of two neighbours, and an empty heap parts the row.
template <class List>
struct Neighbours {
  using Position = List;

  static void for_each_move(const List& row, const auto& visit) {
    for (std::size_t at = 0; at + 1 < row.size(); ++at) {
      if (row[at] == 0 || row[at + 1] == 0) continue;
      List after = row;
      --after[at];
      --after[at + 1];
      visit(after);
    }
  }
  static void for_each_component(const List& row, const auto& visit) {
    for (auto first = row.begin(); first != row.end();) {
      const auto end = std::find(first, row.end(), 0);
      if (end - first > 1) visit(List(first, end));
      first = end == row.end() ? end : end + 1;
    }
  }
  static List canonical(const List& row) { return std::min(row, List(row.rbegin(), row.rend())); }
  static std::size_t weight(const List& row) { return 10 * row.size(); }
};
using Row = std::vector<std::uint64_t>;

/// The same on 48 plain bytes, with no parts.
struct SixNeighbours {
  using Position = std::array<std::uint64_t, 6>;

  static void for_each_move(const Position& row, const auto& visit) { Neighbours<Position>::for_each_move(row, visit); }
  static void for_each_component(const Position& row, const auto& visit) { visit(row); }
  static Position canonical(const Position& row) { return row; }
};

Value value_by_mex(const Row& row, std::map<Row, Value>& known) {
  if (const auto found = known.find(row); found != known.end()) return found->second;
  std::set<Value> reached;
  Neighbours<Row>::for_each_move(row, [&](const Row& after) { reached.insert(value_by_mex(after, known)); });
  Value value = 0;
  while (reached.contains(value)) ++value;
  return known[row] = value;
}

Row random_row(std::size_t size, std::mt19937& random) {
  Row row(size);
  for (std::uint64_t& heap : row) heap = (random() % 7 + 2) / 3;
  return row;
}

TEST(LongSearch, AgreesWithTheDefinition) {
  std::mt19937 random(21);
  std::map<Row, Value> known;
  for (std::size_t round = 0; round < 60; ++round) {
    const Row row = random_row(round % 12, random);
    const Value expected = value_by_mex(row, known);
    ASSERT_EQ(search_value(Neighbours<Row>(), row).value, expected) << round;
    ASSERT_EQ(search_value(Neighbours<std::string>(), std::string(row.begin(), row.end())).value, expected) << round;
    SixNeighbours::Position six{};
    std::copy_n(row.begin(), std::min(row.size(), six.size()), six.begin());
    ASSERT_EQ(search_value(SixNeighbours(), six).value, value_by_mex({six.begin(), six.end()}, known)) << round;
  }
  // A row of ones is Dawson's Kayles.
  EXPECT_EQ(search_value(Neighbours<Row>(), Row(90, 1)).value, values(Game("0.07"), 90, 90)[0]);
}

TEST(LongSearch, ARuleWithAWeightTakesLongTuples) {
  const auto take_pair = [](const Component& tuple, Moves& move) {
    Neighbours<Row>::for_each_move({tuple.numbers().begin(), tuple.numbers().end()}, [&](const Row& after) {
      std::vector<Copies> parts;
      Neighbours<Row>::for_each_component(after, [&](const Row& part) { parts.push_back({Component(part)}); });
      move.leave(parts);
    });
  };
  const auto weight = [](const Component& tuple) { return static_cast<std::uint32_t>(10 * tuple.size()); };
  const Game game = Game::from_tuple_rule("neighbours", take_pair, {.weight = weight});
  std::mt19937 random(22);
  std::map<Row, Value> known;
  for (std::size_t round = 0; round < 30; ++round) {
    const Row row = random_row(1 + round % 11, random);
    const Solution found = solve(Position::from_components(game, {Component(row)}), {.count_nodes = true});
    ASSERT_EQ(found.value, value_by_mex(row, known)) << round;
  }
}

TEST(LongSearch, AsAGameItHasMovesSumsAndMiserePlay) {
  const Game game = as_game("neighbours", Neighbours<Row>());
  std::mt19937 random(23);
  for (std::size_t round = 0; round < 40; ++round) {
    const Position alone = Position::from_components(game, {to_component(random_row(round % 9, random))});
    const Position sum = alone + position_of("nim " + std::to_string(round % 3));
    SolveOptions options{.moves = Listing::all, .misere = round % 2 == 1};
    const Solution fast = solve(sum, options);
    options.method = Method::minimax;
    ASSERT_EQ(results_of(fast), results_of(solve(sum, options))) << alone.text();
    for (const Move& move : legal_moves(alone)) ASSERT_TRUE(Position(game, move.result.text()) == move.result);
  }
  EXPECT_EQ(from_component<Row>(to_component(Row{5, 0, 7})), (Row{5, 0, 7}));
  EXPECT_TRUE(mentions(error_of([&] { (void)Position(game, "3,1,1"); }), "not a position"));
}

TEST(LongSearch, ThreadsLittleMemoryAndACheckpointChangeNoValue) {
  const Row row = {3, 2, 3, 3, 2, 4, 3, 2, 3, 3, 2, 3, 4, 2, 3};
  const ScratchFile file;
  const SearchOptions saved{.checkpoint = file.path()};
  const SearchResult first = search_value(Neighbours<Row>(), row, saved, {.threads = 1});
  EXPECT_GT(first.nodes, 8000U);
  const SearchResult resumed = search_value(Neighbours<Row>(), row, saved, {.threads = 1});
  EXPECT_EQ(std::pair(resumed.value, resumed.nodes), std::pair(first.value, std::uint64_t{0}));
  EXPECT_EQ(search_value(Neighbours<Row>(), row, {}, {.threads = 3}).value, first.value);
  const SearchResult cramped = search_value(Neighbours<Row>(), row, {}, {.threads = 1, .memory = 600U << 10});
  EXPECT_EQ(cramped.value, first.value);
  EXPECT_GT(cramped.nodes, first.nodes);
}

TEST(LongKeyTable, ForgetsWithinItsMemoryAndNeverMistakesAKey) {
  detail::Budget budget({.threads = 1, .memory = 256U << 10});
  detail::LongKeyTable table(budget, true);
  std::map<Row, detail::Possible> stored;
  std::mt19937 random(24);
  detail::LongKeyTable::KeptKey kept;
  std::size_t hits = 0;
  for (int round = 0; round < 20'000; ++round) {
    // Keys that start one another, or differ in one word; and a few that no shard has room for.
    Row key(round % 5000 == 0 ? 50'000 : 1 + random() % 30);
    key[random() % key.size()] = random() % 16;
    kept.keep(key);
    const std::uint64_t hash = detail::LongKeyTable::hash(kept.key());
    const detail::Possible found = table.find(kept.key(), hash);
    ASSERT_TRUE(found == detail::every_value || found == stored.at(key));
    hits += found != detail::every_value ? 1 : 0;
    table.narrow({kept.key(), stored.try_emplace(key, detail::only(random() % 50)).first->second, 1}, hash);
  }
  std::size_t listed = 0;
  table.for_each([&](const detail::LongKeyTable::Entry& entry) {
    ++listed;
    EXPECT_EQ(entry.possible, stored.at({entry.key.words().begin(), entry.key.words().end()}));
  });
  EXPECT_GT(hits, 500U);
  EXPECT_LT(listed, stored.size() / 2);
}

/// Peers on threads. Each sender's messages keep their order, and are otherwise delayed and mixed at random.
class MixingPeers final : public SearchPeers {
 public:
  static constexpr unsigned count = 3;
  struct Post {
    std::mutex mutex;
    std::array<std::array<std::deque<Message>, count>, count> to_from;
    std::size_t words_of_helpers = 0;

    std::size_t count_words_of_helpers() {
      const std::lock_guard lock(mutex);
      return words_of_helpers;
    }
  };

  MixingPeers(unsigned index, Post& post) : SearchPeers(index, count), own_(index), post_(post), random_(index) {}

  void send(Message message) override {
    // A slow lead leaves the others work to do, however the threads are scheduled.
    if (own_ == 0) std::this_thread::sleep_for(std::chrono::microseconds(100));
    const std::lock_guard lock(post_.mutex);
    if (own_ != 0) post_.words_of_helpers += message.size();
    for (unsigned step = 1; step < count; ++step) post_.to_from[(own_ + step) % count][own_].push_back(message);
  }
  std::optional<Message> receive() override {
    const std::lock_guard lock(post_.mutex);
    std::deque<Message>& waiting = post_.to_from[own_][(own_ + 1 + random_() % (count - 1)) % count];
    if (waiting.empty() || random_() % 8 == 0) return std::nullopt;
    Message message = std::move(waiting.front());
    waiting.pop_front();
    return message;
  }
  std::uint64_t unsent_bytes() override { return random_() % 16 == 0 ? UINT64_MAX : 0; }

 private:
  unsigned own_;
  Post& post_;
  std::mt19937 random_;
};

TEST(SearchPeers, OnThreadsWithLateMessagesChangeNoValue) {
  MixingPeers::Post post;
  std::vector<std::thread> helpers;
  for (unsigned index = 1; index < MixingPeers::count; ++index) {
    helpers.emplace_back([&post, index] {
      MixingPeers(index, post).help({.threads = index, .on_warning = [](const std::string& text) { FAIL() << text; }});
    });
  }
  MixingPeers lead(0, post);
  for (const auto& [game, size] : {std::pair("cram", "4x7"), {"sprouts", "12"}, {"node-kayles", "grid:6x7"}}) {
    const Position position = lead.read_position({game, size}, {});
    EXPECT_EQ(solve(position, {}, {.threads = 1, .peers = &lead}).value, solve(position).value) << game;
  }
  const std::size_t in_normal_play = post.count_words_of_helpers();
  EXPECT_GT(in_normal_play, 1000U);
  for (const auto& words :
       std::vector<std::vector<std::string>>{{"cram", "4x9"}, {"cram", "3x7", "+", "kayles", "9"}, {"sprouts", "7"}}) {
    const Position position = lead.read_position(words, {});
    const SolveOptions misere{.misere = true};
    EXPECT_EQ(solve(position, misere, {.threads = 1, .peers = &lead}).outcome, solve(position, misere).outcome)
        << words[1];
  }
  EXPECT_GT(post.count_words_of_helpers(), in_normal_play + 1000);
  lead.send({});
  for (std::thread& helper : helpers) helper.join();
}

}  // namespace
}  // namespace nimber::test
