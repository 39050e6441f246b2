
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/text.hpp"
#include "nimber/report.hpp"
#include "report/shared_text.hpp"

namespace nimber {
namespace {

std::string indented(std::string_view lines, std::string_view indent) {
  std::string text;
  for (const std::string_view line : detail::words_of(lines, "\n")) text += fmt::format("{}{}\n", indent, line);
  return text;
}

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
  return detail::join(runs, ", ");
}

std::string move_text(const Move& move, std::string_view lead, bool drawn) {
  constexpr std::size_t longest_result = 200;
  const std::string line = fmt::format("{}{}\n", lead, detail::printable(move.description));
  const std::string result = move.result.text();
  const bool in_sum = result.find(" + ") != std::string::npos;
  const std::string after = fmt::format("after   {}{}", detail::printable(result.substr(0, longest_result)),
                                        result.size() > longest_result ? "..." : "");
  if (!drawn || move.drawing.empty()) return line + indented(after, "    ");
  return line + indented(move.drawing, "    ") + (in_sum ? indented("in all  " + after.substr(8), "    ") : "");
}

std::string xor_text(const Explanation& explanation) {
  std::vector<std::pair<std::string, Value>> rows;
  for (const Working& working : explanation.components) {
    const bool cancels = working.count % 2 == 0;
    rows.emplace_back(detail::printable(working.label) + (cancels ? ", in pairs that cancel" : ""),
                      cancels ? 0 : working.value);
  }
  if (explanation.omitted > 0)
    rows.emplace_back(fmt::format("the other {}", explanation.omitted), explanation.omitted_value);
  Value total = 0;
  Value all_bits = 1;
  std::size_t width = 3;
  for (const auto& [label, value] : rows) {
    total ^= value;
    all_bits |= value;
    width = std::max(width, label.size());
  }
  const auto bits = static_cast<std::size_t>(64 - std::countl_zero(all_bits));
  const std::size_t digits = std::to_string(all_bits).size();
  const auto row = [&](std::string_view label, Value value) {
    return fmt::format("  {:<{}}  {:>{}} = {:0{}b}\n", label, width, value, digits, value, bits);
  };
  std::string text = "Write the values in binary and add each column without carry (XOR):\n";
  for (const auto& [label, value] : rows) text += row(label, value);
  text += fmt::format("  {:-<{}}\n", "", width + digits + bits + 5) + row("XOR", total) + "\n";
  if (total == 0) {
    return text +
           "Every column has an even number of 1s. Any move changes one value and so makes some column odd,\n"
           "and the opponent can always make all even again. So the player to move loses (Bouton's theorem).\n";
  }
  const auto can_fall = [&](const auto& each) { return (each.second ^ total) < each.second; };
  const auto chosen = std::find_if(rows.begin(), rows.end(), can_fall);
  text +=
      "Some column has an odd number of 1s. Pick a value with a 1 in the leftmost odd column and flip its\n"
      "odd columns: that makes it smaller, and by the mex rule every smaller value is one move away.\n";
  if (chosen - rows.begin() < static_cast<std::ptrdiff_t>(explanation.components.size())) {
    text +=
        fmt::format("Here: move in {} from value {} to {}.\n", chosen->first, chosen->second, chosen->second ^ total);
  }
  return text + "That leaves the opponent an XOR of 0, so the player to move wins (Bouton's theorem).\n";
}

std::string working_text(const Working& working) {
  std::string text = detail::printable(working.label) + "\n";
  std::size_t width = 0;
  for (const Working::Option& option : working.options) width = std::max(width, option.parts.size());
  for (const Working::Option& option : working.options) {
    const std::string terms = option.values.size() > 1 ? fmt::format("{} = ", fmt::join(option.values, " xor ")) : "";
    text +=
        fmt::format("  can become {:<{}}  value {}{}\n", detail::printable(option.parts), width, terms, option.value);
  }
  if (!working.all_options_seen)
    return text + fmt::format("  ... too many options to list; their mex is {}\n", working.value);
  if (working.option_count == 0) return text + "  has no move, so its value is mex{} = 0\n";
  if (working.option_count > working.options.size())
    text += fmt::format("  ... and {} more\n", working.option_count - working.options.size());
  return text + fmt::format("  mex{{{}}} = {}\n", runs_text(working.option_values), working.value);
}

std::string working_text(const Explanation& explanation) {
  std::string text = detail::join(explanation.laws, "\n\n") + (explanation.laws.empty() ? "" : "\n");
  std::string options;
  for (const Working& working : explanation.components) {
    if (working.all_options_seen || working.option_count > 0) options += working_text(working) + "\n";
  }
  if (!options.empty()) {
    text += fmt::format(
        "{}A move changes one component only. A component's value is the mex of its options' values:\n"
        "the least number, from 0, that no option has.\n\n{}",
        text.empty() ? "" : "\n", options);
  }
  // A law has said all that the XOR of one value could.
  if (!explanation.laws.empty() && explanation.components.size() <= 1)
    return options.empty() ? text : text.substr(0, text.size() - 1);
  return text + (options.empty() && !text.empty() ? "\n" : "") + xor_text(explanation);
}

}  // namespace

