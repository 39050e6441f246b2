#include <utility>

#include "call.hpp"

namespace nimber::python {
namespace {

nb::list rows_of(const std::vector<SweepRow>& rows) {
  return list_of(rows, [](const SweepRow& row) {
    return std::tuple(row.outcome ? std::optional(static_cast<int>(*row.outcome)) : std::nullopt, row.value,
                      row.seconds);
  });
}

/// Runs the batch that `make` gives for some `SweepOptions`, and resumes from `output`.
template <class Make>
nb::list saved_rows(const std::string& output, const SolveOptions& asked, CallLimits given, const Make& make) {
  const double seconds_each = std::exchange(given.seconds, 0);
  return rows_of(within(given, [&](const Limits& limits) {
    Batch batch = make(SweepOptions{
        .game = {.limits = limits}, .misere = asked.misere, .seconds_each = seconds_each, .loopy = asked.loopy});
    for (const Warning& warning : batch.warnings()) limits.on_warning(warning.message);
    batch.save_to(output);
    batch.run(limits);
    return batch.rows();
  }));
}

nb::list sweep_spelled(const Game& game, const GameOptions& reading, const std::vector<std::string>& positions,
                       const std::string& output, const SolveOptions& asked, const CallLimits& given) {
  return saved_rows(output, asked, given, [&](SweepOptions options) {
    options.game.board = reading.board;
    options.game.graph_format = reading.graph_format;
    Batch batch = Batch::sweep(game.name(), positions, options);
    if (batch.rows().size() != positions.size())
      throw InputError(Input::position, "a graph lacks its root; sweep_roots takes every root in turn");
    return batch;
  });
}

nb::list sweep_named(const std::vector<std::pair<std::string, Position>>& positions, const std::string& version,
                     const std::string& output, const SolveOptions& asked, const CallLimits& given) {
  return saved_rows(output, asked, given, [&](const SweepOptions& options) {
    std::vector<NamedPosition> named;
    named.reserve(positions.size());
    for (const auto& [name, position] : positions) named.push_back({name, position});
    return Batch::sweep_named(std::move(named), version, options);
  });
}

/// The names of the roots, and their rows.
template <class Source>
nb::tuple sweep_roots(const Game& game, const Source& graph, const SolveOptions& options, CallLimits given) {
  const double seconds_each = std::exchange(given.seconds, 0);
  std::vector<std::string> names;
  const nb::list rows = rows_of(within(given, [&](const Limits& limits) {
    std::vector<Position> positions;
    for (NamedPosition& named : from_every_root(game, graph)) {
      names.push_back(std::move(named.name));
      positions.push_back(std::move(named.position));
    }
    return sweep(positions, options, seconds_each, limits);
  }));
  return nb::make_tuple(names, rows);
}

}  // namespace

void bind_sweeps(nb::module_& module) {
  module.def("sweep", [](const std::vector<Position>& positions, const SolveOptions& options, CallLimits given) {
    const double seconds_each = std::exchange(given.seconds, 0);
    return rows_of(
        within(given, [&](const Limits& limits) { return sweep(positions, options, seconds_each, limits); }));
  });
  module.def("sweep_spelled", &sweep_spelled);
  module.def("sweep_named", &sweep_named);
  module.def("sweep_roots", &sweep_roots<Graph>);
  module.def("sweep_roots", &sweep_roots<std::string>);
}

}  // namespace nimber::python
