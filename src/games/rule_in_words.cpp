#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/catalogue.hpp"
#include "model/code.hpp"
#include "nimber/play.hpp"

namespace nimber {
namespace detail {
namespace {

/// "0, 1 or 2 heaps", for a digit that is not mixed.
std::string heaps_left(const Digit& digit) {
  std::vector<std::string> counts;
  for (unsigned heaps = 0; heaps <= Digit::most_listed; ++heaps) {
    if ((digit.listed >> heaps & 1U) != 0) counts.push_back(std::to_string(heaps));
  }
  if (digit.open) counts.emplace_back("more");
  const std::string last = counts.back();
  counts.pop_back();
  constexpr std::array<const char*, 4> constraints = {"", " of different sizes", " of one size", ", not all equal"};
  return fmt::format("{}{} heap{}{}", counts.empty() ? "" : join(counts, ", ") + " or ", last, last == "1" ? "" : "s",
                     constraints[static_cast<std::size_t>(digit.constraint)]);
}

std::string code_in_words(const Code& code) {
  constexpr std::size_t most_clauses = 12;
  std::vector<std::string> clauses;
  for (std::size_t take = 0; take < code.head().size() + code.tail().size(); ++take) {
    const std::size_t step = code.tail().size();
    const std::string amount = take < code.head().size()
                                   ? std::to_string(take)
                                   : fmt::format("{}, {}, {} and so on,", take, take + step, take + 2 * step);
    code.digit(take).for_each_unmixed([&](const Digit& digit) {
      if (digit.listed != 0) clauses.push_back(fmt::format("take {} and leave {}", amount, heaps_left(digit)));
      return true;
    });
  }
  if (clauses.empty() || clauses.size() > most_clauses) return "Take from one heap by the code " + code.text();
  return "From one heap, " + join(clauses, "; or ");
}

}  // namespace
}  // namespace detail

std::string rule_in_words(const Game& game) {
  const std::string lowered = detail::lower_case(game.name());
  if (const detail::CatalogueEntry* const entry = detail::find_entry(lowered)) {
    const std::string_view words = entry->in_play.empty() ? entry->rule : entry->in_play;
    return fmt::format(fmt::runtime(words), game.name().substr(entry->name.size()));
  }
  try {
    return detail::code_in_words(detail::Code::parse(game.name()));
  } catch (const InputError&) {
    // A file of Lua, or a rule of one's own under any name.
    return "Move by the rule " + game.name();
  }
}

}  // namespace nimber
