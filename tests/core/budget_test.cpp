#include "core/budget.hpp"

#include "core/duration_text.hpp"
#include "support/support.hpp"

namespace nimber::test {
namespace {

TEST(Budget, ANeedThatRoundsToTheLimitIsCalledMore) {
  const detail::Budget budget({.threads = 1, .memory = 2U << 20});
  const auto refusal = [&](std::uint64_t bytes) { return error_of<LimitError>([&] { budget.require(bytes, "it"); }); };
  EXPECT_EQ(refusal(budget.available() + 1), "it needs more than 2M of memory, and the limit is 2M");
  EXPECT_TRUE(mentions(refusal(64U << 20), "needs at least"));
}

TEST(Budget, ALongTimeLimitHasNoExponent) {
  EXPECT_EQ(detail::format_seconds(1200), "1200 s");
  EXPECT_EQ(detail::format_seconds(0.25), "0.25 s");
}

}  // namespace
}  // namespace nimber::test
