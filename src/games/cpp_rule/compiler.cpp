#include "games/cpp_rule/compiler.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "core/archive.hpp"
#include "core/duration_text.hpp"
#include "core/subprocess.hpp"
#include "core/text.hpp"
#include "games/cpp_rule/scratch_folder.hpp"

namespace nimber::detail {
namespace {

constexpr double most_seconds_of_build = 300;

std::string_view setting(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the library sets none
  return value == nullptr ? "" : value;
}

std::string bytes_of_file(const std::string& path) {
  const RandomAccessFile file = open_random_access(path);
  std::string bytes(static_cast<std::size_t>(file.size), 0);
  file.read(0, bytes);
  return bytes;
}

/// As a shell would find it; empty if it would not.
std::string path_of_program(const std::string& name) {
  const auto runs = [](const std::string& path) {
    std::error_code ignored;
    return access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path, ignored);
  };
  if (name.find('/') != std::string::npos) return runs(name) ? name : "";
  for (const std::string_view folder : words_of(setting("PATH"), ":")) {
    if (std::string path = fmt::format("{}/{}", folder, name); runs(path)) return path;
  }
  return {};
}

/// The files after the target and the source, in a rule for `make`.
std::vector<std::string> headers_in(std::string_view rule) {
  std::vector<std::string> words(1);
  for (std::size_t at = 0; at < rule.size(); ++at) {
    const std::string_view pair = rule.substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      words.back() += rule[++at];
    } else if (pair != "\\\n" && rule[at] != ' ' && rule[at] != '\n') {
      words.back() += rule[at];
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words.size() < 3 ? std::vector<std::string>() : std::vector(words.begin() + 2, words.end() - 1);
}

/// Its first lines, without those that only say how the shim came to call the rule.
std::string compilers_words(std::string_view output) {
  constexpr std::size_t most_lines = 24;
  constexpr std::size_t longest_line = 400;
  std::vector<std::string> lines;
  bool is_of_shim = false;
  for (const std::string_view line : words_of(output, "\n")) {
    if (!line.starts_with(' ')) {
      is_of_shim = (line.starts_with("<nimber>") && line.find("error") == std::string_view::npos) ||
                   line.find("In instantiation of") != std::string_view::npos ||
                   line.starts_with("compilation terminated");
    }
    if (!is_of_shim && lines.size() < most_lines) lines.push_back(printable(line.substr(0, longest_line)));
  }
  if (!lines.empty() && lines[0].starts_with("<nimber>"))
    lines.emplace_back("a rule has `using Position = ...;` and `void moves(const Position& p, auto& move)`");
  return join(lines, "\n");
}

}  // namespace

BuildInput BuildInput::of(const std::string& path, bool is_own) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return {path, is_own, "missing"};
  if (is_own) return {path, true, std::to_string(checksum_of(bytes_of_file(path)))};
  const auto time = static_cast<std::int64_t>(std::filesystem::last_write_time(path, error).time_since_epoch().count());
  return {path, false, fmt::format("{} {}", size, time)};
}

Compiler::Compiler(std::string folder) : folder_(std::move(folder)) {
  for (const std::string_view word : words_of(setting("CXX"))) command_.emplace_back(word);
  const bool is_chosen = !command_.empty();
  const std::string name = is_chosen ? command_[0] : command_.emplace_back("c++");
  command_[0] = path_of_program(name);
  if (command_[0].empty()) {
    throw InputError(
        fmt::format("a rule in C++ needs a compiler, and {}{} was not found; install g++ (on Debian or Ubuntu: apt "
                    "install g++), or set CXX to a compiler of C++20",
                    in_quotes(name), is_chosen ? ", which CXX names," : ""));
  }
  // An index out of range, or a missing return, is then a fault that is reported, and not a wrong value.
  command_.insert(command_.end(),
                  {"-std=c++20", "-O3", "-shared", "-fPIC", "-pipe", "-fvisibility=hidden", "-D_GLIBCXX_ASSERTIONS",
                   "-Werror=return-type", "-Wfatal-errors", "-fdiagnostics-color=never"});
#ifdef __x86_64__
  // Rules on sets of bits live on these.
  if (__builtin_cpu_supports("bmi2")) command_.insert(command_.end(), {"-mpopcnt", "-mbmi", "-mbmi2"});
#endif
#ifdef __ELF__
  // A rule that calls `exit` must not end the solver as if all were well.
  command_.emplace_back("-Wl,-z,defs,--wrap=exit");
#endif
  if (!folder_.empty()) command_.insert(command_.end(), {"-iquote", folder_});
}

std::string Compiler::description() const {
  std::string text = join(command_, "\n");
  // A launcher such as ccache may come first, and a compiler is changed in place by an upgrade.
  for (const std::string& word : command_) {
    if (word.starts_with('-') || word == folder_) continue;
    const std::string path = resolved_path(path_of_program(word));
    text += fmt::format("\n{} {}", path, BuildInput::of(path, false).state);
  }
  for (const char* const name :
       {"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "SDKROOT"})
    text += fmt::format("\n{}={}", name, setting(name));
  return text;
}

BuiltRule Compiler::build(const std::string& text, const std::string& what, const Limits& limits) const {
  const ScratchFolder scratch("");
  std::vector<std::string> command = command_;
  // A name that no rule includes, since this folder is searched first.
  const std::string source = scratch.write("nimber-unit.cpp", text);
  command.insert(command.end(), {"-MD", "-MT", "rule", "-MF", scratch.path_of("nimber-unit.d"), source, "-o",
                                 scratch.path_of("nimber-unit.so")});
  const double seconds = limits.seconds > 0 ? limits.seconds : most_seconds_of_build;
  const ProgramRun run = run_subprocess(command, "", seconds, limits.stop, ErrorStream::in_output);
  if (run.timed_out)
    throw LimitError(limits.seconds > 0 ? Limit::time : Limit::fixed,
                     fmt::format("{} did not compile within {}", what, format_seconds(seconds)));
  if (!run.mishap.empty()) {
    const std::string words = compilers_words(run.output);
    throw InputError(
        fmt::format("{} does not compile:\n{}", what, words.empty() ? "the compiler " + run.mishap : words));
  }
  BuiltRule built{bytes_of_file(scratch.path_of("nimber-unit.so")), {}};
  for (const std::string& path : headers_in(bytes_of_file(scratch.path_of("nimber-unit.d"))))
    built.headers.push_back(BuildInput::of(path, !folder_.empty() && path.starts_with(folder_)));
  return built;
}

}  // namespace nimber::detail
