// The chain for up to 8 planes, where a heap's marks are one row. kernel.cpp includes this once for each instruction
// set.

/// The vectors that hold the rows of a strip. One has at most 16 rows, so that a shuffle can spread their indices.
template <class Row>
struct RowVectors {
  using Tag = hn::CappedTag<std::uint8_t, 16 * sizeof(Row)>;
  static constexpr std::size_t bytes = hn::MaxLanes(Tag());
  static constexpr std::size_t rows = bytes / sizeof(Row);
  static constexpr std::size_t count = strip_heaps / rows;

  /// For each byte of a vector: its row, and the first index that it holds.
  static constexpr std::array<std::array<std::uint8_t, bytes>, 2> places = [] {
    std::array<std::array<std::uint8_t, bytes>, 2> table{};
    for (std::size_t byte = 0; byte < bytes; ++byte) {
      table[0][byte] = static_cast<std::uint8_t>(byte / sizeof(Row));
      table[1][byte] = static_cast<std::uint8_t>(byte % sizeof(Row) * 8);
    }
    return table;
  }();
};

/// Writes a strip into every copy, and zeros after it where the next strip's close taps reach into that strip itself.
template <class Row>
HWY_INLINE void write_copies(const NarrowPlan& plan, const std::uint8_t* indices, std::uint8_t* copy) {
  using Shape = RowVectors<Row>;
  const typename Shape::Tag tag;
  Vectors<decltype(tag), Shape::count> spread;
#pragma GCC unroll 16
  for (std::size_t v = 0; v < Shape::count; ++v) {
    const auto sixteen = hn::LoadDup128(tag, indices + v * Shape::rows / 16 * 16);
    const auto rows = hn::Add(hn::LoadU(tag, Shape::places[0].data()), hn::Set(tag, v * Shape::rows % 16));
    spread[v] = hn::Xor(look_up(sixteen, rows), hn::LoadU(tag, Shape::places[1].data()));
  }
  const auto bits = load_table(tag, {1, 2, 4, 8, 16, 32, 64, 128});
  const std::uint8_t* const first = plan.copy_indices.data();
  const std::uint8_t* const far_only = first + plan.near_copies;
  const std::uint8_t* const end = first + plan.copy_indices.size();
  for (const std::uint8_t* index = first; index != end; ++index, copy += NarrowPlan::heaps_in_copy * sizeof(Row)) {
    const auto of_tap = hn::Set(tag, *index);
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Shape::count; ++v)
      hn::StoreU(look_up(bits, hn::Min(hn::Xor(spread[v], of_tap), hn::Set(tag, 8))), tag, copy + v * Shape::bytes);
    if (index >= far_only) continue;
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Shape::count; ++v)
      hn::StoreU(hn::Zero(tag), tag, copy + (Shape::count + v) * Shape::bytes);
  }
}

template <class Row>
HWY_INLINE std::uint64_t free_in_row(const std::uint8_t* rows, std::size_t index) {
  Row row;
  std::memcpy(&row, rows + index * sizeof(Row), sizeof(Row));
  return ~std::uint64_t{row};
}

/// The strip's rows stay in vectors, and each new value ORs a ready-made pattern into them. A trip through a vector
/// takes some 20 cycles, so it is given `lag` heaps to do so, and shorter taps are shadowed in scalars. None is shorter
/// than `shortest`.
template <class Row, std::size_t shortest, std::size_t lag>
HWY_INLINE void resolve_narrow(const NarrowPlan& plan, const std::uint8_t* copies, std::uint8_t* rows,
                               std::uint8_t* indices) {
  static_assert(lag - 1 <= NarrowPlan::longest_shadow);
  using Shape = RowVectors<Row>;
  const typename Shape::Tag tag;
  Vectors<decltype(tag), Shape::count> held;
#pragma GCC unroll 16
  for (std::size_t v = 0; v < Shape::count; ++v) held[v] = hn::Load(tag, rows + v * Shape::bytes);
  const std::int32_t* const end = plan.offsets.data() + plan.offsets.size();
  for (const std::int32_t* offset = plan.offsets.data(); offset != end; offset += close_unroll) {
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Shape::count; ++v) {
      auto loaded = hn::LoadU(tag, copies + offset[0] + v * Shape::bytes);
      for (std::size_t i = 1; i < close_unroll; ++i)
        loaded = hn::Or(loaded, hn::LoadU(tag, copies + offset[i] + v * Shape::bytes));
      held[v] = hn::Or(held[v], loaded);
    }
  }
#pragma GCC unroll 4
  for (std::size_t v = 0; v * Shape::rows < lag; ++v) hn::Store(held[v], tag, rows + v * Shape::bytes);

  std::array<std::uint64_t, strip_heaps + lag> free{};
#pragma GCC unroll 8
  for (std::size_t i = 0; i < lag; ++i) free[i] = free_in_row<Row>(rows, i);
  const std::uint8_t* const forward = plan.forward.data() + strip_heaps * sizeof(Row);
#pragma GCC unroll 32
  for (std::size_t i = 0; i < strip_heaps; ++i) {
    const auto index = static_cast<std::size_t>(std::countr_zero(free[i]));
    indices[i] = static_cast<std::uint8_t>(index);
#pragma GCC unroll 4
    for (std::size_t distance = shortest; distance < lag; ++distance)
      free[i + distance] &= plan.left_free[distance - 1][index];
    if (i + lag >= strip_heaps) continue;
    // Rows that are already used take stray bits from before the pattern, harmlessly.
    const std::uint8_t* const pattern = forward + index * strip_heaps * sizeof(Row) - i * sizeof(Row);
    const std::size_t next = (i + lag) / Shape::rows;
#pragma GCC unroll 16
    for (std::size_t v = next; v < Shape::count; ++v)
      held[v] = hn::Or(held[v], hn::LoadU(tag, pattern + v * Shape::bytes));
    hn::Store(held[next], tag, rows + next * Shape::bytes);
    HWY_FENCE;
    free[i + lag] = free_in_row<Row>(rows, i + lag);
  }
}

template <class Row>
HWY_NOINLINE std::size_t chain_narrow(const ChainPlan& plan, const ChainBlock& block) {
  for (std::size_t at = 0; at < close_heaps; at += strip_heaps)
    write_copies<Row>(plan.narrow, block.indices - close_heaps + at, block.copies + at * sizeof(Row));
  const std::size_t shortest = plan.near.empty() ? strip_heaps : plan.near[0].distance;
  alignas(64) std::array<Row, close_heaps> rows;
  for (std::size_t half = 0; half < block_heaps; half += close_heaps) {
    apply_middle_taps(plan, block, half, 0, plan.planes);
    transpose<close_heaps>(block.far + half, block_heaps, rows.data());
    for (std::size_t strip = half; strip < half + close_heaps; strip += strip_heaps) {
      std::uint8_t* const copies = block.copies + (close_heaps + strip) * sizeof(Row);
      auto* const marks = reinterpret_cast<std::uint8_t*>(&rows[strip - half]);
      if (shortest >= 4) {
        resolve_narrow<Row, 4, 6>(plan.narrow, copies, marks, block.indices + strip);
      } else if (shortest >= 2) {
        resolve_narrow<Row, 2, 4>(plan.narrow, copies, marks, block.indices + strip);
      } else {
        resolve_narrow<Row, 1, 3>(plan.narrow, copies, marks, block.indices + strip);
      }
      write_copies<Row>(plan.narrow, block.indices + strip, copies);
    }
    if (const std::size_t good = record<close_heaps>(plan, block, half); good < close_heaps) return half + good;
  }
  return block_heaps;
}
