// The sequential step: each heap's candidate, from its marks. kernel.cpp includes this once for each instruction set.

/// Turns `sizeof(Row)` planes, `stride` apart, into one row of bits for each heap.
template <std::size_t heaps, class Row>
HWY_INLINE void transpose(const std::uint8_t* planes, std::size_t stride, Row* rows) {
  const hn::CappedTag<std::uint8_t, heaps> tag;
  if constexpr (sizeof(Row) == 8) {
    alignas(64) std::array<std::array<std::uint32_t, heaps>, 2> halves;
    transpose<heaps>(planes, stride, halves[0].data());
    transpose<heaps>(planes + 4 * stride, stride, halves[1].data());
    const hn::Repartition<std::uint32_t, decltype(tag)> words;
    for (std::size_t at = 0; at < heaps; at += hn::Lanes(words)) {
      hn::StoreInterleaved2(hn::Load(words, &halves[0][at]), hn::Load(words, &halves[1][at]), words,
                            reinterpret_cast<std::uint32_t*>(rows + at));
    }
  } else {
    for (std::size_t at = 0; at < heaps; at += hn::Lanes(tag)) {
      const std::uint8_t* const from = planes + at;
      auto* const bytes = reinterpret_cast<std::uint8_t*>(rows + at);
      if constexpr (sizeof(Row) == 2) {
        hn::StoreInterleaved2(hn::LoadU(tag, from), hn::LoadU(tag, from + stride), tag, bytes);
      } else {
        hn::StoreInterleaved4(hn::LoadU(tag, from), hn::LoadU(tag, from + stride), hn::LoadU(tag, from + 2 * stride),
                              hn::LoadU(tag, from + 3 * stride), tag, bytes);
      }
    }
  }
}

HWY_INLINE void apply_middle_taps(const ChainPlan& plan, const ChainBlock& block, std::size_t first, std::size_t from,
                                  std::size_t to) {
  for (std::size_t plane = from; plane < to; ++plane) {
    std::uint8_t* const far = block.far + plane * block_heaps + first;
    run_taps<close_heaps>(plan.middle[plane], block.planes + first, OrInto{far, far});
  }
}

/// Writes the planes, values and check bounds of some heaps, from their indices. Returns how many of them have an index
/// within the planes.
template <std::size_t heaps>
HWY_INLINE std::size_t record(const ChainPlan& plan, const ChainBlock& block, std::size_t first) {
  const hn::CappedTag<std::uint8_t, heaps> tag;
  const hn::Repartition<std::uint16_t, decltype(tag)> pairs;
  const auto flips =
      hn::BitCast(tag, hn::Set(pairs, static_cast<std::uint16_t>(plan.odd_flip << (block.starts_odd ? 0 : 8))));
  const std::size_t planes = plan.planes;
  const std::size_t stride = plan.stride;
  bool within = true;
  for (std::size_t at = first; at < first + heaps; at += hn::Lanes(tag)) {
    const auto index = hn::LoadU(tag, block.indices + at);
    const auto low = hn::And(index, hn::Set(tag, 15));
    const auto high = hn::ShiftRight<4>(index);
    const auto bit = look_up(load_table(tag, one_bit), low);
    auto plane_left = hn::ShiftRight<3>(index);
    within &= hn::AllTrue(tag, hn::Lt(plane_left, hn::Set(tag, static_cast<std::uint8_t>(planes))));
    for (std::uint8_t* plane = block.planes + at; plane != block.planes + at + planes * stride; plane += stride) {
      hn::StoreU(hn::IfThenElseZero(hn::Eq(plane_left, hn::Zero(tag)), bit), tag, plane);
      // The close taps of the next strip reach into that strip itself, and must find nothing there.
      if constexpr (heaps == strip_heaps) hn::StoreU(hn::Zero(tag), tag, plane + strip_heaps);
      plane_left = hn::Sub(plane_left, hn::Set(tag, 1));
    }
    const auto low_byte = hn::Xor(flips, hn::Xor(look_up(load_table(tag, plan.low_byte_by_low), low),
                                                 look_up(load_table(tag, plan.low_byte_by_high), high)));
    const auto high_byte = look_up(load_table(tag, plan.high_byte_by_high), high);
    hn::StoreInterleaved2(low_byte, high_byte, tag, reinterpret_cast<std::uint8_t*>(block.values + at));
    const auto rounded = hn::AndNot(hn::Set(tag, static_cast<std::uint8_t>(plan.deleted_bit - 1)), index);
    hn::StoreU(hn::Add(rounded, hn::And(low_byte, hn::Set(tag, plan.deleted_bit))), tag, block.rare_below + at);
  }
  std::size_t good = within ? heaps : 0;
  while (good < heaps && block.indices[first + good] < 8 * planes) ++good;
  return good;
}

