#include <fmt/format.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "model/sum.hpp"

// What the public `Game` and `Position` do without reading a spelling.

namespace nimber {
namespace {

/// Without order, and without the heaps of 0 that a list keeps in the place of one that was taken.
std::vector<Copies> contents_of(const detail::Term& term) {
  std::vector<Copies> pieces = term.pieces();
  if (term.rules()->domain().kind == detail::Domain::Kind::heaps)
    std::erase_if(pieces, [](const Copies& heap) { return heap.component[0] == 0; });
  detail::normalise(pieces);
  return pieces;
}

bool is_same_term(const detail::Term& a, const detail::Term& b) {
  // Each whole position numbers its components in its own way.
  if (a.rules()->domain().kind == detail::Domain::Kind::wholes)
    return a.rules()->identity() == b.rules()->identity() && a.text() == b.text();
  if (a.rules()->exact_identity() != b.rules()->exact_identity()) return false;
  if (a.row() != nullptr || b.row() != nullptr) return detail::lower_case(a.text()) == detail::lower_case(b.text());
  const std::vector<Copies> in_a = contents_of(a);
  const std::vector<Copies> in_b = contents_of(b);
  return std::equal(in_a.begin(), in_a.end(), in_b.begin(), in_b.end(),
                    [](const Copies& x, const Copies& y) { return x.component == y.component && x.count == y.count; });
}

Position position_of_term(const Game& game, detail::FunctionRef<detail::TermPtr()> make, std::string_view made_of) {
  detail::TermPtr term = detail::reading(Input::position, make);
  if (term) return detail::Access::position({{{game, std::move(term)}}});
  throw InputError(Input::position,
                   fmt::format("a position of {} is not {}; spell it like {}", detail::in_quotes(game.name()), made_of,
                               detail::Access::kind(game).example()));
}

}  // namespace

Game::Game(std::string name, std::shared_ptr<const detail::GameKind> kind)
    : name_(std::move(name)), kind_(std::move(kind)) {}

bool Game::is_grid() const {
  const auto rules = kind_->rules();
  return rules && rules->domain().is_grid();
}

std::size_t Game::coordinates() const {
  const auto rules = kind_->rules();
  if (!rules) return 0;
  return rules->domain().has_sequence() ? 1 : rules->domain().tuple_size;
}

std::optional<Heap> Game::last() const {
  const auto rules = kind_->rules();
  const std::optional<detail::Extent> bounds = rules ? rules->domain().bounds : std::nullopt;
  return bounds ? std::optional(std::max(bounds->width, bounds->height) - 1) : std::nullopt;
}

std::string Game::warning() const { return kind_->warning().value_or(Warning()).message; }

std::vector<Warning> Game::warnings() const {
  const std::optional<Warning> doubt = kind_->warning();
  return doubt ? std::vector{*doubt} : std::vector<Warning>();
}

Position Position::from_components(const Game& game, const std::vector<Component>& components) {
  if (components.empty()) throw InputError(Input::position, "a position needs at least one component");
  std::vector<Copies> pieces;
  for (const Component& component : components) pieces.push_back({component});
  return position_of_term(game, [&] { return detail::Access::kind(game).position_of(pieces); }, "a list of numbers");
}

Position Position::from_graph(const Game& game, const Graph& graph) { return from_graph(game, graph, {}); }

Position Position::from_graph(const Game& game, const Graph& graph, const std::vector<std::size_t>& roots) {
  const detail::GameKind& kind = detail::Access::kind(game);
  if (roots.empty() != kind.root_keyword().empty()) {
    throw InputError(Input::position, fmt::format("a graph of {} {}", detail::in_quotes(game.name()),
                                                  roots.empty() ? "needs a root" : "has no root"));
  }
  std::vector<std::string> words;
  if (!roots.empty()) words.emplace_back(kind.root_keyword());
  for (const std::size_t root : roots) {
    if (root >= graph.vertices) throw InputError(Input::position, fmt::format("the root {} is no vertex", root));
    words.push_back(root < graph.names.size() ? graph.names[root] : std::to_string(root));
  }
  return position_of_term(game, [&] { return kind.position_on(graph, words); }, "a graph");
}

std::string Position::text() const { return sum_->text(); }

std::vector<Position> Position::terms() const {
  std::vector<Position> each;
  for (const detail::Sum::Summand& summand : sum_->summands) each.push_back(detail::Access::position({{summand}}));
  return each;
}

const Game& Position::game() const { return sum_->summands[0].game; }

std::vector<Piece> Position::components() const {
  std::vector<Piece> pieces;
  sum_->for_each_piece([&](detail::Place place, const Copies& piece) {
    pieces.push_back({place.summand, piece.component, piece.count, sum_->label(place)});
    return true;
  });
  return pieces;
}

Board Position::board() const {
  const detail::Term& term = *sum_->summands[0].term;
  // A term numbers its pieces with those of no copies, which `components` leaves out.
  std::vector<std::size_t> present_before = {0};
  for (const Copies& piece : term.pieces()) present_before.push_back(present_before.back() + (piece.count > 0 ? 1 : 0));
  Board picture = term.board();
  for (Board::Cell& cell : picture.cells) {
    if (cell.piece) cell.piece = present_before[*cell.piece];
  }
  return picture;
}

std::vector<Warning> Position::warnings() const {
  std::vector<Warning> all = sum_->doubts;
  for (const auto& [game, term] : sum_->summands) {
    for (const std::optional<Warning>& doubt : {detail::Access::kind(game).warning(), term->warning()}) {
      if (doubt) all.push_back(*doubt);
    }
  }
  return all;
}

Position operator+(const Position& a, const Position& b) {
  detail::Sum sum = *a.sum_;
  sum.summands.insert(sum.summands.end(), b.sum_->summands.begin(), b.sum_->summands.end());
  return detail::Access::position(std::move(sum));
}

bool operator==(const Position& a, const Position& b) {
  const auto same = [](const auto& x, const auto& y) { return is_same_term(*x.term, *y.term); };
  return std::equal(a.sum_->summands.begin(), a.sum_->summands.end(), b.sum_->summands.begin(), b.sum_->summands.end(),
                    same);
}

}  // namespace nimber
