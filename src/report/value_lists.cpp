#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/words.hpp"
#include "questions/domains.hpp"
#include "questions/values.hpp"
#include "report/shared_text.hpp"

namespace nimber {
namespace {

using Table = std::vector<std::vector<Value>>;

/// Square 0,0 is at the bottom left, as on a chessboard.
void write_board(const Table& table, Heap from, const Writer& write) {
  Value widest = from + table.size() - 1;
  for (const std::vector<Value>& column : table)
    widest = std::max(widest, *std::max_element(column.begin(), column.end()));
  const std::size_t width = std::to_string(widest).size() + 1;
  const std::size_t margin = std::to_string(from + table[0].size() - 1).size();
  write(fmt::format("{:>{}}\n", "y", margin));
  for (std::size_t y = table[0].size(); y-- > 0;) {
    std::string line = fmt::format("{:>{}} |", from + y, margin);
    for (const std::vector<Value>& column : table) line += fmt::format("{:>{}}", column[y], width);
    write(line + "\n");
  }
  std::string axis = fmt::format("{:>{}} +{:-<{}}\n{:>{}}  ", "", margin, "", width * table.size(), "", margin);
  for (std::size_t x = 0; x < table.size(); ++x) axis += fmt::format("{:>{}}", from + x, width);
  write(axis + "  x\n");
}

/// `table[x][y]` is the value of square `from + x, from + y`. A b-file reads the table by antidiagonals.
void write_table(const Table& table, Heap from, ListFormat format, const Writer& write) {
  if (format == ListFormat::text) write_board(table, from, write);
  if (format == ListFormat::csv) write("x,y,value\n");
  if (format == ListFormat::json) write(fmt::format(R"({{"from":{},"values":[)", from));
  std::uint64_t index = 0;
  for (std::size_t x = 0; x < table.size(); ++x) {
    if (format == ListFormat::json)
      write(fmt::format("[{}]{}", fmt::join(table[x], ","), x + 1 == table.size() ? "]}\n" : ","));
    for (std::size_t y = 0; format == ListFormat::csv && y < table[x].size(); ++y)
      write(fmt::format("{},{},{}\n", from + x, from + y, table[x][y]));
    for (std::size_t y = 0; format == ListFormat::bfile && y <= x && x < table[0].size(); ++y)
      write(fmt::format("{} {}\n", index++, table[x - y][y]));
  }
}

/// Writes the values of heaps or nodes as they come, so that they need not fit in memory.
class ListWriter {
 public:
  ListWriter(const detail::Rules& rules, Heap from, Heap to, ListOptions options, const Writer& write)
      : rules_(rules),
        named_(rules.domain().has_names),
        from_(from),
        next_(from),
        margin_(std::to_string(to).size()),
        options_(std::move(options)),
        write_(write) {}

  void add(std::span<const Value> run) {
    for (const Value value : run) append(fmt::format_int(value).c_str());
    flush();
  }

  void add(const Genus& genus) {
    const std::string symbol = genus.text();
    if (is(ListFormat::json)) {
      append(detail::json_string(symbol));
    } else {
      append(is(ListFormat::csv) ? detail::csv_cell(symbol, true) : symbol);
    }
    flush();
  }

  /// Ends the list after what it has, if it has anything.
  void finish(const std::string& assumed) {
    if (next_ == from_) return;
    if (is_in_rows() && (next_ - from_) % values_in_row != 0) text_ += '\n';
    if (is(ListFormat::json)) {
      for (Heap node = from_; named_ && node < next_; ++node)
        text_ += (node == from_ ? R"(],"nodes":[)" : ",") + detail::json_string(rules_.name(node));
      text_ += "]" + detail::json_ending(assumed);
    }
    flush();
  }

 private:
  static constexpr Heap values_in_row = 10;

