#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nimber/game.hpp"
#include "nimber/limits.hpp"
#include "nimber/solve.hpp"

namespace nimber {
namespace detail {
struct BatchState;
struct BatchWorkerState;
}  // namespace detail

struct SweepRow {
  std::optional<Outcome> outcome{};  ///< Nothing if a limit stopped it.
  std::optional<Value> value{};
  double seconds = 0;
};

/// The outcome and value of each position. They are spread over the threads, which share the memory evenly and keep
/// their tables from one to the next. One that passes `seconds_each`, or any limit but the time of all, stops no other.
[[nodiscard]] std::vector<SweepRow> sweep(const std::vector<Position>& positions, const SolveOptions& options = {},
                                          double seconds_each = 0, const Limits& limits = {});

struct SweepOptions {
  GameOptions game{};
  bool misere = false;
  /// Writes a b-file that counts from here, in place of CSV. Under `misere` it lists the heap of Nim beside which each
  /// position is lost. After a missing term, the rest are comments.
  std::optional<Heap> bfile_from{};
  double seconds_each = 0;  ///< A position that takes longer gets the status `limit`. 0 is no limit.
  bool loopy = false;       ///< As in `SolveOptions`.
};

/// A position that no spelling gives, such as one of a rule of your own, and the name of its row.
struct NamedPosition {
  std::string name;  ///< On one line. It must tell the position from every other.
  Position position;
};

/// The positions of "geography" or "hackenbush" from each vertex in turn, under its name. They share the graph and one
/// analysis of it, so all are solved in about the time of one.
[[nodiscard]] std::vector<NamedPosition> from_every_root(const Game& game, const Graph& graph);
/// The same for a GRAPH of the command line: a family, a code, typed edges or a path.
[[nodiscard]] std::vector<NamedPosition> from_every_root(const Game& game, const std::string& graph);

/// Many independent questions, each answered by a row of text. docs/long-runs.md has the rows.
///
/// Say where the rows go, and then `run` it; or hand its tasks to workers of your own, and `record` their answers.
class Batch {
 public:
  /// The period of each game, sought up to heap `limit`. Rows come in the order that games end.
  [[nodiscard]] static Batch survey(const std::vector<std::string>& games, Heap limit);
  /// The outcome and value of each position, in their order. Throws `InputError` at once if one cannot be read.
  /// A graph that lacks its root stands for the positions from every root.
  [[nodiscard]] static Batch sweep(const std::string& game, const std::vector<std::string>& positions,
                                   const SweepOptions& options = {});
  /// The same for positions that no spelling gives. No file can tell their rules, so `version` must: rows that were
  /// saved under another are refused. Only `run` can answer its tasks.
  [[nodiscard]] static Batch sweep_named(std::vector<NamedPosition> positions, const std::string& version,
                                         const SweepOptions& options = {});
  /// The same for the positions in a text, which is read as by `sweep_positions`.
  [[nodiscard]] static Batch sweep_lines(const std::string& game, const Reader& positions,
                                         const SweepOptions& options = {});

  Batch(Batch&& other) noexcept;
  Batch& operator=(Batch&& other) noexcept;
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  /// The first of its positions' `Position::warnings`, if there is one.
  [[nodiscard]] std::vector<Warning> warnings() const;
  /// What was read for a sweep's game and positions, each once.
  [[nodiscard]] std::vector<GraphFile> graph_files() const;

  void write_to(Writer write);
  /// Keeps the rows that the file has from an earlier run, and leaves out their tasks. Throws `InputError`, and changes
  /// nothing, if they answer another question, or if a sweep's note of their question is missing.
  void save_to(const std::string& path);
  /// What `run` would warn of: that the file has no lock. Usually empty.
  [[nodiscard]] std::string file_warning() const;

  /// Spreads the tasks over the threads, which share the memory evenly.
  void run(const Limits& limits = {});

  /// Those that have no row yet. Each is a text that a `BatchWorker` of the same release answers, in any process.
  [[nodiscard]] const std::vector<std::string>& tasks() const;
  /// The contents of the files that its games and positions were read from, for the workers.
  [[nodiscard]] std::string inputs() const;
  /// Takes the answer to the task with this index.
  void record(std::size_t task, const std::string& answer);
  /// Of a sweep in CSV: a row for each position, saved or new. One with no answer yet is empty.
  [[nodiscard]] std::vector<SweepRow> rows() const;
  /// The count of rows that say `limit`.
  [[nodiscard]] std::size_t unsolved() const;

 private:
  explicit Batch(std::unique_ptr<detail::BatchState> state);

  std::unique_ptr<detail::BatchState> state_;
};

/// Answers the tasks of a batch, and keeps its tables from one to the next. For one thread at a time.
class BatchWorker {
 public:
  /// Without `Batch::inputs` it reads the files itself, and a task whose files differ is an `InputError`.
  explicit BatchWorker(const Limits& limits = {}, std::string_view inputs = {});
  BatchWorker(const BatchWorker&) = delete;
  BatchWorker& operator=(const BatchWorker&) = delete;
  ~BatchWorker();

  [[nodiscard]] std::string answer(const std::string& task);

 private:
  std::unique_ptr<detail::BatchWorkerState> state_;
};

/// The games of a pattern such as "0.?7?", or of a file with a game or a pattern at the start of each line.
[[nodiscard]] std::vector<std::string> survey_games(const std::string& pattern_or_file);
/// The spellings of the positions in a text, read as by `Solver::for_each_position`.
[[nodiscard]] std::vector<std::string> sweep_positions(const Game& game, const Reader& read, const Limits& limits = {});

}  // namespace nimber
