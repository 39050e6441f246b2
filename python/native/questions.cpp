#include <nanobind/ndarray.h>

#include <memory>

#include "call.hpp"

namespace nimber::python {
namespace {

using ValueArray = nb::ndarray<nb::numpy, Value, nb::ndim<1>>;

/// NumPy gets the vector's own memory.
ValueArray array_of(std::vector<Value> values) {
  auto held = std::make_unique<std::vector<Value>>(std::move(values));
  const nb::capsule owner(held.get(), [](void* vector) noexcept { delete static_cast<std::vector<Value>*>(vector); });
  std::vector<Value>& owned = *held.release();
  return {owned.data(), {owned.size()}, owner};
}

/// With the count of its rows.
std::pair<ValueArray, std::size_t> table_of(const Game& game, Heap from, Heap to, const CallLimits& given) {
  std::size_t rows = 0;
  std::vector<Value> cells = within(given, [&](const Limits& limits) {
    std::vector<std::vector<Value>> table = value_table(game, from, to, limits);
    std::vector<Value> all;
    rows = table.size();
    all.reserve(rows == 0 ? 0 : rows * table[0].size());
    for (std::vector<Value>& row : table) {
      all.insert(all.end(), row.begin(), row.end());
      row = std::vector<Value>();
    }
    return all;
  });
  return {array_of(std::move(cells)), rows};
}

void bind_lists(nb::module_& module) {
  nb::class_<Assumptions>(module, "Assumptions")
      .def(nb::init<std::string, bool, std::optional<Heap>>(), nb::arg("formula"), nb::arg("pattern"),
           nb::arg("limit").none());
  module.def("values", [](const Game& game, Heap from, Heap to, const CallLimits& given) {
    return array_of(within(given, [&](const Limits& limits) { return values(game, from, to, limits); }));
  });
  module.def("value_table", &table_of);
  module.def("list_as_json", [](const Game& game, Heap from, Heap to, int kind, std::uint64_t max_nodes, bool lost,
                                bool loopy, const Assumptions& assume, const CallLimits& given) {
    const ListOptions options{ListFormat::json, static_cast<ValueKind>(kind), {max_nodes}, lost, loopy, assume};
    return within(given, [&](const Limits& limits) {
      std::string json;
      write_values(game, from, to, options, [&](std::string_view text) { json += text; }, limits);
      return json;
    });
  });
  module.def("plot", [](const Game& game, Heap from, Heap to, int width, const CallLimits& given) {
    const Plot plot = within(given, [&](const Limits& limits) { return plot_values(game, from, to, {width}, limits); });
    return std::pair(plot.svg, plot.summary);
  });
}

void bind_long_runs(nb::module_& module) {
  nb::class_<ScanOptions>(module, "ScanOptions").def(nb::init<std::string, std::string, double>());
  module.def("scan", [](const Game& game, Heap to, const ScanOptions& options, const CallLimits& given) {
    return within(given, [&](const Limits& limits) { return report_of(scan(game, to, options, limits)); });
  });
  module.def(
      "period",
      [](const Game& game, std::optional<Heap> limit, const ScanOptions& options, const std::string& certificate,
         const CallLimits& given) {
        return within(given, [&](const Limits& limits) {
          return report_of(find_period(game, {limit, options, certificate}, limits));
        });
      },
      nb::arg("game"), nb::arg("limit").none(), nb::arg("options"), nb::arg("certificate"), nb::arg("limits"));
  module.def("survey_games", &survey_games);
  module.def("survey", [](const std::vector<std::string>& games, Heap limit, const CallLimits& given) {
    return within(given, [&](const Limits& limits) {
      std::vector<std::pair<std::string, Report>> found;
      survey(
          games, limit,
          [&](const std::string& game, const Period& period) { found.emplace_back(game, report_of(period)); }, limits);
      return found;
    });
  });
  module.def(
      "quotient",
      [](const Game& game, std::optional<Heap> max_heap, std::optional<Heap> max_order, const CallLimits& given) {
        return within(given, [&](const Limits& limits) {
          return report_of(misere_quotient(game, {max_heap, max_order}, limits));
        });
      },
      nb::arg("game"), nb::arg("max_heap").none(), nb::arg("max_order").none(), nb::arg("limits"));
  module.def("verify", [](const std::string& path, const CallLimits& given) {
    const Verification found = within(given, [&](const Limits& limits) { return verify(path, limits); });
    return std::pair(found.ok, found.finding);
  });
}

void bind_laws(nb::module_& module) {
  module.def(
      "count",
      [](const Game& game, Heap heaps, Heap from, Heap to, bool unordered, std::optional<Heap> modulus,
         const Assumptions& assume, const CallLimits& given) {
        const CountOptions options{heaps, from, to, unordered, modulus};
        const AssumedCount found =
            within(given, [&](const Limits& limits) { return count_assuming(game, options, assume, limits); });
        return std::tuple(found.count.win, found.count.lose, found.assumed);
      },
      nb::arg("game"), nb::arg("heaps"), nb::arg("start"), nb::arg("to"), nb::arg("unordered"),
      nb::arg("modulus").none(), nb::arg("assume"), nb::arg("limits"));
  module.def(
      "pattern",
      [](const Game& game, std::optional<Heap> to, bool in_cpp, const CallLimits& given) {
        const PatternOptions options{to, in_cpp ? Language::cpp : Language::python};
        return within(given, [&](const Limits& limits) { return report_of(find_pattern(game, options, limits)); });
      },
      nb::arg("game"), nb::arg("to").none(), nb::arg("in_cpp"), nb::arg("limits"));
  module.def("check_formula",
             [](const Game& game, const std::string& formula, Heap from, Heap to, const CallLimits& given) {
               const auto wrong =
                   within(given, [&](const Limits& limits) { return check_formula(game, formula, from, to, limits); });
               return wrong ? std::optional(report_of(*wrong)) : std::nullopt;
             });
  module.def("check_guess", [](const Game& game, const std::string& guess, Heap from, Heap to, bool misere, bool loopy,
                               const CallLimits& given) {
    const auto wrong = within(
        given, [&](const Limits& limits) { return check_guess(game, guess, {from, to, misere, loopy}, limits); });
    return wrong ? std::optional(Report(guess_to_json(wrong), to_text(*wrong))) : std::nullopt;
  });
}

}  // namespace

void bind_questions(nb::module_& module) {
  bind_lists(module);
  bind_long_runs(module);
  bind_laws(module);
}

}  // namespace nimber::python
