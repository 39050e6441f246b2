#include <fmt/format.h>

#include <charconv>
#include <set>
#include <sstream>

#include "core/csv.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "games/shared/wholes/rooted_graph_game.hpp"
#include "nimber/report.hpp"
#include "questions/sweep.hpp"
#include "questions/sweep_question.hpp"

namespace nimber::detail {
namespace {

constexpr std::string_view unsolved_comment = "# not solved:";
constexpr std::string_view valueless_comment = "# no value:";
/// A term that follows a gap is kept in a comment, `# a(3) = 1`, because the OEIS takes no b-file with gaps.
constexpr std::string_view later_term_comment = "# a(";

class SweepFormat final : public RowFormat {
 public:
  SweepFormat(const std::string& spelling, FunctionRef<std::vector<std::string>(const Game&)> list,
              const SweepOptions& options)
      : SweepFormat(options) {
    game_files_ = files.serve(options.game.limits, [&] { game_.emplace(spelling, options.game); });
    question_.emplace(*game_, game_files_, options);
    std::vector<std::string> listed = list(*game_);
    for (std::size_t i = 0; i < listed.size(); ++i) {
      try {
        const std::size_t first = positions_.size();
        add_spellings(std::move(listed[i]));
        for (std::size_t index = first; index < positions_.size(); ++index) read_position(index);
      } catch (const InputError& error) {
        throw reworded(error, fmt::format("position number {}: {}", i + 1, error.what()));
      }
    }
  }

  SweepFormat(std::vector<NamedPosition> positions, const std::string& version, const SweepOptions& options)
      : SweepFormat(options) {
    if (positions.empty()) throw InputError(Input::position, "the sweep has no position");
    question_.emplace(positions[0].position.game(), version, options);
    for (NamedPosition& named : positions) {
      if (named.name.empty() || named.name.find_first_of(std::string_view("\n\r\0", 3)) != std::string::npos)
        throw InputError(Input::position, "the name of a row is one line of text, not " + in_quotes(named.name));
      positions_.push_back(std::move(named.name));
      add(unspelled.size(), named.position, 0);
      unspelled.push_back(std::move(named.position));
    }
  }

  [[nodiscard]] std::string task(std::size_t index) const override {
    return fmt::format("sweep{0}{1}{0}{2}{0}{3}{0}{4}{0}{11}{0}{5:d}{0}{6:d}{0}{7}{0}{8}{0}{9}{0}{10}", task_separator,
                       game_ ? game_->name() : "", game_files_, options_.game.board,
                       static_cast<int>(options_.game.graph_format), options_.misere, options_.loopy,
                       options_.seconds_each, options_.bfile_from ? subjects[index] : "",
                       game_ ? position_files_[index] : index, positions_[index], join(options_.game.set, "\n"));
  }

  bool read_question(const SavedFile& rows) override { return question_->read_beside(rows); }
  void save_question() const override { question_->save(); }

  [[nodiscard]] Saved read(std::string_view line) override {
    Saved saved = options_.bfile_from ? read_term(line) : read_cells(line);
    saved.stands &= question_->vouches_for(saved.subject);
    return saved;
  }

  [[nodiscard]] bool is_unsolved(std::string_view row) const override {
    return options_.bfile_from ? row.starts_with(unsolved_comment) : csv_cells(trim(row), ',').at(1) == "limit";
  }

  [[nodiscard]] std::string shown(const std::string& row, std::size_t& terms) const override {
    if (!options_.bfile_from || row.empty() || row[0] == '#') return row;
    const std::size_t gap = row.find(' ');
    if (row.substr(0, gap) != std::to_string(*options_.bfile_from + terms))
      return fmt::format("{}{}) ={}", later_term_comment, row.substr(0, gap), row.substr(gap));
    ++terms;
    return row;
  }

 private:
  explicit SweepFormat(const SweepOptions& options)
      : RowFormat(options.bfile_from ? "" : sweep_header, "positions",
                  options.bfile_from ? Order::as_terms : Order::as_asked),
        options_(options) {}

  void add(std::size_t index, const Position& position, std::uint64_t files_read) {
    const std::string& spelling = positions_[index];
    subjects.push_back(options_.bfile_from ? std::to_string(*options_.bfile_from + index)
                                           : csv_cells(csv_cell(spelling), ',').at(0));
    position_files_.push_back(files_read);
    question_->add(subjects.back(), spelling, position, files_read);
  }

