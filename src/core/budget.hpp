#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/function_ref.hpp"
#include "core/numbers.hpp"
#include "core/workers.hpp"
#include "nimber/limits.hpp"

namespace nimber::detail {

/// The one place where a call's `Limits` are enforced and its progress is reported.
class Budget {
 public:
  explicit Budget(Limits limits = {});

  /// Throws `Interrupted` or `LimitError` when the work must stop. Safe on any thread.
  void check() const;
  /// Whether `check` would throw. Safe in a signal handler too.
  [[nodiscard]] bool must_stop() const noexcept;
  /// `check` for inner loops on the calling thread: it looks at the clock only now and then.
  void tick(std::uint64_t steps = 1) {
    ticks_ += steps;
    if (ticks_ - ticks_at_check_ < ticks_between_checks) return;
    ticks_at_check_ = ticks_;
    check();
  }
  /// The steps of all ticks so far: a measure of work that is the same on every machine.
  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
  /// Tells the caller how far the work has come, if that is due. On the calling thread only.
  void report(std::string_view unit, std::uint64_t done, std::uint64_t total, FunctionRef<std::string()> detail);
  void report(std::string_view unit, std::uint64_t done, std::uint64_t total);
  /// Tells the caller of trouble that does not stop the work. On the calling thread only.
  void warn(const std::string& text) const {
    if (limits_.on_warning) limits_.on_warning(text);
  }

  [[nodiscard]] double seconds() const;
  /// In seconds; 0 is none.
  [[nodiscard]] double time_limit() const { return limits_.seconds; }
  void restart_clock();
  /// Both as in `Limits`. What is claimed stays, even above the new limit.
  void set_limits(std::uint64_t memory, double seconds);
  [[nodiscard]] Workers& workers() { return workers_; }
  [[nodiscard]] SearchPeers* peers() const { return limits_.peers; }

  /// Bytes that no `Claim` holds.
  [[nodiscard]] std::uint64_t available() const;
  /// Throws `LimitError` unless `bytes` more would fit. `what` completes "... needs 3G".
  void require(Wide bytes, std::string_view what) const;
  /// Limits for one of `ways` single-threaded jobs that run at once within this budget.
  [[nodiscard]] Limits share(unsigned ways) const;

 private:
  friend class Claim;

  /// A tick is some nanoseconds of work, and a look at the clock takes about 25.
  static constexpr std::uint64_t ticks_between_checks = 4096;

  [[nodiscard]] std::uint64_t memory() const;

  Limits limits_;
  Workers workers_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  mutable std::atomic<std::uint64_t> memory_;
  std::atomic<std::uint64_t> claimed_ = 0;
  std::uint64_t ticks_ = 0;
  std::uint64_t ticks_at_check_ = 0;
  Progress last_report_;
};

/// Memory counted against a budget for as long as this object lives.
class Claim {
 public:
  Claim(Budget& budget, std::string what) : budget_(budget), what_(std::move(what)) {}
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim() { budget_.claimed_ -= bytes_; }

  /// Throws `LimitError`, and keeps the old size, if `bytes` do not fit.
  void resize(Wide bytes);
  void add(Wide bytes) { resize(bytes_ + bytes); }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// Makes room in a vector for `count` elements, and counts the growth. It doubles, or near the limit takes all that
  /// is
  /// left, so that growing one element at a time never copies the vector more than a few times.
  template <class Vector>
  void reserve(Vector& vector, Wide count) {
    if (count <= vector.capacity()) return;
    constexpr std::size_t each = sizeof(typename Vector::value_type);
    const std::uint64_t old_bytes = vector.capacity() * each;
    const Wide wanted = std::max(count, std::min<Wide>(Wide{vector.capacity()} * 2, budget_.available() / each));
    add(wanted * each);
    vector.reserve(static_cast<std::size_t>(wanted));
    resize(excess(bytes_, old_bytes));
  }

 private:
  Budget& budget_;
  std::string what_;
  std::uint64_t bytes_ = 0;
};

}  // namespace nimber::detail
