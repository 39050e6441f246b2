#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nimber/errors.hpp"
#include "nimber/judge.hpp"
#include "nimber/types.hpp"

namespace nimber {

struct BowlingOptions {
  bool misere = false;  ///< Whoever knocks down the last pin loses.
};

/// Solves Bowling Pins in HackerRank's format: a count of cases, then each case's length and row.
///
/// `read` fills the start of a buffer and returns the count of bytes, 0 at the end. `answer` is called as each row
/// ends; the memory used does not grow with the input. Throws `InputError` with the line.
void solve_bowling(const std::function<std::size_t(std::span<char>)>& read, const std::function<void(Outcome)>& answer,
                   const BowlingOptions& options = {});

struct BowlingCaseOptions {
  std::uint64_t seed = 1;  ///< The same seed gives the same rows on every platform.
  Heap max_pins = 300;     ///< From 1 to 10^7.
};

/// Writes an input of `count` cases that wrong solutions fail on. Half of them are lost.
void generate_bowling(std::uint64_t count, const Writer& write, const BowlingCaseOptions& options = {});

struct BowlingFailure {
  std::vector<std::string> rows;  ///< Several only if the program fails on none of them alone.
  std::size_t wrong_row = 0;
  std::string expected;
  std::string got;  ///< An answer, or what happened in its place.
  bool is_shortest = false;
};

struct BowlingTest {
  std::uint64_t rows_passed = 0;
  std::optional<BowlingFailure> failure{};
};

/// Runs a program on every short row and then on `count` generated ones, and makes a failure as small as it can.
[[nodiscard]] BowlingTest test_bowling(const Program& program, std::uint64_t count,
                                       const BowlingCaseOptions& options = {});

}  // namespace nimber
