#include "call.hpp"

namespace nimber::python {
namespace {

/// Python locks it for each use. The time limit is for each.
class KeptSolver {
 public:
  explicit KeptSolver(const CallLimits& limits) : call_(limits), solver_(call_.limits()) {}

  Solution solve(const Position& position, const SolveOptions& options) {
    solver_.restart_clock();
    return call_.run([&] { return solver_.solve(position, options); });
  }
  std::optional<Move> reply(const Position& position, const SolveOptions& options) {
    solver_.restart_clock();
    return call_.run([&] { return solver_.reply(position, options); });
  }

 private:
  Call call_;
  Solver solver_;
};

void bind_options(nb::module_& module) {
  nb::enum_<Listing>(module, "Listing")
      .value("none", Listing::none)
      .value("one", Listing::one)
      .value("all", Listing::all);
  nb::enum_<Method>(module, "Method").value("grundy", Method::grundy).value("minimax", Method::minimax);
  nb::class_<MinimaxOptions>(module, "MinimaxOptions")
      .def_rw("memo", &MinimaxOptions::memo)
      .def_rw("mirror", &MinimaxOptions::mirror)
      .def_rw("table", &MinimaxOptions::table)
      .def_rw("max_nodes", &MinimaxOptions::max_nodes);
  nb::class_<SolveOptions>(module, "SolveOptions")
      .def(nb::init<>())
      .def_rw("moves", &SolveOptions::moves)
      .def_rw("max_moves", &SolveOptions::max_moves)
      .def_rw("count_moves", &SolveOptions::count_moves)
      .def_rw("explain", &SolveOptions::explain)
      .def_rw("tree", &SolveOptions::tree)
      .def_rw("max_options", &SolveOptions::max_options)
      .def_rw("method", &SolveOptions::method)
      .def_rw("minimax", &SolveOptions::minimax)
      .def_rw("limit", &SolveOptions::limit, nb::arg("limit").none())
      .def_rw("assume_pattern", &SolveOptions::assume_pattern)
      .def_rw("outcome_only", &SolveOptions::outcome_only)
      .def_rw("count_nodes", &SolveOptions::count_nodes)
      .def_rw("checkpoint", &SolveOptions::checkpoint)
      .def_rw("checkpoint_every", &SolveOptions::checkpoint_seconds)
      .def_rw("misere", &SolveOptions::misere)
      .def_rw("loopy", &SolveOptions::loopy)
      .def_rw("formula", &SolveOptions::formula);
}

Solution without_moves(Solution solution) {
  solution.moves.clear();
  return solution;
}

}  // namespace

void bind_solving(nb::module_& module) {
  bind_options(module);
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
      .def("report_without_moves", [](const Solution& solution) { return report_of(without_moves(solution)); });
  nb::class_<KeptSolver>(module, "Solver")
      .def(nb::init<const CallLimits&>())
      .def("solve", &KeptSolver::solve)
      .def("reply", &KeptSolver::reply);
  module.def("solve", [](const Position& position, const SolveOptions& options, const CallLimits& given) {
    return within(given, [&](const Limits& limits) { return solve(position, options, limits); });
  });
}

}  // namespace nimber::python
