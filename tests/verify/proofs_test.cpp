#include <fmt/format.h>

#include "certify/certificate.hpp"
#include "model/option_batch.hpp"
#include "support/definition.hpp"

namespace nimber::test {
namespace {

std::string proof_of(const Position& position, SolveOptions options = {}) {
  const ScratchFile file;
  options.certificate = file.path();
  (void)solve(position, options, {.threads = 1});
  return file.read();
}

Verification verify_text(const std::string& text, const Limits& limits = {.threads = 1}) {
  const ScratchFile file;
  file.write(text);
  return verify(file.path(), limits);
}

std::vector<std::string> lines_of_proof(const std::string& text) {
  const std::vector<std::string_view> lines = detail::words_of(text, "\n");
  return {lines.begin(), lines.end()};
}

std::size_t index_of_question(const std::vector<std::string>& lines) {
  const auto is_question = [](const std::string& line) { return line.starts_with("question "); };
  return static_cast<std::size_t>(std::find_if(lines.begin(), lines.end(), is_question) - lines.begin());
}

std::string with_value_flipped(const std::string& line, int bits) {
  const std::size_t start = line.rfind(' ') + 1;
  return line.substr(0, start) + std::to_string(std::stoi(line.substr(start)) ^ bits);
}

Position random_game_on_sets(std::mt19937& random) {
  const auto element = [&](unsigned long near) { return fmt::format("e{}", near + random() % 4); };
  std::vector<SetMove> moves(12 + random() % 14);
  for (SetMove& move : moves) {
    const auto near = random() % 14;
    move.needs = {element(near)};
    if (const std::string second = element(near); random() % 2 == 0 && second != move.needs[0])
      move.needs.push_back(second);
    if (const std::string third = element(near + 4); random() % 2 == 0) move.takes = {third};
  }
  return {Game::from_sets("random", moves), "all"};
}

Position random_provable_position(std::mt19937& random) {
  const auto kind = random() % 5;
  if (kind == 0) return random_game_on_sets(random);
  std::string text;
  if (kind == 1) {
    const auto columns = 3 + random() % 4;
    for (std::size_t cell = 0; cell < 4 * columns; ++cell)
      text += std::string(cell > 0 && cell % columns == 0 ? "/" : "") + (random() % 8 == 0 ? '#' : '.');
    return position_of("cram " + text);
  }
  const auto vertices = kind == 2 ? 14 + random() % 6 : 10 + random() % 3;
  for (std::size_t edge = 0; edge < vertices * 3 / 2; ++edge) {
    const auto from = random() % vertices;
    text += fmt::format("{}{}-{}", edge == 0 ? "" : ",", from, (from + 1 + random() % 4) % vertices);
  }
  return {Game(std::array{"node-kayles", "arc-kayles", "graph-kayles"}[kind - 2]), text};
}

TEST(Proofs, ShowWhatTheDefinitionGives) {
  std::mt19937 random(27);
  for (int round = 0; round < rounds(30); ++round) {
    const Position position = random_provable_position(random);
    SCOPED_TRACE(position.text());
    detail::Budget budget;
    std::optional<detail::MemoEvaluator> slow;
    const Value value = value_by_definition(position, slow, budget);
    EXPECT_TRUE(mentions(verify_text(proof_of(position)).finding, fmt::format("has the value {},", value)));
    EXPECT_TRUE(mentions(verify_text(proof_of(position, {.outcome_only = true})).finding,
                         value == 0 ? "to move loses" : "to move wins"));
    const Outcome misere = solve(position, {.moves = Listing::none, .method = Method::minimax, .misere = true}).outcome;
    EXPECT_TRUE(mentions(verify_text(proof_of(position, {.misere = true})).finding,
                         misere == Outcome::lose ? "loses in misère play" : "wins in misère play"));
  }
}

TEST(Proofs, ThreadsCheckSymmetriesPairingsAndWideBoards) {
  for (const char* words : {"cram 2x35", "cram 1x128", "cram 4x6", "node-kayles queens:9", "node-kayles grid:2x70",
                            "node-kayles petersen:17,2", "node-kayles cycle:40", "graph-kayles star:30", "sprouts 7"}) {
    const Position position = position_of(words);
    const Verification result = verify_text(proof_of(position), {.threads = 3});
    EXPECT_TRUE(result.ok && mentions(result.finding, fmt::format("has the value {},", *solve(position).value)))
        << words << ": " << result.finding;
  }
  const std::string misere = proof_of(position_of("cram 3x10 + nim 1"), {.misere = true});
  EXPECT_TRUE(mentions(verify_text(misere, {.threads = 3}).finding, "misère value 1"));
  // Here shifts and symmetries together give one set several images.
  EXPECT_TRUE(verify_text(proof_of(position_of("graph-kayles queens:4"), {.misere = true})).ok);
}

TEST(Proofs, EachChangedDroppedOrAddedClaimIsCaught) {
  for (const auto& [words, misere] : {std::pair("cram 3x7", false),
                                      {"node-kayles grid:3x9", false},
                                      {"sprouts 4", false},
                                      {"cram 4x7", true},
                                      {"sprouts 6", true}}) {
    const std::vector<std::string> lines = lines_of_proof(proof_of(position_of(words), {.misere = misere}));
    const std::size_t question = index_of_question(lines);
    ASSERT_GT(lines.size(), question + 5) << words;
    int dropped = 0;
    int missed = 0;
    for (std::size_t at = question; at < lines.size(); at += 1 + lines.size() / rounds(30)) {
      SCOPED_TRACE(fmt::format("{}: {}", words, lines[at]));
      const std::string false_claim = with_value_flipped(lines[at], 1 + static_cast<int>(at % 3));
      std::vector<std::string> changed = lines;
      changed[at] = false_claim;
      if (at == question && misere) continue;  // A position lacks many values.
      const Verification result = verify_text(detail::join(changed, "\n"));
      EXPECT_TRUE(!result.ok && mentions(result.finding, fmt::format(", line {}: ", at + 1))) << result.finding;
      changed = lines;
      changed.push_back(false_claim);
      EXPECT_TRUE(
          mentions(verify_text(detail::join(changed, "\n")).finding, fmt::format(", line {}: ", lines.size() + 1)));
      changed = lines;
      changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(at));
      ++dropped;
      missed += verify_text(detail::join(changed, "\n")).ok ? 0 : 1;
    }
    // Now and then a later claim serves in place of one.
    EXPECT_GE(4 * missed, 3 * dropped) << words;
  }
}

TEST(Proofs, SharesTogetherCheckEveryClaim) {
  std::vector<std::string> lines = lines_of_proof(proof_of(position_of("cram 3x7")));
  const ScratchFile file;
  const auto verify_in_shares = [&] {
    file.write(detail::join(lines, "\n"));
    return verify_from_shares(file.path(), {verify_share(file.path(), 0, 2), verify_share(file.path(), 1, 2)});
  };
  EXPECT_EQ(verify_in_shares().finding, verify_text(detail::join(lines, "\n")).finding);
  const std::string report = verify_share(file.path(), 0, 1);
  for (const char* added : {"7 0", "3 1"}) {
    lines.insert(lines.end() - (added[0] == '3' ? 1 : 0), added);
    EXPECT_TRUE(mentions(verify_in_shares().finding, "'7' is not shown to have the value 0"));
    EXPECT_TRUE(mentions(error_of([&] { (void)verify_from_shares(file.path(), {report}); }), "another file"));
  }
}

/// The rules of a search, with a fault that strikes one component in so many.
class PlantedFault final : public detail::SearchRules {
 public:
  enum class Kind : std::uint8_t { lost_move, false_equal, false_theorem };

