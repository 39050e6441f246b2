#include "solve/position_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/csv.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "core/text_input.hpp"
#include "core/words.hpp"
#include "model/sum.hpp"
#include "solve/judge_shape.hpp"

namespace nimber::detail {
namespace {

/// A word becomes a string, twice, and a piece; and a move copies the pieces.
constexpr std::size_t bytes_for_a_word = 96 + 2 * sizeof(Copies);
/// The line, its spelling, and the text of a result.
constexpr std::size_t bytes_for_a_character = 4;

/// Such as `1 200`, as many countries write 1200.
bool has_spaced_thousands(std::string_view cell) {
  const std::vector<std::string_view> groups = words_of(cell);
  return groups.size() > 1 && groups[0].size() <= 3 &&
         cell.find_first_not_of("0123456789 ") == std::string_view::npos &&
         std::all_of(groups.begin() + 1, groups.end(), [](std::string_view group) { return group.size() == 3; });
}

/// Such as `,0,1`: nothing above the index, and then the numbers of the columns.
bool is_pandas_header(std::string_view line) {
  if (line.find_first_of(",;\t") != 0) return false;
  std::size_t column = 0;
  const std::vector<std::string_view> cells = split(line.substr(1), line[0]);
  return std::all_of(cells.begin(), cells.end(),
                     [&](std::string_view cell) { return cell == std::to_string(column++); });
}

/// Turns the lines of a file, which may be the rows of a spreadsheet, into spellings of positions.
class PositionRows {
 public:
  explicit PositionRows(const Game& game) : kind_(Access::kind(game)) {}

  /// Empty for a line with no position. It is valid until the next call.
  std::string_view spelling_of(std::string_view line) {
    if (std::exchange(is_first_, false)) {
      declared_ = declared_separator(line);
      if (declared_) return {};
    }
    if (!declared_ && std::all_of(line.begin(), line.end(), is_digit)) return line;
    line = trim(line);
    if (line.empty() || line == "#" || line.starts_with("# ")) return {};

    const std::optional<char> separator = separator_in(line);
    if (!separator || kind_.is_one_word(std::string(line))) return line;
    spelling_.clear();
    std::vector<std::string> cells = csv_cells(line, *separator);
    const bool has_columns = cells.size() > 1;
    std::erase(cells, "");
    const auto rules = kind_.rules();
    const auto is_one_number = [](const std::string& cell) { return cell.find_first_of(", :") == std::string::npos; };
    const bool is_tuple = rules && rules->domain().kind == Domain::Kind::tuples &&
                          cells.size() == rules->domain().tuple_size &&
                          std::all_of(cells.begin(), cells.end(), is_one_number);
    for (const std::string& cell : cells) {
      const bool has_comma =
          cells.size() > 1 && cell.find(',') != std::string::npos && cell.find('+') == std::string::npos;
      if (kind_.lists_plain_numbers() && (has_comma || (has_columns && has_spaced_thousands(cell)))) {
        throw InputError(Input::position,
                         fmt::format("the cell {} has a {}; write one number in a cell, with no separator of thousands",
                                     in_quotes(cell), has_comma ? "comma" : "space"));
      }
      if (!spelling_.empty()) spelling_ += is_tuple ? ',' : ' ';
      spelling_ += kind_.is_one_word(cell) ? quote_if_needed(cell) : cell;
    }
    return spelling_;
  }

 private:
  /// Nothing if the line is a position as it stands. A comma alone is no sign of a spreadsheet, as positions have
  /// commas of their own.
  [[nodiscard]] std::optional<char> separator_in(std::string_view line) const {
    if (declared_) return declared_;
    if (line.find_first_of(",;\t\"") == std::string_view::npos) return std::nullopt;
    const bool is_sum = line.find(" + ") != std::string_view::npos && line.front() != '"';
    for (const char separator : {';', '\t'}) {
      if (is_sum ? line.back() == separator : is_parted_by(line, separator)) return separator;
    }
    const bool has_empty_cell = line.front() == ',' || line.back() == ',' || line.find(",,") != std::string_view::npos;
    const bool has_quoted_cell = line.find("\",") != std::string_view::npos ||
                                 line.find(",\"") != std::string_view::npos ||
                                 (line.front() == '"' && line.find('"', 1) == line.size() - 1);
    const bool lists_nodes =
        !is_sum && kind_.rules() && kind_.rules()->domain().kind == Domain::Kind::nodes && is_parted_by(line, ',');
    return has_empty_cell || has_quoted_cell || lists_nodes ? std::optional(',') : std::nullopt;
  }

  const GameKind& kind_;
  bool is_first_ = true;
  std::optional<char> declared_;
  std::string spelling_;
};

std::size_t count_words(std::string_view line) {
  return 1 + static_cast<std::size_t>(std::count_if(
                 line.begin(), line.end(), [](char c) { return c == ' ' || c == ',' || c == '\t' || c == ';'; }));
}

}  // namespace

void for_each_spelling_in_lines(const Game& game, const Reader& read, Budget& budget,
                                FunctionRef<void(std::string_view, std::uint64_t)> visit) {
  // Shorter lines than this are within what no claim counts.
  constexpr std::size_t long_line = 1U << 12;
  LineReader lines(within_budget(read, budget));
  PositionRows rows(game);
  JudgeShape shape;

  const auto located = [&](std::string_view text) { return fmt::format("line {}: {}", lines.number(), text); };
  for (std::string_view line; lines.next(line);) {
    try {
      std::optional<Claim> claim;
      if (line.size() >= long_line)
        claim.emplace(budget, "a position of that length")
            .resize(Wide{count_words(line)} * bytes_for_a_word + line.size() * bytes_for_a_character);
      if (lines.number() == 1 && is_pandas_header(line)) {
        budget.warn(located(in_quotes(line) +
                            " looks like a header from pandas; it and the index of each row are read as "
                            "positions, so save the table with header=False and index=False"));
      }
      const std::string_view spelling = rows.spelling_of(line);
      if (spelling.empty()) continue;
      shape.add(spelling);
      visit(spelling, lines.number());
    } catch (const InputError& error) {
      throw reworded(error, located(error.what()));
    } catch (const LimitError& error) {
      throw reworded(error, located(error.what()));
    }
  }
  if (const auto finding = shape.finding())
    budget.warn(
        fmt::format("the file looks like a judge's input, as {}; every line was solved as a position, those counts "
                    "too, for want of a layout",
                    *finding));
}

void for_each_position_in_lines(const Game& game, const Reader& read, const GameOptions& options, Budget& budget,
                                FunctionRef<void(const Position&)> visit) {
  bool doubted = false;
  for_each_spelling_in_lines(game, read, budget, [&](std::string_view spelling, std::uint64_t line) {
    const Position position(game, spelling, options);
    if (const auto doubt = doubted ? std::nullopt : Access::sum(position).summands[0].term->warning()) {
      budget.warn(fmt::format("line {}: {}", line, doubt->message));
      doubted = true;
    }
    visit(position);
  });
}

}  // namespace nimber::detail
