#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "core/name_table.hpp"

namespace nimber::detail {

/// Numbers the tuples that are too long for a `Component`, as they are met. Threads may share it.
class TupleTable {
 public:
  /// `usual` gets the number 0. The others are kept as their differences from it.
  explicit TupleTable(std::vector<Heap> usual = {}) : usual_(std::move(usual)) {}

  /// The table outlives any budget, so it claims nothing. It grows only while `budget`, if given, has room for it.
  [[nodiscard]] Heap number_of(std::span<const Heap> tuple, const Budget* budget);
  [[nodiscard]] std::vector<Heap> operator[](Heap number) const;

 private:
  [[nodiscard]] Heap usual_at(std::size_t place) const { return place < usual_.size() ? usual_[place] : 0; }

  std::vector<Heap> usual_;
  NameTable others_;
  std::size_t bytes_checked_ = 0;
  mutable std::mutex in_use_;
};

}  // namespace nimber::detail
