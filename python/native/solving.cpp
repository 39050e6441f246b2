#include <memory>
#include <type_traits>
#include <utility>

#include "call.hpp"
#include "rules.hpp"

namespace nimber::python {
namespace {

/// Keeps its tables from one call to the next. A call takes them out while it runs, so one that overlaps it starts with
/// none: on another thread, from within a rule, or in the child of a fork.
class KeptSolver {
 public:
  /// With 0, each call tells its count of threads.
  explicit KeptSolver(unsigned threads) : threads_(threads) {}

  template <class Work>
  auto run(const CallLimits& given, bool keeps_gil, const Work& work) {
    const unsigned threads = threads_ != 0 ? threads_ : given.threads;
    std::unique_ptr<Tables> tables = std::move(idle_);
    if (tables && tables->call.limits().threads != threads) tables.reset();
    if (!tables) tables = std::make_unique<Tables>(threads);
    tables->call.watch_by(given.make_watcher);
    tables->solver.set_limits(given.memory != 0 ? given.memory : tables->call.limits().memory, given.seconds);
    tables->solver.restart_clock();
    const auto keep = [&] {
      // A watcher may refer to the game that owns this, where Python's collector would not see it.
      tables->call.watch_by({});
      idle_ = std::move(tables);
    };
    try {
      auto result = tables->call.run([&] { return work(tables->solver); }, keeps_gil);
      keep();
      return result;
    } catch (const LimitError& error) {
      if (error.limit() != Limit::memory) keep();
      throw;
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception&) {
      keep();
      throw;
    }
  }

 private:
  /// The usual limit on memory is fixed at their start, as they themselves make less of it free.
  struct Tables {
    explicit Tables(unsigned threads) : call({threads, 0, 0, {}}), solver(call.limits()) {}

    Call call;
    Solver solver;
  };

