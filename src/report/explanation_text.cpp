
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "report/shared_text.hpp"

namespace nimber::detail {
namespace {

std::string xor_text(const Explanation& explanation) {
  std::vector<std::pair<std::string, Value>> rows;
  for (const Working& working : explanation.components) {
    const bool cancels = working.count % 2 == 0;
    rows.emplace_back(printable(working.label) + (cancels ? ", in pairs that cancel" : ""),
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

}  // namespace

std::string table_text(const std::vector<HeapOutcome>& table) {
  constexpr std::size_t most_options_named = 6;
  std::string text =
      "Work upward from 0. A heap is won if some move leaves a lost position, and lost if none does.\n"
      "  heap  for the player to move\n";
  bool splits = false;
  for (auto [heap, outcome, options] : table) {
    if (options.empty()) {
      text += fmt::format("  {:>4}  {:<4}  there is no move{}\n", heap, name_of(outcome),
                          outcome == Outcome::win ? ", so the opponent made the last" : "");
      continue;
    }
    splits = splits || (outcome == Outcome::win && options[0].find(" + ") != std::string::npos);
    if (options.size() > most_options_named) {
      options.resize(most_options_named - 1);
      options.emplace_back("...");
    }
    const std::string left = printable(join(options, ", "));
    text += fmt::format("  {:>4}  {:<4}  {}\n", heap, name_of(outcome),
                        outcome == Outcome::win ? fmt::format("leave {}, which is lost", left)
                                                : "all that it can leave is won: " + left);
  }
  return text + (splits ? "Several heaps are lost together when their values XOR to 0, as two equal heaps do.\n" : "");
}

std::string explanation_text(const Explanation& explanation) {
  std::vector<std::string> sections;
  for (const std::string& law : explanation.laws) sections.push_back(law + "\n");
  if (!explanation.table.empty()) sections.push_back(table_text(explanation.table));
  const bool is_one_part =
      explanation.components.size() == 1 && explanation.components[0].count == 1 && explanation.omitted == 0;
  std::vector<std::string> workings;
  for (const Working& working : explanation.components) {
    if (working.all_options_seen || working.option_count > 0) workings.push_back(working_text(working));
  }
  if (!workings.empty()) {
    sections.push_back(fmt::format(
        "{} value is the mex of its options' values:\nthe least number, from 0, that no option has. A * marks an "
        "option for each value below it.\n",
        is_one_part ? "A position's" : "A move changes one component only. A component's"));
    sections.insert(sections.end(), workings.begin(), workings.end());
  }
  if (!is_one_part && !explanation.components.empty()) {
    sections.push_back(xor_text(explanation));
  } else if (is_one_part && explanation.laws.empty()) {
    sections.emplace_back(explanation.components[0].value == 0
                              ? "Its value is 0, so no option has the value 0: each is won, and the player to move "
                                "loses.\n"
                              : "Its value is not 0, so some option has the value 0: that one is lost, and the player "
                                "to move wins.\n");
  }
  return join(sections, "\n");
}

std::string tree_text(const std::vector<TreeNode>& tree) {
  std::string text =
      "The game tree. Each position is marked for the player who moves next there:\n"
      "WIN if some move leads to a LOSE, and LOSE if none does.\n\n";
  for (std::size_t at = 0; at < tree.size(); ++at) {
    const TreeNode& node = tree[at];
    const bool is_end = !node.is_repeat && (at + 1 == tree.size() || tree[at + 1].depth <= node.depth);
    for (std::size_t level = 0; level < node.depth; ++level) text += "|   ";
    text += fmt::format("{} {}{}{}{}\n", printable(node.position), name_of(node.outcome),
                        node.move.empty() ? "" : ", after: " + printable(node.move), is_end ? " (the end)" : "",
                        node.is_repeat ? " (see above)" : "");
  }
  return text;
}

}  // namespace nimber::detail