  [[nodiscard]] bool is(ListFormat format) const { return options_.format == format; }
  [[nodiscard]] bool is_in_rows() const { return is(ListFormat::text) && !named_ && options_.kind != ValueKind::genus; }

  [[nodiscard]] std::string heading() const {
    if (is(ListFormat::json)) return fmt::format(R"({{"from":{},"values":[)", from_);
    return is(ListFormat::csv)
               ? fmt::format("{},{}\n", named_ ? "node" : "n", options_.kind == ValueKind::genus ? "genus" : "value")
               : "";
  }

  void append(std::string_view value) {
    const Heap heap = next_++;
    if (heap == from_) text_ += heading();
    if (is(ListFormat::json)) {
      if (heap != from_) text_ += ',';
      text_ += value;
    } else if (is_in_rows()) {
      const Heap column = (heap - from_) % values_in_row;
      if (column == 0) text_ += fmt::format("{:>{}}:", heap, margin_);
      text_.append(1 + static_cast<std::size_t>(detail::excess(3, value.size())), ' ').append(value);
      if (column + 1 == values_in_row) text_ += '\n';
    } else {
      if (!named_ || is(ListFormat::bfile)) {
        text_ += fmt::format_int(heap).c_str();
      } else {
        text_ += is(ListFormat::csv) ? detail::csv_cell(rules_.name(heap), true) : detail::printable(rules_.name(heap));
      }
      text_ += is(ListFormat::csv) ? ',' : ' ';
      text_ += value;
      text_ += '\n';
    }
  }

  void flush() {
    write_(text_);
    text_.clear();
  }

  const detail::Rules& rules_;
  bool named_;
  Heap from_;
  Heap next_;
  std::size_t margin_;
  ListOptions options_;
  const Writer& write_;
  std::string text_;
};

}  // namespace

void write_values(const Game& game, Heap from, Heap to, const ListOptions& options, const Writer& write,
                  const Limits& limits) {
  const auto rules = detail::Access::kind(game).rules();
  if (detail::needs_assuming(game, options.assume) && (options.kind != ValueKind::normal || options.loopy))
    throw InputError(Input::formula, "a formula or a pattern gives values of normal play, with no draws");
  if (options.lost || (rules && (game.coordinates() > 2 || rules->domain().has_draws(options.loopy)))) {
    (options.lost ? detail::write_lost_tuples : detail::write_tuple_values)(game, from, to, options, write, limits);
    return;
  }
  if (options.kind == ValueKind::genus && game.is_grid())
    throw InputError(Input::game, "genus symbols are listed for heaps; a grid game has a table of misère values");
  if (options.kind == ValueKind::genus && options.format == ListFormat::bfile)
    throw InputError("a b-file holds numbers, not genus symbols; choose CSV");
  if (game.is_grid()) {
    write_table(options.kind == ValueKind::misere ? misere_value_table(game, from, to, options.search, limits)
                                                  : value_table(game, from, to, limits),
                from, options.format, write);
    return;
  }
  detail::check_range(from, to);
  detail::Budget budget(limits);
  ListWriter list(detail::sequence_rules(game), from, to, options, write);
  const auto add_run = [&](Heap, std::span<const Value> run) { list.add(run); };
  const auto add_first = [&](Heap, const detail::MisereValues& found) { list.add(std::span(found).first(1)); };
  const auto add_genus = [&](Heap, const Genus& genus) { list.add(genus); };
  std::string assumed;
  try {
    if (options.kind == ValueKind::normal)
      detail::visit_values(game, {from, to}, options.assume, assumed, add_run, budget);
    if (options.kind == ValueKind::misere)
      detail::visit_misere_values(game, from, to, true, options.search, add_first, budget);
    if (options.kind == ValueKind::genus)
      detail::visit_genus_symbols(game, from, to, options.search, add_genus, budget);
  } catch (const Error&) {
    list.finish(assumed);
    throw;
  }
  list.finish(assumed);
}

}  // namespace nimber
