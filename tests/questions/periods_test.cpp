#include <fmt/format.h>

#include <random>
#include <set>
#include <tuple>

#include "core/archive.hpp"
#include "support/support.hpp"

namespace nimber::test {
namespace {

TEST(Periods, EveryQuickPublishedOneIsProved) {
  int proved = 0;
  for (const auto& row : read_table("octal_periods.tsv")) {
    if (std::stoull(row[1]) > 20'000'000 || row[0] == "0.376") continue;
    const Period found = find_period(Game(row[0]));
    EXPECT_EQ(found.status, Certainty::proved) << row[0];
    EXPECT_EQ(fmt::format("{} {}", found.preperiod, found.period), row[1] + " " + row[2]) << row[0];
    ++proved;
  }
  EXPECT_EQ(proved, 95);
}

TEST(Periods, OtherSolversMistakesAreNotMade) {
  EXPECT_EQ(find_period(Game("0.00003")).period, 10U);
  EXPECT_EQ(find_period(Game("0.4")).period, 34U);
  EXPECT_EQ(find_period(Game("4.0")).period, 2U);
  EXPECT_EQ(find_period(Game("sub:1,2")).period, 3U);
  EXPECT_EQ(find_period(Game("sub:squares"), {.limit = 24}).status, Certainty::none);
  const Period all_but = find_period(Game("allbut:4,9,26,30"));
  EXPECT_EQ(std::tuple(all_but.preperiod, all_but.period, all_but.saltus), std::tuple(243U, 13014U, 4702U));
}

TEST(Periods, HexadecimalOnesWithASaltusAreOnlyObserved) {
  for (const auto& row : read_table("hexadecimal.tsv")) {
    const Period found = find_period(Game(row[0]), {.limit = 1900});
    EXPECT_EQ(found.status, Certainty::observed) << row[0];
    EXPECT_EQ(fmt::format("{} {}", found.period, found.saltus), row[2] + " " + row[3]) << row[0];
  }
  EXPECT_EQ(values(Game("0.f6"), 1929, 1929)[0], 326U);
  EXPECT_EQ(find_period(Game("0.f6"), {.limit = 1929}).status, Certainty::none);
}

TEST(Periods, EachTheoremHoldsFarPastWhatItLookedAt) {
  std::mt19937 random(5);
  std::set<std::string> theorems;
  for (int i = 0; i < 400; ++i) {
    std::string code = random_code(random, 3, i % 3 == 0 ? "0123456789ABCDEF" : "01234567");
    if (i % 3 == 1) code += "!";
    const Period found = find_period(Game(code), {.limit = 60});
    if (found.status != Certainty::proved) continue;
    theorems.insert(found.theorem);
    const Heap last = 2 * found.checked_to + 30;
    EXPECT_EQ(values(Game(code), 0, last), values_by_definition(Game(code), last)) << code;
  }
  EXPECT_EQ(theorems.size(), 3U);
}

TEST(Periods, DroppedValuesAreComputedAgainForTheProof) {
  const Period tight = find_period(Game("0.354"), {}, {.memory = 28U << 20});
  EXPECT_EQ(std::tuple(tight.theorem, tight.preperiod, tight.period), std::tuple("window theorem", 10061916U, 1180U));
}

TEST(Periods, ThreadsOfASurveyGiveTheRowsOfSingleGames) {
  std::size_t rows = 0;
  const auto compare = [&](const std::string& game, const Period& found) {
    const Period alone = find_period(Game(game), {.limit = 1500}, {.threads = 1});
    EXPECT_EQ(std::tuple(found.status, found.period, found.checked_to, found.max),
              std::tuple(alone.status, alone.period, alone.checked_to, alone.max));
    ++rows;
  };
  survey(expand_codes("?.?7"), 1500, compare, {.threads = 4});
  EXPECT_EQ(rows, 16U);
}

/// Writes a file again with one byte of a field changed, and with a checksum that fits.
void forge(const ScratchFile& from, const ScratchFile& to, const std::string& field, std::size_t byte) {
  const std::string bytes = from.read();
  const detail::Archive original(from.path());
  detail::SavedFile file(to.path());
  detail::ArchiveWriter::save(file, {original.kind(), 1}, [&](detail::ArchiveWriter& writer) {
    std::set<std::string> changed;
    for (std::size_t at = bytes.find('\n') + 1; bytes.compare(at, 10, "nimber xxh") != 0;) {
      std::string name;
      std::size_t width = 0;
      std::size_t length = 0;
      std::istringstream(bytes.substr(at, 100)) >> name >> width >> length;
      at = bytes.find('\n', at) + 1;
      std::string content = bytes.substr(at, width * length);
      if (name == field && changed.insert(name).second) content.at(byte) ^= 1;
      writer.put_field(name, width, content);
      at += content.size() + 1;
    }
  });
}

/// Also in three shares, which must give the same.
Verification verify_both_ways(const std::string& path) {
  const Verification whole = verify(path, {.threads = 3});
  std::vector<std::string> reports;
  for (std::size_t index = 0; index < 3; ++index) reports.push_back(verify_share(path, index, 3));
  const Verification shared = verify_from_shares(path, reports);
  EXPECT_EQ(shared.ok, whole.ok) << shared.finding << whole.finding;
  EXPECT_TRUE(!whole.ok || shared.finding == whole.finding) << shared.finding;
  return whole;
}

TEST(Verify, ThreadsAcceptTrueCertificatesAndRefuseForgedOnes) {
  const ScratchFile forged;
  for (const char* game : {"kayles", "0.16", "sub:2,5,7", "allbut:2,3", "sub:3..1e9", "nim", "0.F1"}) {
    const ScratchFile certificate;
    const Period period = find_period(Game(game), {.limit = 1U << 20, .certificate = certificate.path()});
    ASSERT_EQ(period.status, Certainty::proved) << game;
    const Verification result = verify_both_ways(certificate.path());
    EXPECT_TRUE(result.ok) << result.finding;
    EXPECT_TRUE(mentions(result.finding, fmt::format("G(n + {})", period.period)));
    for (const auto& [field, byte] : {std::pair("period", 0),
                                      {"preperiod", 0},
                                      {"saltus", 0},
                                      {"theorem", 1},
                                      {"window", 0},
                                      {"mask", 0},
                                      {"landmark_stride", 0},
                                      {"head", 40},
                                      {"values", 8},
                                      {"landmark_values", 100}}) {
      if (!detail::Archive(certificate.path()).has(field)) continue;
      forge(certificate, forged, field, byte);
      EXPECT_FALSE(verify_both_ways(forged.path()).ok) << game << " " << field;
    }
    // What cannot be checked must be said.
    forge(certificate, forged, "checked_to", 0);
    const Verification later = verify(forged.path());
    EXPECT_TRUE(!later.ok || mentions(later.finding, "only checked to be late enough")) << game;
  }
}

TEST(Verify, AnyChangedByteIsFound) {
  const ScratchFile certificate;
  (void)find_period(Game("0.75"), {.certificate = certificate.path()});
  const std::string bytes = certificate.read();
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] ^= 4;
    certificate.write(changed);
    ASSERT_FALSE(verify(certificate.path()).ok) << at;
  }
}

