#include "graphs/graph_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/files.hpp"
#include "core/text.hpp"

namespace nimber::detail {

bool GraphGame::is_one_word(const std::string& word) const { return file_exists(word); }

TermPtr GraphGame::parse_position(std::span<const std::string> words) const {
  const SpelledGraph spelled = SpelledGraph::parse(words[0], {Graph::most_vertices}, reading_);
  Graph graph = Graph::of(spelled);
  if (words.size() > 1 && words[1] != "without") {
    throw InputError(
        fmt::format("{} follows the graph; type 'without' before vertices that are gone, or join games with +",
                    in_quotes(words[1])));
  }
  VertexSet left = graph.vertices();
  for (const std::string& name : words.subspan(std::min<std::size_t>(words.size(), 2))) {
    const auto found = std::find(graph.names.begin(), graph.names.end(), name);
    if (found == graph.names.end())
      throw InputError(fmt::format("the graph {} has no vertex {}", in_quotes(words[0]), in_quotes(name)));
    left = left - VertexSet::only(static_cast<std::size_t>(found - graph.names.begin()));
  }
  return make_graph_term(std::make_shared<GraphRules>(std::move(graph), play_, spelled.spelling), left);
}

TermPtr GraphGame::position_on(const nimber::Graph& given) const {
  Graph graph = Graph::of(given);
  const VertexSet all = graph.vertices();
  std::string spelling = "g6:" + graph6_of(graph);
  return make_graph_term(std::make_shared<GraphRules>(std::move(graph), play_, std::move(spelling), true), all);
}

std::vector<std::string> GraphGame::samples() const {
  return {"path:1",       "path:7", "cycle:6",    "grid:3x3 without 1,1", "triangle:3", "queens:3",
          "petersen:4,1", "star:5", "complete:4", "bipartite:2,3",        "g6:DQc"};
}

}  // namespace nimber::detail
