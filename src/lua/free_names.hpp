#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nimber::detail {

/// Those of the names that the body of a function uses, and has not hidden by locals of its own. It must compile.
[[nodiscard]] std::vector<std::string> free_names(std::string_view body, std::vector<std::string> names);

}  // namespace nimber::detail