  PlantedFault(const detail::Rules& rules, Kind kind, std::uint64_t one_in)
      : right_(rules.search_rules()), kind_(kind), one_in_(one_in) {}

  [[nodiscard]] std::size_t key_bytes() const override { return right_->key_bytes(); }
  void add_moves(const void* component, std::vector<detail::SearchKey>& positions) const override {
    const std::size_t before = positions.size();
    right_->add_moves(component, positions);
    if (strikes(Kind::lost_move, component)) positions.resize(before + (positions.size() - before) / 2);
  }
  void add_sums(std::span<const detail::SearchKey> positions, detail::SumList& sums) const override {
    const std::size_t before = sums.parts.size();
    right_->add_sums(positions, sums);
    for (detail::SearchKey& part : std::span(sums.parts).subspan(before)) {
      if (strikes(Kind::false_equal, part.data()) && (part[0] & (part[0] - 1)) != 0) part[0] &= part[0] - 1;
    }
  }
  [[nodiscard]] detail::SearchEstimate estimate(const void* component) const override {
    return {right_->estimate(component).weight, strikes(Kind::false_theorem, component) ? 0 : UINT64_MAX};
  }

 private:
  [[nodiscard]] bool strikes(Kind kind, const void* component) const {
    return kind == kind_ && detail::mix_bits(*static_cast<const std::uint64_t*>(component)) % one_in_ == 0;
  }

