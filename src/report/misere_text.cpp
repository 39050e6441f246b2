
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "nimber/report.hpp"
#include "report/shared_text.hpp"

namespace nimber {
namespace {

constexpr std::size_t line_width = 100;

/// Breaks lines at blanks, and indents what it carries over.
std::string wrapped(std::string_view text) {
  std::string result;
  for (const std::string_view line : detail::split(text, '\n')) {
    std::size_t column = 0;
    for (const std::string_view word : detail::words_of(line, " ")) {
      const bool breaks = column + 1 + word.size() > line_width;
      if (column > 0) result += breaks ? "\n    " : " ";
      column = (breaks ? 4 : column + 1) + word.size();
      result += word;
    }
    result += '\n';
  }
  return result;
}

std::string heap_map_text(const Quotient& quotient) {
  constexpr std::size_t most_heaps = 240;
  const std::size_t shown = std::min(quotient.heaps.size(), most_heaps);
  std::size_t width = 1;
  for (std::size_t heap = 0; heap < shown; ++heap) width = std::max(width, quotient.heaps[heap].size());
  const std::size_t columns = width <= 8 ? 10 : 5;
  std::string text = "Heaps:";
  for (std::size_t heap = 0; heap < shown; ++heap) {
    if (heap % columns == 0) text += fmt::format("\n{:>4}:", heap);
    text += fmt::format(" {:>{}}", quotient.heaps[heap], width);
  }
  if (shown < quotient.heaps.size()) text += fmt::format("\n  ... and more, up to heap {}", quotient.heaps.size() - 1);
  if (quotient.proved) text += fmt::format("\nFrom there on, the last {} repeat.", quotient.period);
  return text + "\n";
}

}  // namespace

std::string detail::presentation_text(const Quotient& quotient) {
  std::vector<std::string> names;
  for (const Quotient::Generator& generator : quotient.generators) names.push_back(generator.name);
  return fmt::format("<{} | {}>", detail::join(names, ", "), detail::join(quotient.relations, ", "));
}

std::string to_text(const Quotient& quotient) {
  std::string text =
      fmt::format("Order {}, with {}: ", quotient.order, detail::counted(quotient.lost.size(), "lost element"));
  text += quotient.proved ? fmt::format(
                                "proved for the whole game.\nPeriod {}, preperiod {}: proved by the misère "
                                "periodicity theorem, from heaps up to {}.\n",
                                quotient.period, quotient.preperiod, quotient.checked_to)
                          : fmt::format("partial, verified for heaps up to {}.\n", quotient.checked_to);
  if (quotient.last_growth > 0) text += fmt::format("The last heap to enlarge it is {}.\n", quotient.last_growth);
  text += "\n" + wrapped(fmt::format("Q = {}\nLost = {{{}}}", detail::presentation_text(quotient),
                                     detail::join(quotient.lost, ", ")));
  return text + "\n" + heap_map_text(quotient);
}

std::string detail::explanation_text(const MisereExplanation& explanation, Outcome outcome) {
  if (!explanation.in_words.empty())
    return (explanation.table.empty() ? "" : table_text(explanation.table) + "\n") + explanation.in_words + "\n";
  std::size_t width = 7;
  for (const auto& factor : explanation.factors) width = std::max(width, detail::printable(factor.label).size());
  std::string text = wrapped(explanation.monoid) + "\n";
  for (const auto& [label, count, element] : explanation.factors)
    text += fmt::format("  {:<{}}  {}{}\n", detail::printable(label), width, element, count > 1 ? " each" : "");
  if (explanation.omitted > 0) text += fmt::format("  ... and {} more\n", explanation.omitted);
  text += fmt::format("  {:-<{}}\n  {:<{}}  {}\n\n", "", width + 2 + explanation.product.size(), "product", width,
                      explanation.product);
  const bool won = outcome == Outcome::win;
  return text + wrapped(fmt::format("The lost elements are {{{}}}.\n{} is {}one of them, so the player to move {}.",
                                    detail::join(explanation.lost, ", "), explanation.product, won ? "not " : "",
                                    won ? "wins" : "loses"));
}

}  // namespace nimber
