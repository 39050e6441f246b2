#include <fmt/format.h>

#include <map>
#include <set>

#include "engines/loopy/node_sets.hpp"
#include "support/positions.hpp"

namespace nimber::test {
namespace {

std::string random_digraph(std::mt19937& random, std::size_t nodes) {
  std::string lines;
  for (std::size_t node = 0; node < nodes; ++node) {
    lines += fmt::format("{}\n", node);
    for (auto edges = random() % 4; edges > 0 && node > 0; --edges)
      lines += fmt::format("{} {}\n", node, random() % (random() % 4 == 0 ? nodes : node));
  }
  return lines;
}

Game digraph_of(const ScratchFile& file) {
  return Game("digraph:" + file.path(), {.graph_format = GraphFormat::edges});
}

/// The slow twin: a position is won or lost within k moves if its options are within k - 1.
std::optional<std::uint64_t> remoteness_by_iteration(const Position& root, bool misere) {
  std::map<std::string, std::vector<std::string>> options;
  for (std::vector<Position> waiting = {root}; !waiting.empty();) {
    const Position position = waiting.back();
    waiting.pop_back();
    if (!options.try_emplace(position.text()).second) continue;
    for (const Move& move : legal_moves(position))
      options[position.text()].push_back(waiting.emplace_back(move.result).text());
  }
  std::map<std::string, std::uint64_t> known;
  const auto is_lost = [&](const std::string& text) {
    return known.contains(text) && (known[text] % 2 == 0) != misere;
  };
  const auto is_won = [&](const std::string& text) { return known.contains(text) && !is_lost(text); };
  for (std::uint64_t moves = 0; moves <= options.size(); ++moves) {
    std::vector<std::string> settled;
    for (const auto& [text, after] : options) {
      const bool wins = (moves % 2 == 1) != misere;
      if (after.empty() ||
          (wins ? std::any_of(after.begin(), after.end(), is_lost) : std::all_of(after.begin(), after.end(), is_won)))
        settled.push_back(text);
    }
    for (const std::string& text : settled) known.try_emplace(text, moves);
  }
  return known.contains(root.text()) ? std::optional(known[root.text()]) : std::nullopt;
}

TEST(Loopy, OneTokenHasItsRemoteness) {
  std::mt19937 random(27);
  const ScratchFile file;
  int draws = 0;
  for (int round = 0; round < rounds(300); ++round) {
    file.write(random_digraph(random, 12));
    const Position token(digraph_of(file), "11");
    const bool misere = round % 3 == 0;
    const std::optional<std::uint64_t> moves = remoteness_by_iteration(token, misere);
    const Solution solution = solve(token, {.misere = misere});
    ASSERT_EQ(solution.remoteness, moves) << file.read();
    EXPECT_EQ(solution.outcome, !moves ? Outcome::draw : ((*moves % 2 == 1) != misere ? Outcome::win : Outcome::lose));
    EXPECT_TRUE(moves || !solution.value);
    for (const Move& move : solution.moves)
      EXPECT_EQ(remoteness_by_iteration(move.result, misere), moves.value_or(0) - 1);
    draws += moves ? 0 : 1;
  }
  EXPECT_GT(draws, 0);
}

TEST(Loopy, CrowdedMovesAreKeptAsBits) {
  std::mt19937 random(65);
  detail::Budget budget;
  for (int round = 0; round < rounds(50); ++round) {
    const std::size_t nodes = 1 + random() % 150;
    detail::Claim claim(budget, "the moves");
    detail::NodeSets followers(claim);
    std::vector<std::set<std::uint32_t>> expected(nodes);
    for (std::uint32_t node = 0; node < nodes; ++node) {
      for (auto moves = random() % (node % 3 == 0 ? 60 : 6); moves > 0; --moves) {
        const auto next = static_cast<std::uint32_t>(random() % (1 + random() % nodes));
        followers.add(next);
        expected[next].insert(node);
      }
      followers.end_set(nodes);
    }
    detail::NodeSets leaders(claim);
    std::vector<std::uint32_t> unvisited = leaders.reverse(followers, budget);
    for (std::size_t node = 0; node < nodes; ++node) {
      std::set<std::uint32_t> found;
      leaders.for_each(node, budget, [&](std::uint32_t leader) { --unvisited[*found.insert(leader).first]; });
      ASSERT_EQ(found, expected[node]);
    }
    EXPECT_EQ(unvisited, std::vector<std::uint32_t>(nodes));
  }
}

/// Whether the engine's replies end the game in its favour against every defence, with no position met twice on the
/// way.
bool always_ends(const Position& won, Solver& solver, std::map<std::string, bool>& ended) {
  if (const auto [entry, is_new] = ended.try_emplace(won.text(), false); !is_new) return entry->second;
  const std::optional<Move> reply = solver.reply(won);
  const std::vector<Move> defences = reply ? legal_moves(reply->result) : std::vector<Move>();
  const auto loses = [&](const Move& defence) { return always_ends(defence.result, solver, ended); };
  return ended[won.text()] = reply && std::all_of(defences.begin(), defences.end(), loses);
}

TEST(Loopy, SumsAgreeWithRetrogradeAnalysisAndWinsEnd) {
  std::mt19937 random(28);
  const ScratchFile file;
  std::map<Outcome, int> seen;
  for (int round = 0; round < rounds(300); ++round) {
    file.write(random_digraph(random, 9));
    const Position tokens(digraph_of(file), fmt::format("{} {} {} + kayles {}", random() % 9, random() % 9,
                                                        round % 4 == 0 ? "4" : "", random() % 4));
    SCOPED_TRACE(file.read() + tokens.text());
    Solver solver({.threads = 1});
    const Solution fast = solver.solve(tokens, {.moves = Listing::all, .count_moves = true, .explain = true});
    const Solution slow = solve(tokens, {.moves = Listing::all, .method = Method::minimax});
    ASSERT_EQ(fast.outcome, slow.outcome);
    EXPECT_EQ(results_of(fast), results_of(slow));
    EXPECT_EQ(fast.winning_moves, std::to_string(slow.moves.size()));
    std::map<std::string, bool> ended;
    EXPECT_TRUE(fast.outcome != Outcome::win || always_ends(tokens, solver, ended));
    EXPECT_TRUE(fast.outcome != Outcome::draw ||
                solver.solve(solver.reply(tokens).value().result).outcome == Outcome::draw);
    ++seen[fast.outcome];
  }
  EXPECT_EQ(seen.size(), 3U);
}

TEST(Loopy, ARuleMayCycleOnlyWhenAsked) {
  const Position circling(Game("lua:if n > 0 then move(n - 1) end if n == 2 then move(3) end"), "3");
  try {
    (void)solve(circling);
    FAIL();
  } catch (const InputError& error) {
    EXPECT_EQ(error.input(), Input::cycle);
  }
  EXPECT_EQ(solve(circling, {.loopy = true}).outcome, Outcome::draw);
  const Solution splitting =
      solve(Position(Game("lua:for k = 1, n - 1 do move(k, n - k) end"), "200"), {.loopy = true});
  EXPECT_EQ(splitting.value, 1U);
  const Game both("lua:for k = 1, n - 1 do move(k, n - k) end if n == 3 then move(3) end");
  for (const char* heaps : {"3", "4", "5", "6", "3 2"}) {
    const std::optional<std::uint64_t> moves = remoteness_by_iteration(Position(both, heaps), false);
    EXPECT_EQ(solve(Position(both, heaps), {.loopy = true}).outcome,
              !moves ? Outcome::draw : static_cast<Outcome>(*moves % 2));
  }
}

TEST(Loopy, DrawsAreWrittenWithoutAValue) {
  const ScratchFile file;
  file.write("1 2\n2 1\n2 3\n3 4\n");
  const std::string read = R"("graphs":[{"file":")" + file.path() + R"(","format":"edges","vertices":4,"edges":4}]})";
  EXPECT_EQ(to_json(solve(Position(digraph_of(file), "1"))),
            R"({"outcome":"DRAW","moves":[],"moves_truncated":false,)" + read);
  EXPECT_TRUE(mentions(error_of([&] { (void)Game("dag:" + file.path()); }), "digraph:"));
  std::string listed;
  write_values(digraph_of(file), 1, 4, {.format = ListFormat::json}, [&](std::string_view text) { listed += text; });
  EXPECT_EQ(listed, "{\"from\":1,\"values\":[null,null,1,0]," + read + "\n");
}

}  // namespace
}  // namespace nimber::test