  std::unique_ptr<detail::SearchRules> right_;
  Kind kind_;
  std::uint64_t one_in_;
};

TEST(Proofs, NoFaultOfTheSolverGivesAProofOfAWrongValue) {
  const Position position = position_of("node-kayles grid:3x8");
  const Value truth = *solve(position).value;
  const detail::Sum& sum = detail::Access::sum(position);
  using Kind = PlantedFault::Kind;
  for (const Kind kind : {Kind::lost_move, Kind::false_equal, Kind::false_theorem}) {
    int wrong_values = 0;
    for (std::uint64_t one_in = 3; one_in < 15; ++one_in) {
      detail::Budget budget({.threads = 1});
      const PlantedFault rules(*sum.summands[0].term->rules(), kind, one_in);
      const auto engine = detail::SearchEngine::make(rules, {}, budget);
      const Value found = engine->value({&sum.summands[0].term->pieces()[0].component, 1});
      if (found == truth) continue;
      ++wrong_values;
      const ScratchFile file;
      const std::string refusal = error_of([&] {
        detail::Certificate(sum, {.certificate = file.path()}, budget)
            .write(*engine, true, static_cast<unsigned>(found));
      });
      EXPECT_TRUE(refusal.empty() ? !verify(file.path()).ok : mentions(refusal, "contradicts")) << refusal;
    }
    EXPECT_GT(wrong_values, 0);
  }
}

TEST(Proofs, FalseAndUnreadableLinesAreNamed) {
  const std::string path = "nimber proof 1\nplay normal;\ngame node-kayles 4;\njoin 1 0 2;\njoin 2 3;\n";
  const std::string lands = "[Positions+Nimber]\n";
  for (const auto& [text, finding] : std::vector<std::pair<std::string, std::string>>{
           {path + "symmetry 1 0 2 3;", "line 6: it does not take the moves"},
           {path + "symmetry 0 0 2 3;", "line 6: it takes two elements to one"},
           {path + "twins 0 3;", "line 6: it does not take the moves"},
           {path + "join 0 2;\nshift 1;", "line 7: it does not take the moves"},
           {path + "shift 1;\njoin 0 2;", "line 7: 'join' with 2 words has no place"},
           {path + "small 12;", "line 6: the size '12'"},
           {path + "question 1f is 0", "line 6: its answer is not shown: '1f' is not a position"},
           {path + "question f is 0", "line 6: its answer is not shown: its part f is not listed"},
           {path + "question f is 0\nf =3,2,1,0 0", "line 7: 'f' is not shown to have the value 0: its pairing"},
           {path + "question 1 is 1\n1 -- 1", "more hints than moves"},
           {path + "question 3 is 0\n3 aa 0", "the reply to its move 0 is not legal"},
           {path + "question 1 is 1\n1 - 1\n3 -- 2", "line 8: '3' is not shown to have the value 2: no option"},
           {"nimber proof 1\nplay misere;\ngame cram 1x9;\nsmall 7;", "line 4: 'small' has no place"},
           {"nimber proof 1\nplay normal;\ngame cram 99x99;", "line 3: the board"},
           {"nimber proof 1\nplay normal;\ngame rule.lua 1;", "line 3: the game 'rule.lua' is unknown"},
           {lands + "22 1\n222 1", "line 3: '222' is not shown to have the value 1: its move"},
           {lands + "0*2 0", "line 2: '0*2' is not shown to have the value 0: an option has the part"},
           {lands + "1A|2 0", "line 2: a letter is written only once"},
           {lands + "0*81 0", "line 2: a land has over 240 lives"},
           {lands + "22 one", "line 2: the value 'one'"}}) {
    const Verification result = verify_text(text);
    EXPECT_TRUE(!result.ok && mentions(result.finding, finding)) << result.finding;
  }
  EXPECT_TRUE(verify_text("\xEF\xBB\xBF[Positions+Nimber]\r\n22.}]! 1\r\n\r\n0 0\r\nZ(26)B|Bn(26) 1\r\n").ok);
  EXPECT_TRUE(mentions(error_of([] { (void)verify_text("nimber proof 2\n"); }), "newer nimber"));
}

TEST(Proofs, AHostileFileMeetsTheLimits) {
  const std::string many_moves =
      "[Positions+Nimber]\n0*3.1.11.111.1111.2.22.222.2222.12.112.122.1122.1212.1112.1222 0\n";
  EXPECT_EQ(limit_of([&] { (void)verify_text(many_moves, {.threads = 1, .memory = 1U << 20}); }), Limit::memory);
  std::string long_trees = "nimber proof 1\nplay misere;\ngame sets 16;\n";
  for (int element = 0; element < 16; ++element)
    long_trees += fmt::format("move {} -> {} {};\n", element, (element + 1) % 16, (element + 5) % 16);
  long_trees += "question ffff is 0\n";
  EXPECT_EQ(limit_of([&] { (void)verify_text(long_trees, {.threads = 1, .memory = 1U << 18}); }), Limit::memory);
  EXPECT_EQ(limit_of([&] { (void)verify_text(long_trees, {.threads = 1, .seconds = 1e-9}); }), Limit::time);
}

TEST(Proofs, AreWrittenWhateverTheSearchHasForgotten) {
  const Position position = position_of("cram 4x7");
  const ScratchFile file;
  detail::Budget budget({.threads = 1});
  const detail::Sum& sum = detail::Access::sum(position);
  const auto rules = sum.summands[0].term->rules()->search_rules();
  const auto blank = detail::SearchEngine::make(*rules, {}, budget);
  detail::Certificate(sum, {.certificate = file.path()}, budget).write(*blank, false, 0);
  EXPECT_TRUE(mentions(verify(file.path()).finding, "cram on 4x7 does not have the value 0"));
}

}  // namespace
}  // namespace nimber::test
