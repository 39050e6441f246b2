#include "games/shared/graphs/stated_graph.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "games/shared/graphs/symmetries.hpp"

namespace nimber::detail {

std::string stated_members(const VertexSet& set) {
  std::string text;
  set.for_each([&](std::size_t member) { text += fmt::format(" {}", member); });
  return text;
}

std::string stated_names(const std::vector<std::string>& names) {
  std::string text;
  bool are_numbers = true;
  for (std::size_t index = 0; index < names.size(); ++index) {
    text += " " + in_quotes(names[index]);
    are_numbers = are_numbers && names[index] == std::to_string(index);
  }
  return are_numbers ? "" : fmt::format("# From 0 on, the numbers stand for{}.\n", text);
}

std::string stated_edges(const BitGraph& graph) {
  std::string text;
  for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
    const VertexSet later = graph.neighbours[vertex] >> vertex << vertex;
    if (!later.empty()) text += fmt::format("join {}{};\n", vertex, stated_members(later));
  }
  return text;
}

std::string stated_symmetries(const BitGraph& graph, const ListedMoves* listed) {
  const Symmetries found = Symmetries::of(graph, listed);
  std::string text;
  for (const VertexSet& twins : found.twins) text += fmt::format("twins{};\n", stated_members(twins));
  // Sums of shifts go without saying, and one by over half the graph moves only sets that cost little.
  for (std::size_t shift = 1, last = 0; 2 * shift < graph.size(); ++shift) {
    if (found.shifts[shift] != shift) continue;
    if (last == 0 || found.shifts[shift - last] != shift - last) text += fmt::format("shift {};\n", shift);
    last = shift;
  }
  for (std::size_t index = 1; index < found.automorphisms.size(); ++index)
    text += fmt::format("symmetry {};\n", fmt::join(found.automorphisms[index], " "));
  return text;
}

}  // namespace nimber::detail
