#include "games/cram/cram.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/cram/vector_cram.hpp"
#include "games/shared/graphs/graph_rules.hpp"
#include "model/narrow_start.hpp"

namespace nimber::detail {
namespace {

constexpr std::size_t most_cells = 128;

void refuse_large_board(Heap rows, Heap columns) {
  if (Wide{rows} * columns <= most_cells) return;
  throw InputError(fmt::format("a Cram board of {}x{} passes the limit of {} cells, taken ones included", rows, columns,
                               most_cells));
}

std::vector<std::string> free_cram_rows(Heap rows, Heap columns) {
  refuse_large_board(rows, columns);
  return std::vector<std::string>(static_cast<std::size_t>(rows), std::string(static_cast<std::size_t>(columns), '.'));
}

std::vector<std::string> checked_cram_rows(const std::vector<std::string_view>& given) {
  std::vector<std::string> rows;
  for (const std::string_view row : given) {
    const std::string place = fmt::format("the Cram board, row {}", rows.size() + 1);
    if (const std::size_t at = row.find_first_not_of(".#"); at != std::string_view::npos) {
      throw InputError(fmt::format("{}, column {}: {} is neither . (free) nor # (taken)", place, at + 1,
                                   in_quotes(first_character(row.substr(at)))));
    }
    if (row.empty()) throw InputError(place + " is empty");
    if (!rows.empty() && row.size() != rows[0].size()) {
      throw InputError(fmt::format("{} has {}, but row 1 has {}; fill short rows with #", place,
                                   counted(row.size(), "cell"), rows[0].size()));
    }
    rows.emplace_back(row);
  }
  refuse_large_board(rows.size(), rows[0].size());
  return rows;
}

/// A board whose cell in line l, at a across it, is vertex `l * stride + a`.
class CramRules final : public GraphRules {
 public:
  CramRules(BitGraph cells, std::size_t stride)
      : GraphRules(std::move(cells), {"cram", {.takes_pair = true}, "cover"}, ""), stride_(stride) {}

  [[nodiscard]] std::string identity() const override { return fmt::format("cram {}x{}", stride_ - 1, lines()); }

  [[nodiscard]] std::string stated_rules(bool is_misere) const override {
    return fmt::format("game {};\n{}", identity(), is_misere ? "" : "small 7;\n");
  }

  [[nodiscard]] std::unique_ptr<SearchRules> search_rules() const override {
    const std::vector<const CramKernel*> kernels = cram_kernels();
    if (graph().size() <= 64)
      return kernels.empty() ? on_words<1>() : std::make_unique<VectorCram>(stride_, lines(), *kernels[0]);
    std::unique_ptr<SearchRules> whole = graph().size() > 128 ? on_words<4>() : on_words<2>();
    const std::size_t start_lines = 65 / stride_;
    // The kernels turn a shape within a square as wide as the board.
    if (kernels.empty() || start_lines < stride_ - 1) return whole;
    // A canonical shape moves up by less than a line, to lie on the board again.
    const std::uint64_t start = (std::uint64_t{1} << (start_lines - 1) * stride_) - 1;
    return std::make_unique<NarrowStart>(std::move(whole),
                                         std::make_unique<VectorCram>(stride_, start_lines, *kernels[0]), start);
  }

  [[nodiscard]] std::string position_text(const VertexSet& left) const override {
    return join(picture(left, left), "/");
  }
  [[nodiscard]] PositionData data(const VertexSet& left) const override { return {.rows = picture(left, left)}; }
  [[nodiscard]] std::string describe(std::size_t a, std::size_t b) const override {
    return fmt::format("place a domino on {} and {} (row,column)", graph().names[a], graph().names[b]);
  }
  [[nodiscard]] std::string move_notation() const override { return "two adjacent cells as row,column, like 0,0 0,1"; }
  [[nodiscard]] Board blank_board() const override { return {.kind = Board::Kind::dominoes, .marks = "#."}; }

 private:
  [[nodiscard]] std::size_t lines() const { return (graph().size() + 1) / stride_; }

  template <std::size_t words>
  [[nodiscard]] std::unique_ptr<SearchRules> on_words() const {
    return std::make_unique<SearchRulesOf<CramSearch<words>>>(CramSearch<words>(stride_, lines()));
  }

  std::size_t stride_;
};

class Cram final : public GameKind {
 public:
  [[nodiscard]] TermPtr parse_position(std::span<const std::string> words) const override;
  [[nodiscard]] Shape shape() const override { return {.kind = Shape::Kind::board, .letters = "#."}; }
  [[nodiscard]] TermPtr position_of(PositionData data) const override;
  [[nodiscard]] std::string example() const override { return "4x5 or ..#/.../#.."; }
  [[nodiscard]] std::vector<std::string> samples() const override {
    return {"1x1", "1x7", "3x3", "4x3", "..#./..../#...", "..|##|.."};
  }
};

TermPtr make_cram_term(const std::vector<std::string>& rows) {
  // Cells are numbered across the short side, with an unused number after each line so that no domino wraps round.
  const bool turned = rows.size() < rows[0].size();
  const std::size_t stride = std::min(rows.size(), rows[0].size()) + 1;
  const std::size_t size = std::max(rows.size(), rows[0].size()) * stride - 1;
  BitGraph graph{.neighbours = std::vector<VertexSet>(size),
                 .names = std::vector<std::string>(size),
                 .spots = std::vector<Spot>(size),
                 .noun = "cell",
                 .nouns = "cells"};
  VertexSet free;
  for (std::size_t cell = 0; cell < size; ++cell) {
    if (cell % stride == stride - 1) continue;
    const Spot spot = turned ? Spot{cell % stride, cell / stride} : Spot{cell / stride, cell % stride};
    graph.spots[cell] = spot;
    graph.names[cell] = fmt::format("{},{}", spot.row, spot.column);
    if (rows[spot.row][spot.column] == '.') free.insert(cell);
    if (cell % stride > 0) graph.join(cell, cell - 1);
    if (cell >= stride) graph.join(cell, cell - stride);
  }
  return make_graph_term(std::make_shared<CramRules>(std::move(graph), stride), free);
}

TermPtr Cram::parse_position(std::span<const std::string> words) const {
  if (words.size() > 1)
    throw InputError(fmt::format("{} follows the board; join its rows with /, or games with +", in_quotes(words[1])));
  const std::string& word = words[0];
  if (!is_digit(word[0]))
    return make_cram_term(checked_cram_rows(split(word, word.find('|') == std::string::npos ? '/' : '|')));
  const auto [rows, columns] = Extent::parse(word, "the Cram board");
  return make_cram_term(free_cram_rows(rows, columns));
}

TermPtr Cram::position_of(PositionData data) const {
  if (!data.rows.empty()) return make_cram_term(checked_cram_rows({data.rows.begin(), data.rows.end()}));
  const auto is_side = [](const Copies& side) {
    return side.count == 1 && side.component.size() == 1 && side.component[0] > 0;
  };
  if (data.parts.size() != 2 || !is_side(data.parts[0]) || !is_side(data.parts[1]))
    throw InputError("a Cram board is its rows, or its two sides, each of 1 or more, as in 4x5");
  return make_cram_term(free_cram_rows(data.parts[0].component[0], data.parts[1].component[0]));
}

}  // namespace

GameKindPtr make_cram(const GameRequest& /*request*/) { return std::make_shared<Cram>(); }

}  // namespace nimber::detail
