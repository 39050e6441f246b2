// Marks from byte planes, for many heaps at once. kernel.cpp includes this once for each instruction set.

using NibbleTable = std::array<std::uint8_t, 16>;

/// Not `std::array`, whose constructor lacks the target's attributes: GCC cannot inline NEON vectors' own into it.
template <class Tag, std::size_t count>
using Vectors = hn::Vec<Tag>[count];  // NOLINT(modernize-avoid-c-arrays)

/// [twist][nibble]: where the bits of that nibble go when bit b moves to bit b XOR twist.
constexpr std::array<std::array<NibbleTable, 2>, 8> twist_tables = [] {
  std::array<std::array<NibbleTable, 2>, 8> tables{};
  for (unsigned twist = 0; twist < 8; ++twist) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      for (unsigned nibble = 0; nibble < 16; ++nibble) {
        tables[twist][bit / 4][nibble] |= static_cast<std::uint8_t>((nibble >> (bit % 4) & 1U) << (bit ^ twist));
      }
    }
  }
  return tables;
}();

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_table(Tag tag, const NibbleTable& table) {
  alignas(16) const NibbleTable aligned = table;
  return hn::LoadDup128(tag, aligned.data());
}

/// An index is below 16, or has its top bit set and then gives 0.
template <class Bytes>
HWY_INLINE Bytes look_up(Bytes table, Bytes indices) {
#if HWY_TARGET == HWY_WASM
  // Highway 1.0 looks up a byte at a time here.
  return Bytes{wasm_i8x16_swizzle(table.raw, indices.raw)};
#else
  return hn::TableLookupBytesOr0(table, indices);
#endif
}

/// ORs `count` loads into `marks`, and returns the offset after theirs.
template <std::size_t count, std::size_t vectors, class Tag, class Words>
HWY_INLINE const std::int32_t* or_loads(Tag tag, const std::uint8_t* planes, const std::int32_t* offset, Words* marks) {
  const hn::Repartition<std::uint64_t, Tag> words;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t* from = planes + offset[i];
    // Hides the sum from the compiler: on Intel's cores a load from two registers takes one more operation.
    if constexpr (vectors > 1) asm volatile("" : "+r"(from));
#pragma GCC unroll 8
    for (std::size_t v = 0; v < vectors; ++v)
      marks[v] = hn::Or(marks[v], hn::BitCast(words, hn::LoadU(tag, from + v * hn::Lanes(tag))));
  }
  return offset + count;
}

/// Runs a program for `heaps` consecutive heaps, and calls `use(tag, at, marks)` for each vector of them.
template <std::size_t heaps, class Use>
HWY_INLINE void run_taps(const TapProgram& program, const std::uint8_t* planes, const Use& use) {
  // A load of 64 bytes nearly always crosses a cache line, and is then slower than two of 32.
  const hn::CappedTag<std::uint8_t, 32> tag;
  // Marks in bytes make GCC copy every register in every round.
  const hn::Repartition<std::uint64_t, decltype(tag)> words;
  constexpr std::size_t lanes = hn::MaxLanes(decltype(tag)());
  constexpr std::size_t vectors = std::min<std::size_t>(heaps / lanes, 8);
  // Few rounds make the end of a group easy to predict. Only the groups of a strip are padded to whole rounds.
  constexpr std::size_t unroll = heaps == strip_heaps ? close_unroll : 4;
  const auto low_nibble = hn::Set(tag, 15);
  for (std::size_t at = 0; at < heaps; at += vectors * lanes) {
    Vectors<decltype(words), vectors> marks;
#pragma GCC unroll 8
    for (std::size_t v = 0; v < vectors; ++v) marks[v] = hn::Zero(words);
    const std::int32_t* offset = program.offsets.data();
    for (const auto [loads, twist] : program.groups) {
      const std::int32_t* const end = offset + loads;
      if constexpr (heaps != strip_heaps) {
        if (loads % 2 != 0) offset = or_loads<1, vectors>(tag, planes + at, offset, marks);
        if ((loads & 2) != 0) offset = or_loads<2, vectors>(tag, planes + at, offset, marks);
      }
      while (offset != end) offset = or_loads<unroll, vectors>(tag, planes + at, offset, marks);
      if (vectors == 1 && twist == 0) break;
      const auto by_low = load_table(tag, twist_tables[twist][0]);
      const auto by_high = load_table(tag, twist_tables[twist][1]);
#pragma GCC unroll 8
      for (std::size_t v = 0; v < vectors; ++v) {
        const auto bytes = hn::BitCast(tag, marks[v]);
        marks[v] = hn::BitCast(
            words, hn::Or(look_up(by_low, hn::And(bytes, low_nibble)), look_up(by_high, hn::ShiftRight<4>(bytes))));
      }
    }
#pragma GCC unroll 8
    for (std::size_t v = 0; v < vectors; ++v) use(tag, at + v * lanes, hn::BitCast(tag, marks[v]));
  }
}

/// Writes the OR of some marks and those that a program finds.
struct OrInto {
  const std::uint8_t* from;
  std::uint8_t* to;

  template <class Tag>
  HWY_INLINE void operator()(Tag tag, std::size_t at, hn::Vec<Tag> marks) const {
    hn::StoreU(hn::Or(marks, hn::LoadU(tag, from + at)), tag, to + at);
  }
};

void gather_block(const TapProgram& program, const std::uint8_t* planes, std::uint8_t* marks) {
  run_taps<block_heaps>(program, planes, OrInto{marks, marks});
}

constexpr NibbleTable one_bit = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

