
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "model/sum.hpp"
#include "nimber/report.hpp"

namespace nimber {
namespace {

using Canvas = std::vector<std::vector<std::string>>;

void put(Canvas& canvas, std::size_t row, std::size_t column, std::string text) {
  canvas.resize(std::max(canvas.size(), row + 1));
  canvas[row].resize(std::max(canvas[row].size(), column + 1));
  canvas[row][column] = std::move(text);
}

Canvas row_canvas(const Board& board) {
  constexpr std::size_t in_line = 20;
  Canvas canvas;
  for (const Board::Cell& pin : board.cells) {
    put(canvas, pin.column / in_line * 2, pin.column % in_line, std::string(1, board.marks[pin.occupied ? 1 : 0]));
    put(canvas, pin.column / in_line * 2 + 1, pin.column % in_line, pin.name);
  }
  return canvas;
}

/// Row and column numbers go round the cells; a piece's y rises upward.
Canvas numbered_canvas(const Board& board) {
  const bool squares = board.kind == Board::Kind::squares;

  // Coins count from 1, and leave out row and column 0.
  const std::size_t margin = squares && board.cells[0].row == 1 ? 0 : 1;
  Canvas canvas;
  for (const Board::Cell& cell : board.cells) {
    put(canvas, cell.row + margin, cell.column + margin, std::string(1, board.marks[cell.occupied ? 1 : 0]));
    put(canvas, 0, cell.column + margin, std::to_string(cell.column));
    put(canvas, cell.row + margin, 0, std::to_string(cell.row));
  }
  if (board.kind == Board::Kind::bar) put(canvas, 1, 1, "P");
  if (squares) std::reverse(canvas.begin(), canvas.end());
  return canvas;
}

std::string heaps_text(const detail::Term& term) {
  std::string text;
  for (const Copies& heap : term.pieces()) {
    std::string line = fmt::format("{:>4} ", heap.component[0]);
    for (Heap token = 0; token < heap.component[0]; ++token) line += " o";
    for (std::uint64_t copy = 0; copy < heap.count && heap.component[0] > 0; ++copy) text += line + "\n";
  }
  return text.empty() ? "  (no tokens)\n" : text;
}

std::string term_text(const detail::Term& term) {
  const Board board = term.board();
  if (board.kind == Board::Kind::none) return "  " + detail::printable(term.text()) + "\n";
  if (board.kind == Board::Kind::heaps) return heaps_text(term);
  Canvas canvas;
  if (board.kind == Board::Kind::graph) {
    for (const Board::Cell& cell : board.cells)
      put(canvas, cell.row, cell.column, cell.occupied ? detail::printable(cell.name) : ".");
  } else {
    canvas = board.kind == Board::Kind::row ? row_canvas(board) : numbered_canvas(board);
  }
  std::size_t width = 1;
  for (const auto& row : canvas) {
    for (const std::string& cell : row) width = std::max(width, cell.size());
  }
  std::string text;
  for (const auto& row : canvas) {
    text += ' ';
    for (const std::string& cell : row) text += fmt::format(" {:>{}}", cell, width);
    text += '\n';
  }
  return board.kind == Board::Kind::squares ? text + "  " + board.marks[1] + " at " + term.text() + "\n" : text;
}

}  // namespace

std::string to_text(const Position& position) {
  const detail::Sum& sum = detail::Access::sum(position);
  std::string text;
  for (std::size_t game = 0; game < sum.summands.size(); ++game) {
    if (sum.summands.size() > 1)
      text += fmt::format("{}: {}\n", game + 1, detail::printable(sum.summands[game].game.name()));
    text += term_text(*sum.summands[game].term);
  }
  return text;
}

}  // namespace nimber
