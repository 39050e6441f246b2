#include "games/shared/wholes/rooted_graph_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "games/shared/graphs/typed_edges.hpp"
#include "model/sum.hpp"
#include "nimber/batch.hpp"

namespace nimber {
namespace detail {

bool RootedGraphGame::is_one_word(const std::string& word) const {
  return word.find_first_of(blanks) != std::string::npos && file_exists(word);
}

TermPtr RootedGraphGame::term_of(std::string_view spelling, FunctionRef<RootedGraphPtr()> graph, Names words) const {
  if (words.size() < 2 || lower_case(words[0]) != form_.keyword) {
    throw InputError(fmt::format("'{}' and a vertex must follow the graph {}; type it like {}", form_.keyword,
                                 in_quotes(spelling), example()));
  }
  const auto gone = std::find(words.begin() + 2, words.end(), form_.gone_keyword);
  if (gone == words.end() - 1) throw InputError(fmt::format("nothing follows '{}'", form_.gone_keyword));
  const auto roots = static_cast<std::size_t>(gone - words.begin()) - 1;
  return graph()->position(words.subspan(1, roots), words.subspan(std::min(roots + 2, words.size())));
}

RootedGraphPtr RootedGraphGame::read(const std::string& word) const {
  const std::optional<std::uint64_t> stamp = word == "-" || file_exists(word) ? stamp_of_input(word) : 0;
  std::unique_lock lock(mutex_);
  if (kept_.graph && kept_.word == word && kept_.stamp == stamp) {
    // Whoever notes what positions are read from must see the file each time.
    if (kept_.graph->graph().list.file) (void)open_file(word);
    return kept_.graph;
  }
  kept_ = {};
  lock.unlock();
  Budget budget = budget_for_graph(options_.limits);
  RootedGraphPtr graph = form_.make(SpelledGraph::parse(word, {form_.edges}, options_.graph_format, budget), budget);
  lock.lock();
  if (stamp) kept_ = {word, *stamp, graph};
  return graph;
}

RootedGraphPtr RootedGraphGame::ready(const nimber::Graph& given) const {
  Budget budget = budget_for_graph(options_.limits);
  return form_.make({.list = EdgeList::of(given, true), .spelling = "edges"}, budget);
}

TermPtr RootedGraphGame::position_of(PositionData data) const {
  const RootedGraphPtr made = ready(*data.graph);
  const auto names_of = [&](const std::vector<std::size_t>& vertices) {
    std::vector<std::string> names;
    for (const std::size_t vertex : vertices)
      names.push_back(made->graph().list.name(static_cast<std::uint32_t>(vertex)));
    return names;
  };
  return made->position(names_of(data.roots), names_of(data.gone));
}

TermPtr RootedGraphGame::parse_position(std::span<const std::string> typed) const {
  std::vector<std::string> words = with_edges_as_one_word(typed);
  if (words.size() == 1 && are_typed_edges(words[0])) words.insert(words.end(), {std::string(form_.keyword), "0"});
  return term_of(words[0], [&] { return read(words[0]); }, std::span(words).subspan(1));
}

TermPtr RootedGraphGame::position_on(const nimber::Graph& given, std::span<const std::string> words) const {
  return term_of("edges", [&] { return ready(given); }, words);
}

std::optional<std::string> graph_without_root(const Game& game, const std::string& spelling) {
  if (game.shape().root.empty()) return std::nullopt;
  if (Access::kind(game).is_one_word(spelling)) return spelling;
  std::vector<std::string> words = split_quoted(spelling, blanks);
  if (words.size() != 1 || are_typed_edges(words[0])) return std::nullopt;
  return std::move(words[0]);
}

namespace {

const RootedGraphGame& rooted_kind_of(const Game& game) {
  const auto* const kind = dynamic_cast<const RootedGraphGame*>(&Access::kind(game));
  if (kind == nullptr)
    throw InputError(Input::game, fmt::format("{} is not played on a graph with a root", in_quotes(game.name())));
  return *kind;
}

std::vector<NamedPosition> positions_of_roots(const Game& game, const RootedGraph& rooted) {
  const EdgeList& list = rooted.graph().list;
  std::vector<NamedPosition> positions;
  for (std::uint32_t vertex = 0; vertex < list.nodes; ++vertex) {
    if (!list.listed[vertex]) continue;
    std::string name = list.name(vertex);
    Position position = Access::position({{{game, rooted.position({&name, 1}, {})}}});
    positions.push_back({std::move(name), std::move(position)});
  }
  return positions;
}

}  // namespace
}  // namespace detail

std::vector<NamedPosition> from_every_root(const Game& game, const Graph& graph) {
  const detail::RootedGraphGame& kind = detail::rooted_kind_of(game);
  return detail::reading(Input::position, [&] { return detail::positions_of_roots(game, *kind.ready(graph)); });
}

std::vector<NamedPosition> from_every_root(const Game& game, const std::string& graph) {
  const detail::RootedGraphGame& kind = detail::rooted_kind_of(game);
  return detail::reading(Input::position, [&] { return detail::positions_of_roots(game, *kind.read(graph)); });
}

}  // namespace nimber
