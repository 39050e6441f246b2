#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "nimber/nimber.hpp"

// The module `nimber._core`. It mirrors the C++ library, and python/nimber makes that read as Python.

namespace nimber::python {

namespace nb = nanobind;

void bind_calls(nb::module_& module);
void bind_games(nb::module_& module);
void bind_solving(nb::module_& module);
void bind_questions(nb::module_& module);
void bind_judges(nb::module_& module);

/// A result as JSON, and as text for people.
using Report = std::pair<std::string, std::string>;

template <class Result>
Report report_of(const Result& result) {
  return {to_json(result), to_text(result)};
}

}  // namespace nimber::python
