#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

#include "nimber/limits.hpp"
#include "nimber/types.hpp"

namespace nimber::app {

/// To standard output. Throws `LimitError` if the disk is full.
void print(std::string_view text);
void flush_output();
/// One line on standard error, after all the output so far.
void print_error(std::string_view message);

[[nodiscard]] bool use_colour();
[[nodiscard]] bool input_is_terminal();
[[nodiscard]] bool output_is_terminal();
/// Draws progress on standard error after a second; empty unless that is a terminal.
[[nodiscard]] std::function<void(const Progress&)> progress_display();
/// The same; or where `mpirun` or a batch system holds standard error, a line ever more rarely, and at last each
/// minute.
[[nodiscard]] std::function<void(const Progress&)> progress_display_or_log();
/// From now on SIGINT and SIGTERM set the flag, so that work can save itself first.
[[nodiscard]] const std::atomic<bool>* catch_interrupts();
/// Ends the process by SIGINT if that was caught, so that a shell stops its loop or script too.
void pass_on_interrupt();

/// Reads a file, or standard input for `-`. Flushes the output first, so that a partner in a dialogue never waits.
[[nodiscard]] Reader open_input(const std::string& path);

}  // namespace nimber::app
