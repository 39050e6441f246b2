#include "bush.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "nimber/nimber.hpp"

namespace nimber::page {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t most_edges = 40;

Words words_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

Words ground_of(const Words& words) {
  const auto keyword = std::find(words.begin(), words.end(), "ground");
  return keyword == words.end() ? Words{"0"} : Words(keyword + 1, std::find(keyword, words.end(), "cut"));
}

Words standing_edges(const Position& position) {
  Words edges;
  for (const Board::Cell& edge : position.board().cells) {
    if (edge.occupied) edges.push_back(edge.name);
  }
  return edges;
}

Words edges_of(const Game& game, const std::string& spelling) {
  const Words words = words_in(spelling);
  if (words.empty()) throw InputError("the position is empty");
  if (words[0].find(':') == std::string::npos) return {words.begin(), std::find(words.begin(), words.end(), "ground")};
  const Position family(game, spelling);
  // The library draws no large graph.
  return family.board().cells.empty() ? Words(most_edges + 1) : standing_edges(family);
}

Position position_on(const Game& game, const Words& edges, const Words& ground) {
  if (edges.size() > most_edges) throw InputError(fmt::format("the page draws 1 to {} edges", most_edges));
  Graph graph;
  const auto vertex = [&](const std::string& name) {
    const auto at = std::find(graph.names.begin(), graph.names.end(), name) - graph.names.begin();
    if (static_cast<std::size_t>(at) == graph.names.size()) graph.names.push_back(name);
    return static_cast<std::size_t>(at);
  };
  std::vector<std::size_t> roots;
  for (const std::string& name : ground) roots.push_back(vertex(name));
  std::set<std::pair<std::size_t, std::size_t>> seen;
  for (const std::string& edge : edges) {
    const std::size_t dash = edge.find('-');
    if (dash == 0 || dash >= edge.size() - 1 || dash != edge.rfind('-') ||
        edge.find_first_not_of("0123456789,-") != std::string::npos)
      throw InputError(io::in_quotes(edge) + " is no edge; type two numbers, like 0-1");
    const std::size_t from = vertex(edge.substr(0, dash));
    const std::size_t to = vertex(edge.substr(dash + 1));
    if (!seen.insert(std::minmax(from, to)).second)
      throw InputError(fmt::format("the edge {} occurs twice, and the page draws each once", edge));
    graph.edges.emplace_back(from, to);
  }
  graph.vertices = graph.names.size();
  Position position = Position::from_graph(game, graph, roots);
  for (const Board::Cell& edge : position.board().cells) {
    if (!edge.occupied)
      throw InputError(fmt::format("the edge {} has no path to the ground, {}", edge.name, fmt::join(ground, " ")));
  }
  return position;
}

}  // namespace

Bush::Bush(const Game& game, const std::string& spelling)
    : ground_(ground_of(words_in(spelling))), position_(position_on(game, edges_of(game, spelling), ground_)) {}

std::string Bush::spelling_of(const Position& later) const {
  Words words = standing_edges(later);
  if (words.empty() || ground_ != Words{"0"}) words.push_back(fmt::format("ground {}", fmt::join(ground_, " ")));
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace nimber::page
