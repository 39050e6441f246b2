#include "core/budget.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/duration_text.hpp"
#include "core/machine.hpp"
#include "nimber/errors.hpp"

namespace nimber::detail {
namespace {

/// The program's own code, stacks and small buffers, which no claim counts.
constexpr std::uint64_t unclaimed_bytes = 8U << 20;

std::uint64_t claimable(std::uint64_t memory) { return memory - std::min(unclaimed_bytes, memory / 2); }
/// The least limit under which so much can be claimed.
Wide limit_for(Wide claims) { return claims + std::min<Wide>(unclaimed_bytes, claims); }

}  // namespace

Budget::Budget(Limits limits)
    : limits_(std::move(limits)),
      workers_(limits_.threads != 0 ? limits_.threads : usable_cores()),
      memory_(limits_.memory) {}

double Budget::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Budget::restart_clock() {
  start_ = std::chrono::steady_clock::now();
  last_report_ = {};
}

void Budget::set_limits(std::uint64_t memory, double seconds) {
  memory_ = limits_.memory = memory;
  limits_.seconds = seconds;
}

bool Budget::must_stop() const noexcept {
  return (limits_.stop != nullptr && limits_.stop->load(std::memory_order_relaxed)) ||
         (limits_.seconds > 0 && seconds() > limits_.seconds);
}

void Budget::check() const {
  if (limits_.stop != nullptr && limits_.stop->load(std::memory_order_relaxed)) throw Interrupted("interrupted");
  if (limits_.seconds > 0 && seconds() > limits_.seconds) {
    throw LimitError(Limit::time,
                     fmt::format("no answer within the time limit of {}", format_seconds(limits_.seconds)));
  }
}

void Budget::report(std::string_view unit, std::uint64_t done, std::uint64_t total, FunctionRef<std::string()> detail) {
  if (!limits_.on_progress) return;
  const double now = seconds();
  if (unit != last_report_.unit || done < last_report_.done) {
    last_report_ = {.unit = std::string(unit), .done = done, .seconds = now};
  }
  if (now - last_report_.seconds < 0.2) return;
  const double rate = static_cast<double>(done - last_report_.done) / (now - last_report_.seconds);
  const double smoothed = last_report_.rate == 0 ? rate : 0.75 * last_report_.rate + 0.25 * rate;
  last_report_ = {std::string(unit), done, total, now, smoothed, detail()};
  limits_.on_progress(last_report_);
}

void Budget::report(std::string_view unit, std::uint64_t done, std::uint64_t total) {
  report(unit, done, total, [] { return std::string(); });
}

std::uint64_t Budget::memory() const {
  if (memory_ == 0) memory_ = free_memory() / 2;
  return std::min<std::uint64_t>(memory_, SIZE_MAX / 2);
}

std::uint64_t Budget::available() const { return excess(claimable(memory()), claimed_); }

void Budget::require(Wide bytes, std::string_view what) const {
  if (bytes <= available()) return;
  const Wide needed = limit_for(bytes + claimed_);
  const std::string limit = format_bytes(memory());
  const std::string need = format_bytes(needed);
  throw LimitError(Limit::memory,
                   fmt::format("{} needs {} {} of memory, and the limit is {}", what,
                               need == limit ? "more than" : "at least", need, limit),
                   static_cast<double>(needed));
}

Limits Budget::share(unsigned ways) const {
  const double left = limits_.seconds > 0 ? std::max(limits_.seconds - seconds(), 1e-9) : 0;
  // Each share holds back some memory as this budget has done, so that is handed on too.
  const std::uint64_t memory = static_cast<std::uint64_t>(limit_for(available())) / ways;
  return {.threads = 1, .memory = std::max<std::uint64_t>(memory, 1), .seconds = left, .stop = limits_.stop};
}

void Claim::resize(Wide bytes) {
  if (bytes > bytes_) budget_.require(bytes - bytes_, what_);
  budget_.claimed_ += static_cast<std::uint64_t>(bytes) - bytes_;
  bytes_ = static_cast<std::uint64_t>(bytes);
}

}  // namespace nimber::detail
