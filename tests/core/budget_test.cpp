#include "core/budget.hpp"

#include "support/support.hpp"

namespace nimber::test {
namespace {

TEST(Budget, ANeedThatRoundsToTheLimitIsCalledMore) {
  const detail::Budget budget({.threads = 1, .memory = 2U << 20});
  const auto refusal = [&](std::uint64_t bytes) { return error_of<LimitError>([&] { budget.require(bytes, "it"); }); };
  EXPECT_EQ(refusal(budget.available() + 1), "it needs more than 2M of memory, and the limit is 2M");
  EXPECT_TRUE(mentions(refusal(64U << 20), "needs at least"));
}

}  // namespace
}  // namespace nimber::test
