#pragma once

#include <string>
#include <vector>

#include "nimber/judge.hpp"

namespace nimber::app {

/// For each run of a contestant's program, unless told.
inline constexpr double usual_seconds_of_run = 2;

/// Runs a program without a shell, and kills it and its children at the end. Its standard error is dropped.
/// Throws `InputError` if it cannot be started.
[[nodiscard]] ProgramRun run_with_input(const std::vector<std::string>& command, const std::string& input,
                                        double seconds);

}  // namespace nimber::app