void mark_distant(const DistantTap& tap, std::size_t from, std::size_t to, std::uint8_t* marks) {
  // An index of 255 lies past every plane. Compilers vectorise this loop for each target.
  alignas(64) std::array<std::uint8_t, block_heaps> indices;
  std::memset(indices.data(), 0xFF, tap.skipped);
  const auto below = static_cast<std::uint16_t>((tap.mask & (0 - tap.mask)) - 1);
  const auto count = static_cast<std::uint16_t>(block_heaps - tap.skipped);
  const auto parity = static_cast<std::uint16_t>(tap.by_parity);
  const auto zero_class = static_cast<std::uint16_t>(tap.zero_is_common);
  for (std::uint16_t i = 0; i < count; ++i) {
    const std::uint16_t value = tap.partners[i];
    auto bits = static_cast<std::uint16_t>((value & tap.mask) ^ (i & parity) ^ zero_class);
    bits ^= static_cast<std::uint16_t>(bits >> 8);
    bits ^= static_cast<std::uint16_t>(bits >> 4);
    bits ^= static_cast<std::uint16_t>(bits >> 2);
    bits ^= static_cast<std::uint16_t>(bits >> 1);
    const auto index = static_cast<std::uint16_t>(((value & below) | (value >> 1 & ~below)) ^ tap.index);
    const auto if_rare = static_cast<std::uint16_t>((bits & 1U) - 1U);
    indices[tap.skipped + i] = static_cast<std::uint8_t>(std::min<std::uint16_t>(index | if_rare, 0xFF));
  }
  const hn::ScalableTag<std::uint8_t> tag;
  for (std::size_t at = 0; at < block_heaps; at += hn::Lanes(tag)) {
    const auto index = hn::Load(tag, &indices[at]);
    const auto bit = look_up(load_table(tag, one_bit), hn::And(index, hn::Set(tag, 7)));
    auto plane_left = hn::Sub(hn::ShiftRight<3>(index), hn::Set(tag, static_cast<std::uint8_t>(from)));
    for (std::uint8_t* plane = marks + from * block_heaps + at; plane < marks + to * block_heaps;
         plane += block_heaps) {
      hn::StoreU(hn::Or(hn::LoadU(tag, plane), hn::IfThenElseZero(hn::Eq(plane_left, hn::Zero(tag)), bit)), tag, plane);
      plane_left = hn::Sub(plane_left, hn::Set(tag, 1));
    }
  }
}

struct KeepMissing {
  const std::uint8_t* rare_below;
  std::uint8_t first_index;
  std::uint8_t* missing;
  bool* any;

  template <class Tag>
  HWY_INLINE void operator()(Tag tag, std::size_t at, hn::Vec<Tag> marks) const {
    constexpr NibbleTable lowest_bits = {0, 1, 3, 7, 15, 31, 63, 127, 255};
    const auto count =
        hn::Min(hn::SaturatedSub(hn::LoadU(tag, rare_below + at), hn::Set(tag, first_index)), hn::Set(tag, 8));
    const auto absent = hn::AndNot(marks, look_up(load_table(tag, lowest_bits), count));
    hn::StoreU(absent, tag, missing + at);
    *any |= !hn::AllTrue(tag, hn::Eq(absent, hn::Zero(tag)));
  }
};

bool unwitnessed(const TapProgram& probes, const std::uint8_t* planes, const std::uint8_t* rare_below,
                 std::size_t plane, std::uint8_t* missing) {
  bool any = false;
  run_taps<block_heaps>(probes, planes, KeepMissing{rare_below, static_cast<std::uint8_t>(8 * plane), missing, &any});
  return any;
}

/// Marks the sixteen values from `first` on, in two planes.
template <std::uint8_t first, bool others_occur>
HWY_INLINE void mark_sixteen(const std::uint8_t* block, std::span<const std::size_t> distances, std::uint8_t* marks) {
  const hn::CappedTag<std::uint8_t, block_heaps / 4> tag;
  constexpr std::size_t lanes = hn::MaxLanes(decltype(tag)());
  constexpr std::size_t vectors = 4;
  const auto low_bits = load_table(tag, {1, 2, 4, 8, 16, 32, 64, 128});
  const auto high_bits = load_table(tag, {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128});
  for (std::size_t at = 0; at < block_heaps; at += vectors * lanes) {
    Vectors<decltype(tag), vectors> low;
    Vectors<decltype(tag), vectors> high;
#pragma GCC unroll 4
    for (std::size_t v = 0; v < vectors; ++v) low[v] = high[v] = hn::Zero(tag);
    for (const std::size_t distance : distances) {
#pragma GCC unroll 4
      for (std::size_t v = 0; v < vectors; ++v) {
        auto values = hn::LoadU(tag, block + at + v * lanes - distance);
        if constexpr (first > 0) values = hn::Sub(values, hn::Set(tag, first));
        if constexpr (first == 0 && others_occur)
          values = hn::Or(values, hn::ShiftLeft<3>(hn::And(values, hn::Set(tag, 16))));
        low[v] = hn::Or(low[v], look_up(low_bits, values));
        high[v] = hn::Or(high[v], look_up(high_bits, values));
      }
    }
#pragma GCC unroll 4
    for (std::size_t v = 0; v < vectors; ++v) {
      hn::StoreU(low[v], tag, marks + at + v * lanes);
      hn::StoreU(high[v], tag, marks + block_heaps + at + v * lanes);
    }
  }
}

inline void mark_bytes(const std::uint8_t* block, std::span<const std::size_t> distances, unsigned sixteens,
                       std::uint8_t* marks) {
  if (sixteens == 1) {
    mark_sixteen<0, false>(block, distances, marks);
    return;
  }
  mark_sixteen<0, true>(block, distances, marks);
  mark_sixteen<16, true>(block, distances, marks + 2 * block_heaps);
}
