#include "games/shared/graphs/graph_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/files.hpp"
#include "core/text.hpp"
#include "games/shared/graphs/large_graph.hpp"
#include "games/shared/graphs/typed_edges.hpp"

namespace nimber::detail {

namespace {

constexpr GraphDemands demands_of_taking{GraphDemands::Edges::simple, LargeGraphRules::most_vertices};

/// The words follow the graph, which `place` names.
std::vector<bool> vertices_left(const SpelledGraph& graph, std::span<const std::string> words,
                                const std::string& place) {
  if (!words.empty() && words[0] != "without") {
    throw InputError(
        fmt::format("{} follows the graph; type 'without' before vertices that are gone, or join games with +",
                    in_quotes(words[0])));
  }
  const EdgeList& list = graph.list;
  std::vector<bool> is_gone(list.nodes);
  for (const std::string& name : words.subspan(std::min<std::size_t>(words.size(), 1))) {
    const std::optional<std::uint32_t> node = list.find(name);
    if (!node || !list.listed[*node]) throw InputError(fmt::format("{} has no vertex {}", place, in_quotes(name)));
    is_gone[*node] = true;
  }
  std::vector<bool> left;
  for (std::uint32_t node = 0; node < list.nodes; ++node) {
    if (list.listed[node]) left.push_back(!is_gone[node]);
  }
  return left;
}

}  // namespace

bool GraphGame::is_one_word(const std::string& word) const { return file_exists(word); }

TermPtr GraphGame::parse_position(std::span<const std::string> typed) const {
  const std::vector<std::string> words = with_edges_as_one_word(typed);
  return term_of(
      SpelledGraph::parse(words[0], demands_of_taking, options_.graph_format, budget_for_graph(options_.limits)), {},
      std::span(words).subspan(1));
}

TermPtr GraphGame::position_on(const nimber::Graph& given, std::span<const std::string> words) const {
  return term_of({EdgeList::of(given, false)}, {}, words);
}

TermPtr GraphGame::position_of(PositionData data) const {
  return term_of({EdgeList::of(*data.graph, false)}, data.gone, {});
}

TermPtr GraphGame::term_of(SpelledGraph spelled, std::span<const std::size_t> gone,
                           std::span<const std::string> words) const {
  const bool is_numbered = spelled.spelling.empty();
  const std::string place = is_numbered ? "the graph" : "the graph " + in_quotes(spelled.spelling);
  const std::size_t size = spelled.list.vertices();
  if (size > demands_of_taking.most_vertices)
    throw InputError(
        fmt::format("{} has {} vertices, and the limit is {}", place, size, demands_of_taking.most_vertices));
  std::vector<bool> left = vertices_left(spelled, words, place);
  for (const std::size_t vertex : gone) left[vertex] = false;
  if (size > BitGraph::most_vertices)
    return make_large_graph_term(std::make_shared<LargeGraphRules>(std::move(spelled), play_), std::move(left));
  BitGraph graph = BitGraph::of(spelled);
  VertexSet set;
  for (std::size_t vertex = 0; vertex < size; ++vertex) {
    if (left[vertex]) set.insert(vertex);
  }
  std::string spelling = is_numbered ? "g6:" + graph6_of(graph) : spelled.spelling;
  return make_graph_term(std::make_shared<GraphRules>(std::move(graph), play_, std::move(spelling), is_numbered), set);
}

std::vector<std::string> GraphGame::samples() const {
  return {"path:1",       "path:7", "cycle:6",    "grid:3x3 without 1,1", "triangle:3", "queens:3",
          "petersen:4,1", "star:5", "complete:4", "bipartite:2,3",        "g6:DQc"};
}

}  // namespace nimber::detail
