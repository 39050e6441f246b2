#include "games/shared/graphs/large_graph.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/words.hpp"
#include "formats/graph6.hpp"

namespace nimber::detail {
namespace {

Take take_of(const Option& option) {
  return {static_cast<std::uint32_t>(option.move / LargeGraphRules::most_vertices),
          static_cast<std::uint32_t>(option.move % LargeGraphRules::most_vertices)};
}

class LargeGraphTerm final : public Term {
 public:
  LargeGraphTerm(const std::shared_ptr<const LargeGraphRules>& rules, std::vector<bool> left)
      : Term(rules, rules->components(rules->neighbours(), left, [](std::uint32_t vertex) { return Heap{vertex}; })),
        game_(rules),
        left_(std::move(left)) {}

  [[nodiscard]] std::string text() const override { return game_->position_text(left_); }
  [[nodiscard]] PositionData data() const override {
    PositionData all{.graph = game_->as_data()};
    for (std::size_t vertex = 0; vertex < left_.size(); ++vertex) {
      if (!left_[vertex]) all.gone.push_back(vertex);
    }
    return all;
  }
  [[nodiscard]] std::string label(std::size_t piece) const override { return game_->text(pieces()[piece].component); }
  [[nodiscard]] std::string move_notation() const override { return game_->words().move_notation(); }

  [[nodiscard]] TermMove read_move(std::span<const std::string> words, Budget& budget) const override {
    const auto find = [&](const std::string& name) { return game_->find(name); };
    const auto is_left = [&](std::size_t vertex) { return left_[vertex]; };
    const auto are_adjacent = [&](std::size_t a, std::size_t b) {
      return std::binary_search(game_->neighbours()[a].begin(), game_->neighbours()[a].end(), b);
    };
    const auto [a, b] = TypedVertices{find, is_left, are_adjacent}.read_move(words, game_->moves(), move_notation());
    std::size_t piece = 0;
    const auto place_of = [&](Heap vertex) {
      const std::span<const Heap> vertices = pieces()[piece].component.numbers();
      return static_cast<std::uint32_t>(std::find(vertices.begin(), vertices.end(), vertex) - vertices.begin());
    };
    while (place_of(a) == pieces()[piece].component.size()) ++piece;
    const Component& component = pieces()[piece].component;
    TermMove move;
    game_->visit_option(component, game_->graph_of(component), {place_of(a), place_of(b)}, budget,
                        [&](const Option& option) {
                          move = move_to(piece, option);
                          return true;
                        });
    return move;
  }

  bool for_each_move(std::size_t piece, const Option& option, MoveVisitor visit) const override {
    const Take take = take_of(option);
    std::vector<bool> left = left_;
    for_each_taken(game_->neighbours(), game_->moves(), take, [&](std::uint32_t vertex) { left[vertex] = false; });
    TermMove move{game_->words().describe(game_->name_of(take.a), game_->name_of(take.b)),
                  make_large_graph_term(game_, std::move(left))};
    move.replaces(piece, option.parts);
    move.vertices = {take.a};
    if (take.a != take.b) move.vertices.push_back(take.b);
    return visit(std::move(move));
  }