  void add_spellings(std::string spelling) {
    const std::optional<std::string> graph = graph_without_root(*game_, spelling);
    if (!graph) {
      positions_.push_back(std::move(spelling));
      return;
    }
    files.serve(options_.game.limits, [&] {
      const std::string start = fmt::format("{} {} ", quote_if_needed(*graph), game_->shape().root);
      for (const NamedPosition& each : from_every_root(*game_, *graph))
        positions_.push_back(start + quote_if_needed(each.name));
    });
  }

  void read_position(std::size_t index) {
    std::optional<Position> position;
    const std::uint64_t files_read =
        files.serve(options_.game.limits, [&] { position.emplace(*game_, positions_[index], options_.game); });
    add(index, *position, files_read);
    if (warnings.empty() && !position->warnings().empty())
      warnings = {{fmt::format("position number {}: {}", index + 1, position->warnings()[0].message),
                   position->warnings()[0].input}};
    for (const GraphFile& file : position->graph_files()) {
      if (paths_.insert(file.path).second) graph_files.push_back(file);
    }
  }

  [[nodiscard]] Saved read_term(std::string_view line) const {
    const bool has_no_value = is_unsolved(line) || line.starts_with(valueless_comment);
    const std::vector<std::string_view> words = line.starts_with(later_term_comment)
                                                    ? words_of(line.substr(later_term_comment.size()), ") =")
                                                    : words_of(line.substr(has_no_value ? line.find(':') + 1 : 0));
    if (words.size() != (has_no_value ? 1 : 2) || !is_digit(words[0][0]))
      throw InputError("this is not a line of a b-file");
    return {std::string(words[0]),
            has_no_value ? fmt::format("{}\n", line) : fmt::format("{} {}\n", words[0], words[1]), !is_unsolved(line)};
  }

  [[nodiscard]] Saved read_cells(std::string_view line) const {
    const SweepRow row = sweep_row_of(line);
    // A position that ran out of time is tried again only when there is more time for it.
    const bool had_its_time = options_.seconds_each > 0 && row.seconds >= options_.seconds_each;
    return {csv_cells(line, ',')[0], fmt::format("{}\n", line), row.outcome || had_its_time};
  }

  SweepOptions options_;
  std::optional<Game> game_;
  std::uint64_t game_files_ = 0;
  std::optional<SweepQuestion> question_;
  std::vector<std::string> positions_;
  std::vector<std::uint64_t> position_files_;
  std::set<std::string> paths_;  ///< Those of `graph_files`.
};

}  // namespace

std::unique_ptr<RowFormat> make_sweep_format(const std::string& game,
                                             FunctionRef<std::vector<std::string>(const Game&)> list,
                                             const SweepOptions& options) {
  return std::make_unique<SweepFormat>(game, list, options);
}

std::unique_ptr<RowFormat> make_sweep_format(std::vector<NamedPosition> positions, const std::string& version,
                                             const SweepOptions& options) {
  return std::make_unique<SweepFormat>(std::move(positions), version, options);
}

SweepRow sweep_row_of(std::string_view text) {
  const std::vector<std::string> cells = csv_cells(trim(text), ',');
  SweepRow row;
  for (const Outcome outcome : {Outcome::lose, Outcome::win, Outcome::draw}) {
    if (cells.size() == 5 && cells[2] == name_of(outcome)) row.outcome = outcome;
  }
  if (cells.size() != 5 || cells[1] != (row.outcome ? "solved" : "limit"))
    throw InputError("this is not the output of a sweep");
  if (!cells[3].empty()) {
    const char* const end = cells[3].data() + cells[3].size();
    const auto [stop, error] = std::from_chars(cells[3].data(), end, row.value.emplace());
    if (stop != end || error != std::errc()) throw InputError(in_quotes(cells[3]) + " is not a value");
  }
  // The locale of a program that uses the library may have a decimal comma.
  std::istringstream seconds(cells[4]);
  seconds.imbue(std::locale::classic());
  seconds >> row.seconds;
  return row;
}

std::string sweep_row_text(std::string_view number, std::string_view position, const SweepRow& row) {
  const std::string value = row.value ? std::to_string(*row.value) : "";
  if (number.empty()) {
    return fmt::format("{},{},{},{},{:.6f}\n", csv_cell(position), row.outcome ? "solved" : "limit",
                       row.outcome ? name_of(*row.outcome) : "", value, row.seconds);
  }
  return row.value ? fmt::format("{} {}\n", number, value)
                   : fmt::format("{} {}\n", row.outcome ? valueless_comment : unsolved_comment, number);
}

}  // namespace nimber::detail
