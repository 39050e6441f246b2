
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <span>

#include "core/text.hpp"
#include "report/shared_text.hpp"

namespace nimber::detail {
namespace {

using Options = std::span<const Working::Option>;

/// "0, 1, 3..9".
std::string runs_text(const std::vector<Value>& values) {
  constexpr std::size_t most_runs = 24;
  std::vector<std::string> runs;
  std::size_t first = 0;
  while (first < values.size() && runs.size() < most_runs) {
    std::size_t last = first;
    while (last + 1 < values.size() && values[last + 1] == values[last] + 1) ++last;
    if (last - first < 8) last = first;
    runs.push_back(last == first ? std::to_string(values[first]) : fmt::format("{}..{}", values[first], values[last]));
    first = last + 1;
  }
  if (first < values.size()) runs.emplace_back("...");
  return join(runs, ", ");
}

std::string value_text(const Working::Option& option) {
  const std::string terms = option.values.size() > 1 ? fmt::format("{} = ", fmt::join(option.values, " xor ")) : "";
  return fmt::format("value {}{}{}", terms, option.value, option.is_witness ? "*" : "");
}

/// How many options from the first are heaps that fall by 1 with their values, as in Nim, and need no line of their
/// own.
std::size_t falling_together(Options options) {
  const auto heap_of = [](const Working::Option& option) -> std::optional<Heap> {
    Heap heap = 0;
    const char* const end = option.parts.data() + option.parts.size();
    const bool is_heap = std::from_chars(option.parts.data(), end, heap).ptr == end;
    return is_heap && !option.wins ? std::optional(heap) : std::nullopt;
  };
  const std::optional<Heap> first = heap_of(options[0]);
  std::size_t count = 1;
  while (first && count < options.size() && heap_of(options[count]) == *first - count &&
         options[count].value == options[0].value - count && options[count].is_witness == options[0].is_witness)
    ++count;
  return count;
}

std::string option_lines(Options options) {
  constexpr std::size_t shortest_run = 6;
  std::vector<std::pair<std::string, std::string>> lines;
  std::size_t width = 0;
  while (!options.empty()) {
    const Working::Option& first = options[0];
    const std::size_t run = falling_together(options);
    if (run >= shortest_run) {
      const Working::Option& last = options[run - 1];
      lines.emplace_back(
          fmt::format("can become {} down to {}", first.parts, last.parts),
          fmt::format("values {1}{0} down to {2}{0}", first.is_witness ? "*" : "", first.value, last.value));
    } else {
      lines.emplace_back(printable(first.move ? first.move->description : "can become " + first.parts),
                         value_text(first) + (first.wins ? "  <- wins" : ""));
    }
    width = std::max(width, lines.back().first.size());
    options = options.subspan(run >= shortest_run ? run : 1);
  }
  std::string text;
  for (const auto& [option, value] : lines) text += fmt::format("  {:<{}}  {}\n", option, width, value);
  return text;
}

/// Side by side, each over its value.
std::string option_pictures(Options options) {
  constexpr std::size_t terminal_width = 80;
  std::vector<std::vector<std::string>> pictures;
  std::size_t width = 0;
  std::size_t height = 0;
  for (const Working::Option& option : options) {
    std::vector<std::string>& lines = pictures.emplace_back(picture_lines(*option.move));
    lines.push_back(value_text(option));
    if (option.wins) lines.emplace_back("^ wins");
    for (const std::string& line : lines) width = std::max(width, line.size() + 3);
    height = std::max(height, lines.size());
  }
  const std::size_t abreast = std::max<std::size_t>(terminal_width / width, 1);
  std::string text =
      "  Each picture is a move in it, over the value of what it becomes: " + picture_legend(*options[0].move) + ".\n";
  for (std::size_t first = 0; first < pictures.size(); first += abreast) {
    text += '\n';
    for (std::size_t row = 0; row < height; ++row) {
      std::string line = "  ";
      for (std::size_t at = first; at < std::min(first + abreast, pictures.size()); ++at)
        line += fmt::format("{:<{}}", row < pictures[at].size() ? pictures[at][row] : "", width);
      line.resize(line.find_last_not_of(' ') + 1);
      if (!line.empty()) text += line + "\n";
    }
  }
  return text + "\n";
}

}  // namespace

std::string working_text(const Working& working) {
  const auto is_drawn = [](const Working::Option& option) { return option.move && !option.move->drawing.empty(); };
  const bool has_pictures =
      !working.options.empty() && std::all_of(working.options.begin(), working.options.end(), is_drawn);
  std::string text = printable(working.label) + "\n";
  text += has_pictures ? option_pictures(working.options) : option_lines(working.options);
  if (!working.all_options_seen)
    return text + fmt::format("  ... too many options to list; their mex is {}\n", working.value);
  if (working.option_count == 0) return text + "  has no move, so its value is mex{} = 0\n";
  if (working.option_count > working.options.size())
    text += fmt::format("  ... and {} more\n", working.option_count - working.options.size());
  return text + fmt::format("  mex{{{}}} = {}\n", runs_text(working.option_values), working.value);
}

}  // namespace nimber::detail
