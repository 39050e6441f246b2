#include "scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "nimber/nimber.hpp"

namespace nimber::page {
namespace {

using nlohmann::json;

std::optional<Bush> bush_of(const Game& game, const std::string& spelling) {
  if (spelling.find_first_not_of(' ') == std::string::npos) throw InputError("the position is empty");
  if ((" " + spelling + " ").find(" + ") != std::string::npos) throw InputError("the page plays one game at a time");
  return game.name() == "hackenbush" ? std::optional(Bush(game, spelling)) : std::nullopt;
}

void refuse_undrawable(const Position& position, const Board& board) {
  constexpr std::size_t most_pins = 60;
  constexpr std::size_t longest_side = 16;
  const std::size_t most_columns = board.kind == Board::Kind::row ? most_pins : longest_side;
  const auto is_outside = [&](const Board::Cell& cell) {
    return cell.row >= longest_side || cell.column >= most_columns;
  };
  if (board.kind == Board::Kind::none || std::any_of(board.cells.begin(), board.cells.end(), is_outside)) {
    throw InputError(fmt::format("the page draws up to {0} pins or coins, {1} heaps of {1}, or {1} rows and columns",
                                 most_pins, longest_side));
  }
  const std::vector<Piece> pieces = position.components();
  if (board.kind == Board::Kind::squares && (pieces.size() != 1 || pieces[0].count != 1))
    throw InputError("the page plays one piece; type its square, like 7,6");
}

std::vector<Move> moves_of(const Position& position, const Limits& limits) {
  constexpr std::size_t most_moves = 2000;
  std::vector<Move> moves;
  const auto keep = [&](const Move& move) {
    moves.push_back(move);
    return moves.size() <= most_moves;
  };
  if (!for_each_move(position, keep, limits))
    throw InputError(fmt::format("the page plays positions with up to {} moves; try a smaller one", most_moves));
  return moves;
}

/// The cells that are occupied on one board and not on the other.
std::vector<std::string> only_on(const Board& one, const Board& other) {
  std::set<std::string> others;
  for (const Board::Cell& cell : other.cells) {
    if (cell.occupied) others.insert(cell.name);
  }
  std::vector<std::string> names;
  for (const Board::Cell& cell : one.cells) {
    if (cell.occupied && !others.contains(cell.name)) names.push_back(cell.name);
  }
  return names;
}

/// Of the edges that a move removes, the one whose cut removes them all.
std::string cut_edge(const Position& before, const Move& move, const std::vector<std::string>& removed) {
  return *std::find_if(removed.begin(), removed.end() - 1, [&](const std::string& edge) {
    return read_move(before, edge).description == move.description;
  });
}

json cells_json(const Game& game, const Board& board, bool misere, const Limits& limits) {
  std::vector<std::vector<Value>> table;
  if (board.kind == Board::Kind::squares) {
    const Heap last = std::max(board.cells.back().row, board.cells.back().column);
    table = misere ? misere_value_table(game, 0, last, {}, limits) : value_table(game, 0, last, limits);
  }
  json cells = json::array();
  for (const auto& [name, row, column, occupied, piece] : board.cells) {
    json& cell = cells.emplace_back(json{{"name", name}, {"row", row}, {"column", column}, {"occupied", occupied}});
    if (piece) cell["piece"] = *piece;
    if (!table.empty()) cell["value"] = table[column][row];
  }
  return cells;
}

std::string numbers_of(const Component& part) {
  std::string text = std::to_string(part[0]);
  for (std::size_t at = 1; at < part.size(); ++at) text += fmt::format(",{}", part[at]);
  return text;
}

/// The heap that a move is made in, and what it leaves of that.
std::pair<std::string, std::string> change_of(const Position& before, const Move& move) {
  std::map<Component, std::int64_t> gained;
  for (const Piece& piece : move.result.components()) gained[piece.component] += static_cast<std::int64_t>(piece.count);
  for (const Piece& piece : before.components()) gained[piece.component] -= static_cast<std::int64_t>(piece.count);
  std::string heap;
  std::vector<std::string> left;
  for (const auto& [part, count] : gained) {
    if (count < 0) heap = numbers_of(part);
    if (count > 3) left.push_back(fmt::format("{} × {}", count, numbers_of(part)));
    if (count > 0 && count <= 3) left.insert(left.end(), static_cast<std::size_t>(count), numbers_of(part));
  }
  if (heap.empty()) throw InputError("a move leaves the heap that it was made in, so play can go on for ever");
  return {heap, left.empty() ? "0" : fmt::format("{}", fmt::join(left, " + "))};
}

}  // namespace

Scene::Scene(const Game& game, const std::string& spelling)
    : bush_(bush_of(game, spelling)), position_(bush_ ? bush_->position() : Position(game, spelling)) {}

std::string Scene::spelling_of(const Position& later) const { return bush_ ? bush_->spelling_of(later) : later.text(); }

json Scene::drawn(bool misere, const Limits& limits) const {
  const Board board = position_.board();
  if (!bush_) refuse_undrawable(position_, board);
  json moves = json::array();
  for (const Move& move : moves_of(position_, limits)) {
    const Board after = move.result.board();
    std::vector<std::string> cells = board.kind == Board::Kind::squares ? only_on(after, board) : only_on(board, after);
    // Coins turn to heads too.
    if (board.kind == Board::Kind::row) {
      for (const std::string& coin : only_on(after, board)) cells.push_back(coin);
    }
    std::vector<std::string> clicks = cells;
    if (board.kind == Board::Kind::bar || board.kind == Board::Kind::heaps) clicks.resize(1);
    if (bush_) clicks = {cut_edge(position_, move, cells)};
    moves.push_back({{"description", move.description},
                     {"result", spelling_of(move.result)},
                     {"cells", cells},
                     {"clicks", clicks}});
  }
  return {{"position", spelling_of(position_)},
          {"rule", rule_in_words(position_.game())},
          {"isRow", board.kind == Board::Kind::row},
          {"ground", bush_ ? bush_->ground() : std::vector<std::string>()},
          {"cells", cells_json(position_.game(), board, misere, limits)},
          {"moves", moves}};
}

json Scene::listed(const Limits& limits) const {
  if (position_.game().coordinates() != 1)
    throw InputError(Input::game,
                     io::in_quotes(position_.game().name()) + " is no game on heaps, and has no board here");
  json cells = json::array();
  json moves = json::array();
  std::set<std::string> names;
  for (const Move& move : moves_of(position_, limits)) {
    const auto [heap, left] = change_of(position_, move);
    const std::string name = fmt::format("{} to {}", heap, left);
    if (names.insert(name).second)
      cells.push_back({{"name", name}, {"row", 0}, {"column", 0}, {"occupied", true}, {"heap", heap}, {"left", left}});
    const json only = json::array({name});
    moves.push_back(
        {{"description", move.description}, {"result", move.result.text()}, {"cells", only}, {"clicks", only}});
  }
  return {{"position", position_.text()},
          {"rule", rule_in_words(position_.game())},
          {"isRow", false},
          {"ground", json::array()},
          {"cells", cells},
          {"moves", moves}};
}

std::string Scene::refusal(const std::vector<std::string>& picks) const {
  try {
    (void)read_move(position_, fmt::format("{}", fmt::join(picks, " ")));
  } catch (const InputError& error) {
    // Nothing is typed on a board.
    if (!std::string_view(error.what()).starts_with("type ")) return error.what();
  }
  return "no move can be made there";
}

}  // namespace nimber::page
