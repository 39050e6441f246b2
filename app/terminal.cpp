#include "terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "nimber/errors.hpp"
#include "nimber/io.hpp"
#include "nimber/report.hpp"

namespace nimber::app {
namespace {

std::atomic<bool> stop_requested = false;
std::atomic<bool> caught_sigint = false;
bool progress_shown = false;

void write_error(std::string_view text) { (void)std::fwrite(text.data(), 1, text.size(), stderr); }

void clear_progress() {
  if (progress_shown) write_error("\r\x1b[K");
  progress_shown = false;
}

[[noreturn]] void output_failed() {
  // The reader has gone, and SIGPIPE is being ignored.
  if (errno == EPIPE) std::_Exit(0);
  throw LimitError("cannot write the output: " + std::generic_category().message(errno));
}

}  // namespace

void print(std::string_view text) {
  clear_progress();
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) output_failed();
}

void flush_output() {
  clear_progress();
  if (std::fflush(stdout) != 0) output_failed();
}

void print_error(std::string_view message) {
  clear_progress();
  (void)std::fflush(stdout);
  write_error("nimber: " + std::string(message) + "\n");
}

bool use_colour() {
  const char* const terminal = std::getenv("TERM");
  return output_is_terminal() && std::getenv("NO_COLOR") == nullptr &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

bool input_is_terminal() { return isatty(STDIN_FILENO) != 0; }

bool output_is_terminal() {
  static const bool is_terminal = isatty(STDOUT_FILENO) != 0;
  return is_terminal;
}

std::function<void(const Progress&)> progress_display() {
  if (isatty(STDERR_FILENO) == 0) return {};
  return [](const Progress& progress) {
    if (progress.seconds < 1) return;
    winsize window{};
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1;
    write_error("\r" + to_text(progress).substr(0, known ? window.ws_col - 1U : std::string::npos) + "\x1b[K");
    progress_shown = true;
  };
}

std::function<void(const Progress&)> progress_display_or_log() {
  if (auto display = progress_display()) return display;
  return [due = 1.0](const Progress& progress) mutable {
    if (progress.seconds < due) return;
    due = progress.seconds + std::min(progress.seconds, 60.0);
    print_error(to_text(progress));
  };
}

const std::atomic<bool>* catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int number) {
    if (number == SIGINT) caught_sigint = true;
    stop_requested = true;
  };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return &stop_requested;
}

void pass_on_interrupt() {
  if (!caught_sigint) return;
  (void)std::signal(SIGINT, SIG_DFL);
  (void)std::raise(SIGINT);
}

Reader open_input(const std::string& path) {
  return [read = io::open_file(path)](std::span<char> buffer) {
    flush_output();
    return read(buffer);
  };
}

}  // namespace nimber::app
