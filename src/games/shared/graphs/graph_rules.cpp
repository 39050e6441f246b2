#include "games/shared/graphs/graph_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/words.hpp"
#include "games/shared/graphs/graph_search.hpp"
#include "games/shared/graphs/stated_graph.hpp"

namespace nimber::detail {

std::string GraphWords::describe(const std::string& a, const std::string& b) const {
  if (a != b) return fmt::format("{} {} {} and {}", play.verb, nouns, a, b);
  return fmt::format("{} {} {}{}", play.verb, noun, a, play.moves.with_neighbours ? " with its neighbours" : "");
}

std::string GraphWords::move_notation() const {
  if (!play.moves.takes_one) return fmt::format("the names of two adjacent {}", nouns);
  return fmt::format("the name of a {}{}{}", noun, example.empty() ? "" : ", like " + printable(example),
                     play.moves.takes_pair ? ", or of two adjacent ones" : "");
}

std::string GraphWords::part_text(std::size_t count, FunctionRef<std::string(std::size_t)> name) const {
  if (count > 4) return fmt::format("{{{} {} from {}}}", count, nouns, name(0));
  std::vector<std::string> names;
  for (std::size_t index = 0; index < count; ++index) names.push_back(name(index));
  return "{" + join(names, " ") + "}";
}

std::pair<std::size_t, std::size_t> TypedVertices::read_move(std::span<const std::string> words,
                                                             const VertexMoves& moves,
                                                             const std::string& notation) const {
  if (words.size() > 2 || !(words.size() == 1 ? moves.takes_one : moves.takes_pair)) throw UnreadableMove(notation);
  std::vector<std::size_t> vertices;
  for (const std::string& name : words) {
    const std::optional<std::size_t> vertex = name.empty() ? std::nullopt : find(name);
    if (!vertex) throw InputError(fmt::format("there is no {}; type {}", in_quotes(name), notation));
    if (!is_left(*vertex)) throw InputError(in_quotes(name) + " is already taken");
    vertices.push_back(*vertex);
  }
  if (words.size() == 2 && !are_adjacent(vertices[0], vertices[1]))
    throw InputError(fmt::format("{} and {} are not adjacent", in_quotes(words[0]), in_quotes(words[1])));
  return std::minmax(vertices[0], vertices.back());
}

std::vector<Copies> GraphRules::components(const VertexSet& vertices) const {
  std::vector<Copies> parts;
  for_each_connected(graph_.neighbours, vertices, [&](const VertexSet& part) {
    if (moves().takes_one || part.count() > 1) parts.push_back({as_component(part)});
  });
  return parts;
}

bool GraphRules::for_each_option(const Component& component, Budget& budget, OptionVisitor visit) const {
  bool go_on = true;
  moves().for_each(graph_.neighbours, as_set(component), [&](std::size_t a, std::size_t b, const VertexSet& taken) {
    budget.tick();
    go_on = go_on && visit({components(as_set(component) - taken), a * BitGraph::most_vertices + b});
  });
  return go_on;
}

std::string GraphRules::identity() const {
  std::uint64_t fingerprint = 0;
  for (const VertexSet& set : graph_.neighbours) {
    for (const std::uint64_t word : set.words) fingerprint = mix_bits(fingerprint + word + 1);
  }
  return fmt::format("{} on {} vertices ({:016x})", play_.name, graph_.size(), fingerprint);
}

std::string GraphRules::exact_identity() const { return fmt::format("{} {}", play_.name, graph6_of(graph_)); }

bool GraphRules::extends(const Rules& earlier) const {
  const auto* const other = dynamic_cast<const GraphRules*>(&earlier);
  if (other == nullptr || other->play_.name != play_.name || other->graph_.size() >= graph_.size()) return false;
  const VertexSet start = other->graph_.vertices();
  return std::equal(other->graph_.neighbours.begin(), other->graph_.neighbours.end(), graph_.neighbours.begin(),
                    [&](const VertexSet& there, const VertexSet& here) { return there == (here & start); });
}

std::unique_ptr<SearchRules> GraphRules::search_rules() const { return make_graph_search(graph_, moves()); }

std::string GraphRules::stated_rules(bool is_misere) const {
  // As far as the search values parts without its table.
  const std::string_view small = moves().with_neighbours && graph_.is_dense() ? "small 11;\n" : "small 7;\n";
  return fmt::format("game {} {};\n{}{}{}{}", play_.name, graph_.size(), stated_names(graph_.names),
                     stated_edges(graph_), stated_symmetries(graph_, nullptr), is_misere ? "" : small);
}

std::string GraphRules::text(const Component& component) const {
  std::vector<std::size_t> vertices;
  as_set(component).for_each([&](std::size_t vertex) { vertices.push_back(vertex); });
  return words().part_text(vertices.size(), [&](std::size_t index) { return graph_.names[vertices[index]]; });
}

std::string GraphRules::move_text(const Option& option) const {
  const std::string& a = graph_.names[static_cast<std::size_t>(option.move / BitGraph::most_vertices)];
  const std::string& b = graph_.names[static_cast<std::size_t>(option.move % BitGraph::most_vertices)];
  return a == b ? a : a + " " + b;
}

std::string GraphRules::position_text(const VertexSet& left) const {
  std::string gone;
  for (std::size_t vertex = 0; vertex < graph_.size(); ++vertex) {
    if (!left.contains(vertex))
      gone += " " + (numbered_ ? std::to_string(vertex) : quote_if_needed(graph_.names[vertex]));
  }
  return quote_if_needed(spelling_) + (gone.empty() ? "" : " without" + gone);
}

std::size_t GraphRules::cell_of(std::size_t vertex) const {
  const auto end = graph_.names.begin() + static_cast<std::ptrdiff_t>(vertex);
  return static_cast<std::size_t>(
      std::count_if(graph_.names.begin(), end, [](const std::string& name) { return !name.empty(); }));
}

nimber::Graph GraphRules::graph_of_cells() const {
  nimber::Graph cells;
  std::vector<std::size_t> indices;
  for (std::size_t vertex = 0; vertex < graph_.size(); ++vertex) {
    indices.push_back(cells.vertices);
    if (graph_.names[vertex].empty()) continue;
    graph_.neighbours[vertex].for_each([&](std::size_t other) {
      if (other < vertex) cells.edges.emplace_back(indices[other], cells.vertices);
    });
    cells.names.push_back(graph_.names[vertex]);
    ++cells.vertices;
  }
  return cells;
}

PositionData GraphRules::data(const VertexSet& left) const {
  PositionData all{.graph = graph_of_cells()};
  (graph_.vertices() - left).for_each([&](std::size_t vertex) { all.gone.push_back(vertex); });
  return all;
}

std::string GraphRules::describe(std::size_t a, std::size_t b) const {
  return words().describe(graph_.names[a], graph_.names[b]);
}

std::string GraphRules::move_notation() const { return words().move_notation(); }

std::vector<std::string> GraphRules::picture(const VertexSet& left, const VertexSet& later) const {
  const std::string marks = blank_board().marks;
  std::vector<std::string> rows;
  for (std::size_t vertex = 0; vertex < graph_.spots.size(); ++vertex) {
    if (graph_.names[vertex].empty()) continue;
    const auto [row, column] = graph_.spots[vertex];
    rows.resize(std::max(rows.size(), row + 1));
    rows[row].resize(std::max(rows[row].size(), column + 1), ' ');
    rows[row][column] = left.contains(vertex) ? 'x' : marks[0];
    if (later.contains(vertex)) rows[row][column] = marks[1];
  }
  return rows;
}

}  // namespace nimber::detail
