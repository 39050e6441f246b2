#pragma once

#include <fmt/format.h>

#include <string>

namespace nimber::detail {

/// To three digits, or to the second where that takes more.
[[nodiscard]] inline std::string format_seconds(double seconds) {
  return seconds < 100 ? fmt::format("{:.3g} s", seconds) : fmt::format("{:.0f} s", seconds);
}

}  // namespace nimber::detail
