// Searches through the splits of one heap. kernel.cpp includes this once for each instruction set.

std::size_t find_pair(const std::uint16_t* small, const std::uint16_t* large, std::size_t count, std::uint16_t value) {
  const hn::ScalableTag<std::uint16_t> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto wanted = hn::Set(tag, value);
  std::size_t at = 0;
  for (; at + 2 * lanes <= count; at += 2 * lanes) {
    const std::uint16_t* const partners = large - at - (lanes - 1);
    const auto first = hn::Eq(hn::Xor(hn::LoadU(tag, small + at), wanted), hn::Reverse(tag, hn::LoadU(tag, partners)));
    const auto second =
        hn::Eq(hn::Xor(hn::LoadU(tag, small + at + lanes), wanted), hn::Reverse(tag, hn::LoadU(tag, partners - lanes)));
    if (hn::AllFalse(tag, hn::Or(first, second))) continue;
    const std::intptr_t early = hn::FindFirstTrue(tag, first);
    return at + (early >= 0 ? static_cast<std::size_t>(early)
                            : lanes + static_cast<std::size_t>(hn::FindFirstTrue(tag, second)));
  }
  while (at < count && (small[at] ^ *(large - at)) != value) ++at;
  return at;
}

void take_bits(std::uint8_t* bytes, std::size_t words, std::uint64_t* bits) {
  const hn::ScalableTag<std::uint8_t> tag;
  for (std::size_t at = 0; at < 64 * words; at += hn::Lanes(tag)) {
    std::array<std::uint8_t, 8> packed{};
    hn::StoreMaskBits(tag, hn::Ne(hn::LoadU(tag, bytes + at), hn::Zero(tag)), packed.data());
    std::memcpy(reinterpret_cast<std::uint8_t*>(bits) + at / 8, packed.data(), hn::Lanes(tag) / 8);
    hn::StoreU(hn::Zero(tag), tag, bytes + at);
  }
}

template <unsigned nibbles>
HWY_INLINE unsigned sift_nibbles(SplitBytes a, SplitBytes b, std::size_t count, const NibbleSieve& sieve) {
  const hn::ScalableTag<std::uint8_t> tag;
  const auto low_nibble = hn::Set(tag, 15);
  const std::array tables = {load_table(tag, sieve[0]), load_table(tag, sieve[1]), load_table(tag, sieve[2]),
                             load_table(tag, sieve[3])};
  auto found = hn::Zero(tag);
#pragma GCC unroll 2
  for (std::size_t at = 0; at < count; at += hn::Lanes(tag)) {
    const auto low = hn::Xor(hn::LoadU(tag, a.low + at), hn::LoadU(tag, b.low + at));
    auto hits = hn::And(look_up(tables[0], hn::And(low, low_nibble)), look_up(tables[1], hn::ShiftRight<4>(low)));
    if constexpr (nibbles > 2) {
      const auto high = hn::Xor(hn::LoadU(tag, a.high + at), hn::LoadU(tag, b.high + at));
      hits = hn::And(hits, look_up(tables[2], nibbles == 3 ? high : hn::And(high, low_nibble)));
      if constexpr (nibbles == 4) hits = hn::And(hits, look_up(tables[3], hn::ShiftRight<4>(high)));
    }
    found = hn::Or(found, hits);
  }
  alignas(64) std::array<std::uint64_t, 8> words{};
  hn::Store(found, tag, reinterpret_cast<std::uint8_t*>(words.data()));
  std::uint64_t all = 0;
  for (std::size_t word = 0; word < hn::Lanes(tag) / 8; ++word) all |= words[word];
  for (unsigned shift = 32; shift >= 8; shift /= 2) all |= all >> shift;
  return static_cast<unsigned>(all & 0xFFU);
}

unsigned sift(SplitBytes a, SplitBytes b, std::size_t count, const NibbleSieve& sieve, unsigned nibbles) {
  if (nibbles <= 2) return sift_nibbles<2>(a, b, count, sieve);
  return nibbles == 3 ? sift_nibbles<3>(a, b, count, sieve) : sift_nibbles<4>(a, b, count, sieve);
}

std::size_t find_bytes(const std::uint8_t* a, const std::uint8_t* b, std::size_t count, std::uint8_t byte,
                       std::span<std::uint32_t> found) {
  const hn::CappedTag<std::uint8_t, 32> tag;
  constexpr std::size_t lanes = hn::MaxLanes(decltype(tag)());
  constexpr std::size_t vectors = bytes_at_once / lanes;
  const auto sought = hn::Set(tag, byte);
  std::size_t listed = 0;
  for (std::size_t back = bytes_at_once; back <= count; back += bytes_at_once) {
    Vectors<decltype(tag), vectors> equal;
    auto any = hn::Zero(tag);
#pragma GCC unroll 8
    for (std::size_t v = 0; v < vectors; ++v) {
      const auto xors = hn::Xor(hn::LoadU(tag, a - back + v * lanes), hn::LoadU(tag, b - back + v * lanes));
      equal[v] = hn::VecFromMask(tag, hn::Eq(xors, sought));
      any = hn::Or(any, equal[v]);
    }
    if (hn::AllFalse(tag, hn::MaskFromVec(any))) continue;
    std::array<std::uint64_t, bytes_at_once / 64> matches{};
#pragma GCC unroll 8
    for (std::size_t v = 0; v < vectors; ++v) {
      std::uint64_t bits = 0;
      hn::StoreMaskBits(tag, hn::MaskFromVec(equal[v]), reinterpret_cast<std::uint8_t*>(&bits));
      matches[v * lanes / 64] |= bits << v * lanes % 64;
    }
    for (std::size_t word = 0; word < matches.size(); ++word) {
      for (std::uint64_t bits = matches[word]; bits != 0; bits &= bits - 1) {
        found[listed++] =
            static_cast<std::uint32_t>(back - 64 * word - static_cast<std::size_t>(std::countr_zero(bits)));
        if (listed == found.size()) return listed;
      }
    }
  }
  return listed;
}