std::string detail::solution_heading(const Solution& solution, bool colour) {
  constexpr std::array<int, 3> red_green_yellow = {31, 32, 33};
  std::string text = name_of(solution.outcome);
  if (colour)
    text = fmt::format("\x1b[1;{}m{}\x1b[0m", red_green_yellow[static_cast<std::size_t>(solution.outcome)], text);
  text += solution.outcome == Outcome::draw ? ": with best play, the game never ends" : " for the player to move";
  text += solution.value ? fmt::format(" (value {})\n", *solution.value) : "\n";
  if (solution.assumed) text.insert(text.size() - 1, ", if an observed pattern holds");
  if (const auto moves = solution.moves_to_end ? solution.moves_to_end : solution.remoteness)
    text += fmt::format("The game ends in {} with best play.\n", detail::counted(*moves, "move"));

  if (solution.winning_moves) text += fmt::format("Winning moves: {}\n", *solution.winning_moves);
  return text;
}

std::string detail::numbered_move_text(const Move& move, std::uint64_t number, bool drawn) {
  return move_text(move, fmt::format("{:>2}. ", number), drawn);
}

std::string detail::solution_ending(const Solution& solution, std::uint64_t moves) {
  std::string text;
  if (solution.moves_truncated && moves > 0) text += fmt::format("The list stops after {}.\n", counted(moves, "move"));
  if (solution.nodes) text += fmt::format("Searched {}.\n", counted(*solution.nodes, "node"));
  for (const std::string& note : solution.notes) text += fmt::format("Note: {}.\n", printable(note));
  if (solution.misere_explanation) text += "\n" + explanation_text(*solution.misere_explanation, solution.outcome);
  return solution.explanation ? text + "\n" + working_text(*solution.explanation) : text;
}

std::string to_text(const Solution& solution, bool colour) {
  std::string text = detail::solution_heading(solution, colour);
  const std::size_t count = solution.moves.size();
  for (std::size_t i = 0; i < count; ++i) {
    text += count == 1 ? move_text(solution.moves[0], "Winning move: ", true)
                       : detail::numbered_move_text(solution.moves[i], i + 1, count <= detail::most_drawn_moves);
  }
  return text + detail::solution_ending(solution, count);
}

std::string to_text(const Mismatch& mismatch) {
  return fmt::format("Wrong at heap {}: its value is {}, and the formula gives {}.\n{}\n{}", mismatch.heap,
                     mismatch.expected, mismatch.got, mismatch.note.empty() ? "" : "Note: " + mismatch.note + ".\n",
                     working_text(mismatch.working));
}

std::string to_text(const StressTest& test) {
  if (!test.failure) return fmt::format("Passed all {} cases.\n", test.cases_passed);
  const StressFailure& failure = *test.failure;
  const std::string which = failure.cases == 1 ? "" : fmt::format("case {} of ", failure.wrong_case);
  // A position that is too long to take in has no reason that can be.
  constexpr std::size_t longest_shown = 2000;
  const std::string position = failure.position.text();
  const std::string reason =
      position.size() > longest_shown
          ? detail::solution_heading(failure.solution, false)
          : fmt::format("The position is {} {}\n{}", detail::printable(failure.position.game().name()),
                        detail::printable(position), to_text(failure.solution));
  return fmt::format("FAILED on {}this input, the smallest that was found:\n{}\nexpected: {}\ngot:      {}\n\n{}",
                     which, failure.input, detail::printable(failure.expected), failure.got, reason);
}

std::string to_text(const WrongGuess& wrong) {
  const Outcome outcome = wrong.solution.outcome;
  return fmt::format("Wrong at {}: it is {}, and the guess says that it is {}.\n{}\n{}", detail::printable(wrong.label),
                     outcome == Outcome::draw ? "drawn" : (outcome == Outcome::win ? "won" : "lost"),
                     outcome == Outcome::lose ? "not" : "lost", wrong.note.empty() ? "" : "Note: " + wrong.note + ".\n",
                     to_text(wrong.solution));
}

}  // namespace nimber