TEST(Verify, RechecksTheValuesAndCountsOfCheckpoints) {
  for (const auto& [game, to] : {std::pair("0.106", 4'300'000),
                                 {"0.007", 3000},
                                 {"sub:squares", 3000},
                                 {"lua:if n > 0 then move(n // 2) end", 99}}) {
    const ScratchFile checkpoint;
    const ScratchFile forged;
    (void)scan(Game(game), to, {.checkpoint = checkpoint.path()});
    const Verification result = verify_both_ways(checkpoint.path());
    EXPECT_TRUE(result.ok) << result.finding;
    forge(checkpoint, forged, game[0] == '0' ? "tally" : "values", 32);
    EXPECT_FALSE(verify_both_ways(forged.path()).ok) << game;
    const std::string report = verify_share(checkpoint.path(), 0, 1);
    EXPECT_TRUE(mentions(error_of([&] { (void)verify_from_shares(forged.path(), {report}); }), "another file"));
  }
}

TEST(Verify, ChecksWhatOnlyAResumedRunWouldUse) {
  const ScratchFile checkpoint;
  const ScratchFile forged;
  (void)scan(Game("0.106"), 600'000, {.checkpoint = checkpoint.path()});
  ASSERT_TRUE(verify(checkpoint.path()).ok);
  // Its landmarks are all in the head.
  for (const auto& [field, byte] :
       {std::pair("reach", 3), {"landmark_stride", 2}, {"landmark_ends", 0}, {"landmark_values", 100}}) {
    forge(checkpoint, forged, field, byte);
    EXPECT_FALSE(verify(forged.path()).ok) << field;
  }
}

TEST(Checkpoints, AResumedScanEqualsAnUnbrokenOne) {
  for (const auto& [game, to] : {std::pair("0.167", 6'000'000),
                                 {"0.6", 40000},
                                 {"kayles", 300},
                                 {"0.3F", 300},
                                 {"8!.0", 200},
                                 {"sub:squares", 9000},
                                 {"sub:2,9,40", 150},
                                 {"nim", 99}}) {
    const ScratchFile checkpoint;
    const auto facts = [](const Statistics& s) {
      return std::tuple(s.counts, s.first_at, s.max_at, s.last_zero, s.rare_heaps, s.last_rare, s.mask);
    };
    for (const int last : {to / 7, to * 3 / 4, to, to / 2}) {
      EXPECT_EQ(facts(scan(Game(game), last, {.checkpoint = checkpoint.path()})), facts(scan(Game(game), last)))
          << game << " to " << last;
    }
  }
}

// Written by format version 1. Never write them again: every later version must read them as they are.
TEST(Checkpoints, FilesOfFormatOneStillOpen) {
  const std::string data = NIMBER_TEST_DATA;
  EXPECT_TRUE(verify(data + "/format1/kayles.certificate").ok);
  for (const char* game : {"0.167", "sub:squares"}) {
    const ScratchFile copy;
    std::ofstream(copy.path(), std::ios::binary)
        << std::ifstream(data + "/format1/" + (game[0] == '0' ? "0.167" : "squares") + ".checkpoint", std::ios::binary)
               .rdbuf();
    EXPECT_TRUE(verify(copy.path()).ok);
    // The second scan reads what the first has saved.
    for (const Heap last : {9000, 20000}) {
      EXPECT_EQ(to_json(scan(Game(game), last, {.checkpoint = copy.path()})), to_json(scan(Game(game), last)));
      EXPECT_TRUE(verify(copy.path()).ok);
    }
  }
}

}  // namespace
}  // namespace nimber::test
