#pragma once

#include "nimber/sequence.hpp"

namespace nimber::detail {

/// Which values occur where, in bins, so that its size does not grow with the count of heaps.
struct SequencePlot {
  enum Mark : std::uint8_t { common = 1, rare = 2, lost = 4 };
  static constexpr std::size_t most_rows = 200;

  Heap from = 0;
  Heap to = 0;
  Heap heaps_in_column = 1;
  Value values_in_row = 1;
  std::vector<std::vector<std::uint8_t>> marks{};  ///< By column, then by row.
  Value max = 0;
  std::uint64_t lost_heaps = 0;
  std::optional<Value> mask{};  ///< Where moves split heaps, and a mask tells rare values from common.
  Period period{};
};

[[nodiscard]] SequencePlot plot_sequence(const Game& game, Heap from, Heap to, Heap most_columns, const Limits& limits);

}  // namespace nimber::detail
