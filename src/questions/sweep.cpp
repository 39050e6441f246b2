#include "questions/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "core/csv.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "model/sum.hpp"
#include "nimber/report.hpp"
#include "solve/position_lines.hpp"

namespace nimber {
namespace detail {
namespace {

/// The fields of a task. Those before `number_field` are the same for a whole sweep.
enum SweepField : std::uint8_t {
  kind_field,
  game_field,
  board_field,
  format_field,
  misere_field,
  loopy_field,
  seconds_field,
  number_field,
  position_field
};

constexpr std::string_view unsolved_comment = "# not solved:";
constexpr std::string_view valueless_comment = "# no value:";

/// Whether the spelling may stand for something else another day: it names a graph's file, or further games.
bool may_name_file(const Sum& sum, const std::string& spelling) {
  if (sum.summands.size() > 1) return true;
  if (Access::kind(sum.summands[0].game).rules()) return false;
  const std::string first_word = typed_words(spelling, blanks).at(0).text;
  return file_exists(spelling) || (first_word != spelling && file_exists(first_word));
}

std::uint64_t fingerprint_of(const Sum& sum) {
  std::uint64_t fingerprint = 0;
  const auto add = [&](std::uint64_t word) { fingerprint = mix_bits(fingerprint + word + 1); };
  for (const Sum::Summand& summand : sum.summands) {
    const Rules& rules = *summand.term->rules();
    for (const char c : rules.identity() + (rules.domain().kind == Domain::Kind::wholes ? summand.term->text() : ""))
      add(static_cast<unsigned char>(c));
    for (const Copies& piece : summand.term->pieces()) {
      for (std::size_t at = 0; at < piece.component.size(); ++at) add(piece.component[at]);
    }
  }
  return fingerprint;
}

class SweepFormat final : public RowFormat {
 public:
  SweepFormat(const std::string& spelling, std::vector<std::string> positions, const SweepOptions& options)
      : game_(spelling, options.game),
        positions_(std::move(positions)),
        options_(options),
        warnings_(game_.warnings()) {
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      subjects_.push_back(options.bfile_from ? std::to_string(*options.bfile_from + i)
                                             : csv_cells(csv_cell(positions_[i]), ',').at(0));
      try {
        take_note(Position(game_, positions_[i], options.game), i);
      } catch (const InputError& error) {
        throw reworded(error, fmt::format("position number {}: {}", i + 1, error.what()));
      }
    }
  }

  [[nodiscard]] std::vector<Warning> warnings() const override { return warnings_; }

  [[nodiscard]] std::string header() const override {
    return options_.bfile_from ? "" : "position,status,outcome,value,seconds";
  }
  [[nodiscard]] std::string_view unit() const override { return "positions"; }
  [[nodiscard]] bool is_ordered() const override { return true; }
  [[nodiscard]] const std::vector<std::string>& subjects() const override { return subjects_; }

  [[nodiscard]] std::string question() const override {
    const auto rules = Access::kind(game_).rules();
    // A b-file names no position, so the first one stands for its family.
    const std::string start = options_.bfile_from && !positions_.empty()
                                  ? fmt::format("term {} {}\n", *options_.bfile_from, printable(positions_[0]))
                                  : "";
    return fmt::format("nimber sweep 1\ngame {}\nplay {}\n{}{}",
                       printable(rules ? rules->identity() : lower_case(game_.name())),
                       options_.misere ? "misere" : "normal", start, fingerprints_);
  }

  [[nodiscard]] std::string task(std::size_t index) const override {
    return fmt::format("sweep{0}{1}{0}{2}{0}{3}{0}{4:d}{0}{5:d}{0}{6}{0}{7}{0}{8}", task_separator, game_.name(),
                       options_.game.board, static_cast<int>(options_.game.graph_format), options_.misere,
                       options_.loopy, options_.seconds_each, options_.bfile_from ? subjects_[index] : "",
                       positions_[index]);
  }

  [[nodiscard]] Saved read(std::string_view row) const override {
    if (options_.bfile_from) {
      const bool unsolved = is_unsolved(row);
      const bool is_comment = unsolved || row.starts_with(valueless_comment);
      const std::vector<std::string_view> words = words_of(row.substr(is_comment ? row.find(':') + 1 : 0));
      if (words.size() != (is_comment ? 1 : 2) || !is_digit(words[0][0]))
        throw InputError("this is not a line of a b-file");
      return {std::string(words[0]), !unsolved};
    }
    const std::vector<std::string> cells = csv_cells(row, ',');
    if (cells.size() != 5 || (cells[1] != "solved" && cells[1] != "limit"))
      throw InputError("this is not the output of a sweep");
    // A position that ran out of time is tried again only when there is more time for it.
    const bool had_its_time =
        options_.seconds_each > 0 && std::strtod(cells[4].c_str(), nullptr) >= options_.seconds_each;
    return {cells[0], cells[1] == "solved" || had_its_time};
  }

