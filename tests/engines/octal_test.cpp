#include <algorithm>
#include <random>

#include "engines/octal/engine.hpp"
#include "support/support.hpp"

namespace nimber::test {
namespace {

using detail::OctalValue;

/// The definition once more, without the cost of listing options, so that long runs can be compared.
std::vector<OctalValue> octal_by_definition(const detail::Code& code, std::size_t count) {
  std::vector<OctalValue> found(count);
  std::vector<char> seen;
  for (std::size_t heap = 1, range = 2; heap < count; ++heap) {
    seen.assign(range + 1, 0);
    for (std::size_t take = 0; take <= std::min<Heap>(heap, code.longest_take()); ++take) {
      const detail::Digit& digit = code.digit(take);
      const std::size_t rest = heap - take;
      if (digit.allows(rest == 0 ? 0 : 1)) seen[found[rest]] = 1;
      const std::size_t half =
          digit.allows(2) ? detail::excess(rest, digit.constraint == detail::Constraint::none ? 0 : 1) / 2 : 0;
      char* const marks = seen.data();
      const OctalValue* const values = found.data();
      for (std::size_t small = 1; small <= half; ++small) marks[values[small] ^ values[rest - small]] = 1;
    }
    found[heap] = static_cast<OctalValue>(std::find(seen.begin(), seen.end(), 0) - seen.begin());
    range = std::max<std::size_t>(range, detail::xor_range(found[heap]));
  }
  return found;
}

struct EngineRun {
  std::vector<OctalValue> values;
  std::vector<Value> masks;
  Heap last_rare = 0;
  std::optional<detail::PlaneShape> shape;  ///< That the next planes would have.
};

EngineRun run_engine(const std::string& code, const std::string& kernel, Heap count, unsigned threads = 1) {
  detail::Budget budget({.threads = threads});
  detail::OctalEngine engine(*detail::OctalRule::of(detail::Code::parse(code)), detail::choose_kernel(kernel), budget,
                             1U << 28, false);
  EngineRun run;
  while (engine.frontier().size() < count) {
    engine.step(count);
    const Value mask = engine.frontier().mask.bits;
    if (engine.frontier().size() > 4096 && (run.masks.empty() || run.masks.back() != mask)) run.masks.push_back(mask);
  }
  const auto values = engine.frontier().history.view(0, count);
  run.values.assign(values.begin(), values.end());
  run.last_rare = engine.frontier().last_rare();
  run.shape = detail::PlaneShape::choose(engine.frontier(), 1U << 28);
  return run;
}

EngineRun expect_every_kernel_right(const std::string& code, Heap count) {
  const std::vector<OctalValue> expected = octal_by_definition(detail::Code::parse(code), count);
  EngineRun run;
  for (const std::string& kernel : kernels()) {
    run = run_engine(code, kernel, count);
    const auto agreed = std::mismatch(expected.begin(), expected.end(), run.values.begin()).first - expected.begin();
    EXPECT_EQ(static_cast<Heap>(agreed), count) << code << " on " << kernel;
  }
  return run;
}

TEST(OctalEngine, TheQuickDefinitionIsTheListedOne) {
  std::mt19937 random(1);
  for (int i = 0; i < 50; ++i) {
    const std::string code = i == 0 ? "4!.0" : random_code(random, 5);
    const std::vector<OctalValue> quick = octal_by_definition(detail::Code::parse(code), 81);
    EXPECT_EQ(values_by_definition(Game(code), 80), std::vector<Value>(quick.begin(), quick.end())) << code;
  }
}

TEST(OctalEngine, EveryKernelAgreesWithTheDefinitionOnRandomCodes) {
  std::mt19937 random(2);
  for (int i = 0; i < rounds(300); ++i)
    expect_every_kernel_right(random_code(random, i % 3 == 0 ? 7 : 3), 3500 + random() % 2500);
}

TEST(OctalEngine, EveryKernelMeetsALateRareHeap) {
  EXPECT_EQ(expect_every_kernel_right("0.161", 30000).last_rare, 23784U);
  EXPECT_EQ(expect_every_kernel_right("0.16", 20000).last_rare, 13935U);
}

TEST(OctalEngine, EveryKernelPairsTapsAndPutsOffThePlanesOfLargeValues) {
  const EngineRun run = expect_every_kernel_right("4!.0", 45000);
  EXPECT_GT(run.last_rare, 32768U);
  const detail::PlaneShape shape = run.shape.value_or(detail::PlaneShape{});
  EXPECT_EQ(shape.lags, (std::vector<Heap>{0, 3}));
  EXPECT_LT(shape.usual_planes, shape.planes);
}

TEST(OctalEngine, EveryKernelFindsTheBytesThatALoopFinds) {
  std::mt19937 random(4);
  for (int round = 0; round < 100; ++round) {
    const std::size_t count = detail::bytes_at_once * (1 + random() % 4);
    const auto range = static_cast<unsigned>(2U << random() % 8);
    std::vector<std::uint8_t> bytes(2 * count);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random() % range);
    const auto sought = static_cast<std::uint8_t>(random() % range);
    std::vector<std::uint32_t> expected;
    for (std::uint32_t back = 1; back <= count; ++back) {
      if ((bytes[count - back] ^ bytes[2 * count - back]) == sought) expected.push_back(back);
    }
    for (const detail::Kernel* kernel : detail::vector_kernels()) {
      std::vector<std::uint32_t> found(count);
      found.resize(kernel->find_bytes(&bytes[count], bytes.data() + 2 * count, count, sought, found));
      std::sort(found.begin(), found.end());
      EXPECT_EQ(found, expected) << kernel->name;
    }
  }
}

TEST(OctalEngine, EveryKernelServesMasksWithParity) {
  for (const char* code : {"0.106", "0.104", "0.127"})
    EXPECT_LT(expect_every_kernel_right(code, 32000).last_rare, 28000U) << code;
}

TEST(OctalEngine, EveryKernelCrossesANewMaskAndValuesPast255) {
  for (const char* code : {"0.6", "0.007", "0.06"}) {
    const EngineRun run = expect_every_kernel_right(code, code == std::string("0.6") ? 70000 : 34000);
    EXPECT_GT(*std::max_element(run.values.begin(), run.values.end()), 255) << code;
    EXPECT_GT(run.masks.size(), 1U) << code;
  }
}

TEST(OctalEngine, EveryKernelSharesMarksAmongSplittingMoves) {
  // Few rare heaps, with values that no planes hold.
  const EngineRun run = expect_every_kernel_right("0.564", 24000);
  EXPECT_GT(*std::max_element(run.values.begin(), run.values.end()), 511);
  // Joined planes, with a late rare heap.
  EXPECT_GT(expect_every_kernel_right("0.444", 20000).last_rare, 4096U);
}

TEST(OctalEngine, EveryKernelServesLongAndUnequalCodes) {
  expect_every_kernel_right("0." + std::string(5000, '3') + "7", 14000);
  expect_every_kernel_right("0.6" + std::string(700, '0') + "6", 9000);
  for (const char* code : {"0.6!", "4!.07!", "0.4!4!", "0.16!7!"}) expect_every_kernel_right(code, 9000);
}

TEST(OctalEngine, VectorKernelsAgreeWithPlainOnLongRuns) {
  for (const char* code : {"0.167", "0.354", "0.454", "0.054", "0.106", "4.404", "0.56", "0.376"}) {
    const std::vector<OctalValue> expected = run_engine(code, "plain", 150000).values;
    for (const std::string& kernel : kernels())
      EXPECT_TRUE(run_engine(code, kernel, 150000).values == expected) << code << " on " << kernel;
  }
}

TEST(OctalEngine, ThreadsChangeNoValue) {
  for (const auto& [code, count] :
       {std::pair("0.6", 60000), {"4!.0", 90000}, {"0.167", 200000}, {"0.007", 30000}, {"0.376", 50000}}) {
    EXPECT_TRUE(run_engine(code, "", count, 5).values == run_engine(code, "", count).values) << code;
  }
}

TEST(OctalEngine, AHistoryFarLongerThanItsWindowKeepsBothEnds) {
  constexpr Heap window = 16;
  for (const bool keeps_all : {false, true}) {
    detail::Budget budget;
    detail::History history(budget, 1U << 30, true);
    if (keeps_all) history.keep_all_that_fit();
    for (Heap heap = 0; heap < 100'000; ++heap) {
      history.make_room(1, window);
      *history.at(heap) = static_cast<OctalValue>(heap);
      history.commit(1);
    }
    EXPECT_EQ(history.is_whole(), keeps_all);
    EXPECT_GE(history.window(), 256 * window);
    for (Heap heap = 0; heap < history.size(); ++heap) {
      if (history.holds(heap, 1)) {
        ASSERT_EQ(*history.at(heap), static_cast<OctalValue>(heap));
      }
    }
  }
}

TEST(OctalEngine, ATallyOfLongRunsIsThatOfSingleValues) {
  std::mt19937 random(3);
  detail::Tally by_runs;
  detail::Tally one_by_one;
  for (unsigned round = 0; round < 40; ++round) {
    std::vector<OctalValue> run(random() % 4000);
    for (OctalValue& value : run) {
      value = static_cast<OctalValue>(random() % 500 == 0 ? random() % (2 * round + 1) : random() % 5);
      one_by_one.append(std::span<const OctalValue>(&value, 1));
    }
    by_runs.append(std::span<const OctalValue>(run));
    ASSERT_EQ(std::tie(by_runs.size, by_runs.max, by_runs.max_at, by_runs.firsts),
              std::tie(one_by_one.size, one_by_one.max, one_by_one.max_at, one_by_one.firsts));
    for (std::size_t i = 0; i < by_runs.cells.size(); ++i) {
      ASSERT_EQ(std::tie(by_runs.cells[i].count, by_runs.cells[i].last),
                std::tie(one_by_one.cells[i].count, one_by_one.cells[i].last));
    }
  }
}

TEST(OctalEngine, ValuesPast16BitsDoNotWrap) {
  EXPECT_EQ(values(Game("0." + std::string(66000, '3')), 65535, 65537), (std::vector<Value>{65535, 65536, 65537}));
}

}  // namespace
}  // namespace nimber::test