  unsigned threads_;
  std::unique_ptr<Tables> idle_;
};

/// From the keywords of nimber/_options.py, which has checked them.
SolveOptions options_of(const nb::dict& given) {
  const auto take = [&]<class T>(const char* name, T& member) {
    using Given = std::conditional_t<std::is_enum_v<T>, int, T>;
    if (given.contains(name)) member = static_cast<T>(nb::cast<Given>(given[name]));
  };
  SolveOptions options;
  take("misere", options.misere);
  take("loopy", options.loopy);
  take("moves", options.moves);
  take("max_moves", options.max_moves);
  take("count_moves", options.count_moves);
  take("count_nodes", options.count_nodes);
  take("explain", options.explain);
  take("max_options", options.max_options);
  take("tree", options.tree);
  take("outcome_only", options.outcome_only);
  take("limit", options.limit);
  take("formula", options.formula);
  take("assume_pattern", options.assume_pattern);
  take("method", options.method);
  take("certificate", options.certificate);
  take("checkpoint", options.checkpoint);
  take("checkpoint_every", options.checkpoint_seconds);
  take("memo", options.minimax.memo);
  take("mirror", options.minimax.mirror);
  take("table", options.minimax.table);
  take("max_nodes", options.minimax.max_nodes);
  return options;
}

nb::list table_of(const std::vector<HeapOutcome>& table) {
  return list_of(table, [](const HeapOutcome& row) { return std::tuple(row.heap, name_of(row.outcome), row.options); });
}

nb::object working_of(const Working& working) {
  nb::list options;
  nb::list winning;
  for (const Working::Option& option : working.options) {
    const std::string& told = option.move ? option.move->description : option.parts;
    options.append(std::pair(told, option.value));
    if (option.wins) winning.append(told);
  }
  return members("label"_a = working.label, "count"_a = working.count, "value"_a = working.value, "options"_a = options,
                 "option_count"_a = working.option_count, "all_options_seen"_a = working.all_options_seen,
                 "option_values"_a = working.option_values, "winning"_a = winning);
}

nb::object explanation_of(const Solution& solution) {
  if (!solution.explanation) return nb::none();
  const Explanation& why = *solution.explanation;
  return members("components"_a = list_of(why.components, working_of), "omitted"_a = why.omitted,
                 "omitted_value"_a = why.omitted_value, "laws"_a = why.laws, "table"_a = table_of(why.table));
}

nb::object misere_explanation_of(const Solution& solution) {
  if (!solution.misere_explanation) return nb::none();
  const MisereExplanation& why = *solution.misere_explanation;
  const auto factor = [](const auto& each) { return std::tuple(each.label, each.count, each.element); };
  return members("components"_a = list_of(why.factors, factor), "omitted"_a = why.omitted, "product"_a = why.product,
                 "lost"_a = why.lost, "monoid"_a = why.monoid, "in_words"_a = why.in_words,
                 "table"_a = table_of(why.table));
}

nb::list tree_of(const Solution& solution) {
  return list_of(solution.tree, [](const TreeNode& node) {
    return std::tuple(node.depth, node.move, node.position, static_cast<int>(node.outcome), node.is_repeat);
  });
}

nb::list graphs_of(const Solution& solution) {
  return list_of(solution.graphs, [](const GraphFile& file) {
    const std::string format(graph_format_names.at(static_cast<std::size_t>(file.format)));
    return members("file"_a = file.path, "format"_a = format, "vertices"_a = file.vertices, "edges"_a = file.edges);
  });
}

/// What goes before the moves, which Python tells in its own terms, and what goes after them.
std::pair<std::string, std::string> texts_of(Solution solution) {
  solution.moves.clear();
  const std::string heading = to_text(Solution{.outcome = solution.outcome,
                                               .value = solution.value,
                                               .assumed = solution.assumed,
                                               .winning_moves = solution.winning_moves,
                                               .moves_to_end = solution.moves_to_end,
                                               .remoteness = solution.remoteness});
  return {heading, to_text(solution).substr(heading.size())};
}

}  // namespace

void bind_solving(nb::module_& module) {
  nb::class_<SolveOptions>(module, "SolveOptions").def("__init__", [](SolveOptions* made, const nb::dict& given) {
    new (made) SolveOptions(options_of(given));
  });
  nb::class_<Solution>(module, "Solution")
      .def("outcome", [](const Solution& solution) { return static_cast<int>(solution.outcome); })
      .def("moves", [](const Solution& solution) { return solution.moves; })
      .def_ro("value", &Solution::value)
      .def_ro("moves_truncated", &Solution::moves_truncated)
      .def_ro("assumed", &Solution::assumed)
      .def_ro("winning_moves", &Solution::winning_moves)
      .def_ro("nodes", &Solution::nodes)
      .def_ro("moves_to_end", &Solution::moves_to_end)
      .def_ro("remoteness", &Solution::remoteness)
      .def_ro("notes", &Solution::notes)
      .def("explanation", &explanation_of)
      .def("misere_explanation", &misere_explanation_of)
      .def("graphs", &graphs_of)
      .def("tree", &tree_of)
      .def("texts", &texts_of);
  nb::class_<KeptSolver>(module, "Solver")
      .def(nb::init<unsigned>())
      .def("solve",
           [](KeptSolver& kept, const Position& position, const SolveOptions& options, const CallLimits& given,
              bool keeps_gil) {
             return kept.run(given, keeps_gil, [&](Solver& solver) { return solver.solve(position, options); });
           })
      .def("reply",
           [](KeptSolver& kept, const Position& position, const SolveOptions& options, const CallLimits& given,
              bool keeps_gil) {
             return kept.run(given, keeps_gil, [&](Solver& solver) { return solver.reply(position, options); });
           })
      .def("is_won",
           [](KeptSolver& kept, const Game& game, PythonRule& rule, nb::handle part, const CallLimits& given) {
             static const SolveOptions outcome_alone{.moves = Listing::none, .outcome_only = true};
             const Position position = Position::from_components(game, {rule.component_of(part)});
             return kept.run(given, true, [&](Solver& solver) {
               return solver.solve(position, outcome_alone).outcome == Outcome::win;
             });
           })
      .def("value", [](KeptSolver& kept, const Game& game, PythonRule& rule, nb::handle part, const CallLimits& given) {
        const Component component = rule.component_of(part);
        return kept.run(given, true, [&](Solver& solver) { return solver.value(game, component); });
      });
  module.def("solve", [](const Position& position, const SolveOptions& options, const CallLimits& given) {
    return within(given, [&](const Limits& limits) { return solve(position, options, limits); });
  });
}

}  // namespace nimber::python