/// More than 8 planes: a row is several words, and each new value sets one bit for each near tap.
template <std::size_t words>
HWY_INLINE void resolve_wide(const ChainPlan& plan, const std::uint8_t* marks, std::uint8_t* indices) {
  alignas(64) std::array<std::array<std::uint64_t, strip_heaps>, 4> rows{};
  for (std::size_t word = 0; word < words; ++word)
    transpose<strip_heaps>(marks + 8 * word * strip_heaps, strip_heaps, rows[word].data());
  HWY_FENCE;
  const NearTap* const first = plan.near.data();
  const NearTap* end = first + plan.near.size();
  for (std::size_t i = 0; i < strip_heaps; ++i) {
    std::size_t index = 0;
    std::size_t full_so_far = ~std::size_t{0};
    for (std::size_t word = 0; word < words; ++word) {
      const auto ones = static_cast<std::size_t>(std::countr_one(rows[word][i]));
      index += ones & full_so_far;
      full_so_far &= 0 - ones / 64;
    }
    index = std::min<std::size_t>(index, 255);
    indices[i] = static_cast<std::uint8_t>(index);
    while (end != first && i + end[-1].distance >= strip_heaps) --end;
    for (const NearTap* tap = first; tap != end; ++tap) {
      const std::size_t mark = index ^ tap->index;
      rows[mark / 64][i + tap->distance] |= std::uint64_t{1} << (mark % 64);
    }
  }
}

HWY_INLINE bool all_below(const std::uint8_t* indices, std::size_t limit) {
  std::uint8_t largest = 0;
  for (std::size_t i = 0; i < strip_heaps; ++i) largest = std::max(largest, indices[i]);
  return largest < limit;
}

template <std::size_t words>
HWY_NOINLINE std::size_t chain_wide(const ChainPlan& plan, const ChainBlock& block) {
  alignas(64) std::array<std::uint8_t, 8 * words * strip_heaps> marks{};
  std::size_t ready = block.ready_planes;
  for (std::size_t strip = 0; strip < block_heaps; strip += strip_heaps) {
    if (strip % close_heaps == 0) apply_middle_taps(plan, block, strip, 0, ready);
    // A heap that has a mark on every index of the ready planes needs one more, and the strip is resolved again.
    for (std::size_t plane = 0;; ++ready) {
      for (; plane < ready; ++plane) {
        const OrInto joined{block.far + plane * block_heaps + strip, &marks[plane * strip_heaps]};
        run_taps<strip_heaps>(plan.close[plane], block.planes + strip, joined);
      }
      resolve_wide<words>(plan, marks.data(), block.indices + strip);
      if (ready == plan.planes || all_below(block.indices + strip, 8 * ready)) break;
      block.gather_plane(ready);
      apply_middle_taps(plan, block, strip - strip % close_heaps, ready, ready + 1);
    }
    if (const std::size_t good = record<strip_heaps>(plan, block, strip); good < strip_heaps) return strip + good;
  }
  return block_heaps;
}