 private:
  std::shared_ptr<const LargeGraphRules> game_;
  std::vector<bool> left_;
};

}  // namespace

LargeGraphRules::LargeGraphRules(SpelledGraph graph, const GraphPlay& play) : spelled_(std::move(graph)) {
  const EdgeList& list = spelled_.list;
  for (std::uint32_t node = 0; node < list.nodes; ++node) {
    if (list.listed[node]) nodes_.push_back(node);
  }
  words_ = {play, spelled_.is_rack ? "pin" : "vertex", spelled_.is_rack ? "pins" : "vertices", name_of(0)};
  const auto vertex_of = [&](std::uint32_t node) {
    return static_cast<std::uint32_t>(std::lower_bound(nodes_.begin(), nodes_.end(), node) - nodes_.begin());
  };
  neighbours_ = Lists::of(nodes_.size(), [&](const auto& add) {
    for (const auto [from, to] : list.edges) {
      add(vertex_of(from), vertex_of(to));
      add(vertex_of(to), vertex_of(from));
    }
  });
  neighbours_.make_sets([](std::size_t /*items*/) {});
  spelled_.list.edges = std::vector<EdgeList::Edge>();
  std::uint64_t fingerprint = 0;
  for (const auto* numbers : {&neighbours_.starts, &neighbours_.items}) {
    for (const std::uint32_t number : *numbers) fingerprint = mix_bits(fingerprint + number + 1);
  }
  identity_ = fmt::format("{} on {} vertices ({:016x})", play.name, nodes_.size(), fingerprint);
}

Domain LargeGraphRules::domain() const {
  const EdgeList& list = spelled_.list;
  return {.kind = Domain::Kind::boards,
          .file = list.file ? &*list.file : nullptr,
          .bytes = list.bytes() + neighbours_.bytes()};
}

std::string LargeGraphRules::exact_identity() const {
  return fmt::format("{} {}", words_.play.name, sparse6_code(neighbours_));
}

std::optional<std::size_t> LargeGraphRules::find(std::string_view name) const {
  const std::optional<std::uint32_t> node = spelled_.list.find(name);
  if (!node || !spelled_.list.listed[*node]) return std::nullopt;
  return static_cast<std::size_t>(std::lower_bound(nodes_.begin(), nodes_.end(), *node) - nodes_.begin());
}

std::string LargeGraphRules::position_text(const std::vector<bool>& left) const {
  const bool is_numbered = spelled_.spelling.empty();
  std::string gone;
  for (std::size_t vertex = 0; vertex < left.size(); ++vertex) {
    if (!left[vertex]) gone += " " + (is_numbered ? std::to_string(vertex) : quote_if_needed(name_of(vertex)));
  }
  return quote_if_needed(is_numbered ? "g6:" + sparse6_code(neighbours_) : spelled_.spelling) +
         (gone.empty() ? "" : " without" + gone);
}

nimber::Graph LargeGraphRules::as_data() const {
  nimber::Graph graph{.vertices = nodes_.size()};
  for (std::size_t vertex = 0; vertex < nodes_.size(); ++vertex) {
    graph.names.push_back(name_of(vertex));
    for (const std::uint32_t other : neighbours_[vertex]) {
      if (other < vertex) graph.edges.emplace_back(other, vertex);
    }
  }
  return graph;
}

Lists LargeGraphRules::graph_of(const Component& component) const {
  return induced_graph(neighbours_, Vertices(component.numbers().begin(), component.numbers().end()));
}

std::vector<Copies> LargeGraphRules::components(const Lists& graph, std::vector<bool> left,
                                                FunctionRef<Heap(std::uint32_t)> vertex_of) const {
  std::vector<Copies> parts;
  for (const Vertices& part : connected_parts(graph, std::move(left))) {
    std::vector<Heap> vertices(part.size());
    std::transform(part.begin(), part.end(), vertices.begin(), vertex_of);
    if (moves().takes_one || part.size() > 1) parts.push_back({Component(vertices)});
  }
  return parts;
}

bool LargeGraphRules::visit_option(const Component& component, const Lists& graph, Take take, Budget& budget,
                                   OptionVisitor visit) const {
  budget.tick(4 * (graph.owners() + std::uint64_t{graph.items.size()}));
  std::vector<bool> left(graph.owners(), true);
  for_each_taken(graph, moves(), take, [&](std::uint32_t vertex) { left[vertex] = false; });
  return visit({components(graph, std::move(left), [&](std::uint32_t vertex) { return component[vertex]; }),
                component[take.a] * most_vertices + component[take.b]});
}

bool LargeGraphRules::for_each_option(const Component& component, Budget& budget, OptionVisitor visit) const {
  const Lists graph = graph_of(component);
  bool go_on = true;
  for_each_take(graph, moves(),
                [&](Take take) { go_on = go_on && visit_option(component, graph, take, budget, visit); });
  return go_on;
}

std::string LargeGraphRules::text(const Component& component) const {
  return words_.part_text(component.size(),
                          [&](std::size_t index) { return name_of(static_cast<std::size_t>(component[index])); });
}

std::string LargeGraphRules::move_text(const Option& option) const {
  const auto [a, b] = take_of(option);
  return a == b ? name_of(a) : name_of(a) + " " + name_of(b);
}

TermPtr make_large_graph_term(const std::shared_ptr<const LargeGraphRules>& rules, std::vector<bool> left) {
  return std::make_shared<LargeGraphTerm>(rules, std::move(left));
}

}  // namespace nimber::detail
