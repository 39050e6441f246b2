#pragma once

#include "model/rules.hpp"
#include "model/tuple_table.hpp"

namespace nimber::detail {

/// Tuples of any length as components. A long one is its number in a table, behind a first number that no tuple has.
class LongTuples {
 public:
  /// Lua's stack holds a million values, and a run has three copies of a tuple there.
  static constexpr std::size_t longest = 100'000;

  [[nodiscard]] static bool is_long(const Component& component) { return component[0] == mark; }

  [[nodiscard]] Component component_of(std::span<const Heap> numbers, const Budget* budget) {
    return numbers.size() <= Component::max_size ? Component(numbers)
                                                 : Component{mark, table_.number_of(numbers, budget), 0};
  }
  /// Of a long one.
  [[nodiscard]] std::vector<Heap> numbers_of(const Component& component) const { return table_[component[1]]; }

 private:
  static constexpr Heap mark = max_heap + 1;

  TupleTable table_;
};

}  // namespace nimber::detail
