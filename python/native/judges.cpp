#include <algorithm>

#include "call.hpp"

namespace nimber::python {
namespace {

/// The bytes must outlive it.
Reader reader_of(const nb::bytes& bytes) {
  return [rest = std::string_view(bytes.c_str(), bytes.size())](std::span<char> buffer) mutable {
    const std::size_t count = rest.copy(buffer.data(), buffer.size());
    rest.remove_prefix(count);
    return count;
  };
}

template <class Work>
std::string text_written(const CallLimits& given, const Work& work) {
  return within(given, [&](const Limits& limits) {
    std::string all;
    work([&](std::string_view text) { all += text; }, limits);
    return all;
  });
}

/// `program` takes an input, and gives its output, any mishap, and whether it timed out.
auto stress(const Problem& problem, const nb::callable& program, const CaseOptions& options, const CallLimits& given) {
  const Program run = [&](const std::string& input) {
    const nb::gil_scoped_acquire gil;
    auto [output, mishap, timed_out] = nb::cast<std::tuple<std::string, std::string, bool>>(program(input));
    return ProgramRun{std::move(output), std::move(mishap), timed_out};
  };
  const StressTest test =
      within(given, [&](const Limits& limits) { return stress_test(problem, run, options, limits); });
  std::optional<std::tuple<std::string, std::string, std::string>> failure;
  if (test.failure) failure.emplace(test.failure->input, test.failure->expected, test.failure->got);
  return std::tuple(test.cases_passed, failure, to_text(test));
}

}  // namespace

void bind_judges(nb::module_& module) {
  nb::class_<Verdicts>(module, "Verdicts").def(nb::init<std::string, std::string, std::string>());
  nb::class_<Problem>(module, "Problem")
      .def(nb::init<std::string, std::string, std::vector<std::string>, std::optional<Heap>, Verdicts, GameOptions,
                    SolveOptions>(),
           nb::arg("game"), nb::arg("layout"), nb::arg("position"), nb::arg("base").none(), nb::arg("verdicts"),
           nb::arg("game_options"), nb::arg("solve_options"));
  nb::class_<CaseOptions>(module, "CaseOptions")
      .def(nb::init<std::uint64_t, std::optional<std::uint64_t>>(), nb::arg("seed"), nb::arg("count").none());
  module.def("solve_cases", [](const Problem& problem, const nb::bytes& input, const CallLimits& given) {
    const Reader read = reader_of(input);
    return text_written(given,
                        [&](const Writer& write, const Limits& limits) { solve_cases(problem, read, write, limits); });
  });
  module.def("generate", [](const Problem& problem, const CaseOptions& options, const CallLimits& given) {
    return text_written(
        given, [&](const Writer& write, const Limits& limits) { generate_cases(problem, options, write, limits); });
  });
  module.def("stress", &stress);
  module.def("bowling", [](const nb::bytes& input, bool misere) {
    const Reader read = reader_of(input);
    const nb::gil_scoped_release released;
    std::vector<int> outcomes;
    solve_bowling(read, [&](Outcome outcome) { outcomes.push_back(static_cast<int>(outcome)); }, {misere});
    return outcomes;
  });
}

}  // namespace nimber::python