  [[nodiscard]] bool is_unsolved(std::string_view row) const override {
    return options_.bfile_from ? row.starts_with(unsolved_comment) : csv_cells(trim(row), ',').at(1) == "limit";
  }

 private:
  void take_note(const Position& position, std::size_t index) {
    constexpr std::size_t most_warnings = 20;
    if (options_.bfile_from || may_name_file(Access::sum(position), positions_[index])) {
      fingerprints_ += fmt::format("{} {}\t{:016x}\n", options_.bfile_from ? "term" : "position",
                                   printable(subjects_[index]), fingerprint_of(Access::sum(position)));
    }
    for (const Warning& doubt : position.warnings()) {
      if (warnings_.size() > most_warnings || doubt.message == game_.warning()) continue;
      warnings_.push_back(
          warnings_.size() == most_warnings
              ? Warning{fmt::format("more warnings, from position number {} on, are not shown", index + 1)}
              : Warning{fmt::format("position number {}: {}", index + 1, doubt.message), doubt.input});
    }
  }

  Game game_;
  std::vector<std::string> positions_;
  SweepOptions options_;
  std::vector<Warning> warnings_;
  std::vector<std::string> subjects_;
  std::string fingerprints_;  ///< The lines of the question about single positions.
};

}  // namespace

std::unique_ptr<RowFormat> make_sweep_format(const std::string& game, const std::vector<std::string>& positions,
                                             const SweepOptions& options) {
  return std::make_unique<SweepFormat>(game, positions, options);
}

void SweepWorker::start_sweep(std::span<const std::string_view> settings) {
  const GameOptions of_game{std::string(settings[board_field]),
                            static_cast<GraphFormat>(parse_size(settings[format_field], "a task"))};
  options_ = {.game = of_game,
              .misere = settings[misere_field] == "1",
              .seconds_each = std::strtod(std::string(settings[seconds_field]).c_str(), nullptr),
              .loopy = settings[loopy_field] == "1"};
  game_.emplace(settings[game_field], of_game);
  Limits each = limits_;
  if (options_.seconds_each > 0) each.seconds = options_.seconds_each;
  solver_.emplace(each);
  settings_.assign(settings.begin(), settings.end());
}

Value SweepWorker::misere_value(const Position& given) {
  if (Access::sum(given).summands[0].term->rules()->domain().has_draws(options_.loopy))
    throw InputError(Input::game,
                     "a game with cycles may be lost beside no heap of Nim, so it has no b-file of misère values");
  const Game nim("nim");
  for (Value heap = 0;; ++heap) {
    const Position beside = heap == 0 ? given : given + Position::from_components(nim, {heap});
    if (solver_->solve(beside, {.moves = Listing::none, .minimax = {.max_nodes = UINT64_MAX}, .misere = true})
            .outcome == Outcome::lose)
      return heap;
  }
}

std::string SweepWorker::answer(std::span<const std::string_view> fields) {
  if (!std::equal(settings_.begin(), settings_.end(), fields.begin(), fields.begin() + number_field))
    start_sweep(fields.first(number_field));
  const auto began = std::chrono::steady_clock::now();
  solver_->restart_clock();
  const bool in_bfile = !fields[number_field].empty();
  std::optional<Solution> solution;
  try {
    const Position given(*game_, fields[position_field], options_.game);
    if (in_bfile && options_.misere) return fmt::format("{} {}\n", fields[number_field], misere_value(given));
    // Time and memory bound a sweep, which has no limit of nodes to raise.
    solution = solver_->solve(given, {.moves = Listing::none,
                                      .minimax = {.max_nodes = UINT64_MAX},
                                      .misere = options_.misere,
                                      .loopy = options_.loopy});
  } catch (const LimitError&) {
    solution.reset();
  }
  const std::string value = solution && solution->value ? std::to_string(*solution->value) : "";
  if (in_bfile)
    return value.empty() ? fmt::format("{} {}\n", solution ? valueless_comment : unsolved_comment, fields[number_field])
                         : fmt::format("{} {}\n", fields[number_field], value);
  return fmt::format("{},{},{},{},{:.6f}\n", csv_cell(fields[position_field]), solution ? "solved" : "limit",
                     solution ? name_of(solution->outcome) : "", value,
                     std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
}

}  // namespace detail

std::vector<std::string> sweep_positions(const Game& game, const Reader& read, const Limits& limits) {
  detail::Budget budget(limits);
  detail::Claim list(budget, "the list of positions");
  std::vector<std::string> positions;
  detail::for_each_spelling_in_lines(game, read, budget, [&](std::string_view spelling, std::uint64_t /*line*/) {
    list.add(detail::bytes_for_a_task(spelling.size()) + game.name().size());
    positions.emplace_back(spelling);
  });
  return positions;
}

}  // namespace nimber
