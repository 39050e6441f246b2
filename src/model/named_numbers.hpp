#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace nimber::detail {

/// A number or a list from a judge's input, for a rule that reads it by name.
struct NamedNumbers {
  std::string name;
  std::vector<std::int64_t> numbers;
  bool is_list = false;
};

}  // namespace nimber::detail
