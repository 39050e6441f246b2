#include "games/cram/cram_kernel.hpp"

#include <algorithm>
#include <bit>

#include "core/cpu_dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/cram/cram_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <numeric>
#include <utility>

#if HWY_TARGET & NIMBER_VECTOR_TARGETS & (HWY_AVX3 | HWY_AVX2)
HWY_BEFORE_NAMESPACE();
namespace nimber::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
// Two vectors of four make a batch. Most questions need no second batch, so wider vectors would only waste options.
constexpr hn::Full256<std::uint64_t> words;
constexpr hn::Full256<std::uint8_t> bytes;
constexpr hn::Full256<std::uint16_t> halves;
using Boards = hn::Vec<decltype(words)>;

HWY_INLINE Boards without(Boards cells, Boards gone) { return hn::AndNot(gone, cells); }
HWY_INLINE bool is_empty(Boards cells) { return hn::AllTrue(words, cells == hn::Zero(words)); }

HWY_INLINE Boards without_idle_cells(Boards cells, int stride) {
  const Boards right = hn::ShiftRight<1>(cells);
  const Boards left = hn::ShiftLeft<1>(cells);
  const Boards down = hn::ShiftRightSame(cells, stride);
  const Boards up = hn::ShiftLeftSame(cells, stride);
  const Boards ends = without(cells, (right & left) | (down & up) | ((right | left) & (down | up)));
  const Boards by_one = cells & hn::ShiftRight<1>(ends);
  const Boards by_two = by_one | (cells & hn::ShiftLeft<1>(ends));
  const Boards by_three = by_two | (cells & hn::ShiftRightSame(ends, stride));
  const Boards spare =
      hn::ShiftRight<1>(by_one) | hn::ShiftLeftSame(by_two, stride) | hn::ShiftRightSame(by_three, stride);
  return without(cells & (right | left | down | up), ends & spare);
}

HWY_INLINE Boards grown(Boards part, Boards cells, Boards stride) {
  part = (part | hn::ShiftRight<1>(part) | part << stride | part >> stride) & cells;
  // A carry runs to the end of each line's stretch at once.
  return part | without(cells, cells + part);
}

/// The component of each board's lowest cell. Each step of a flood fill waits for the one before, so two vectors are
/// filled side by side.
HWY_INLINE void flood(const CramLayout& layout, const std::uint64_t* boards, std::size_t count, std::uint64_t* parts) {
  const Boards stride = hn::Set(words, static_cast<std::uint64_t>(layout.stride));
  const std::size_t lanes = hn::Lanes(words);
  for (std::size_t at = 0; at < count; at += 2 * lanes) {
    const Boards cells_a = hn::LoadU(words, boards + at);
    const Boards cells_b = hn::LoadU(words, boards + at + lanes);
    Boards a = cells_a & (hn::Zero(words) - cells_a);
    Boards b = cells_b & (hn::Zero(words) - cells_b);
    for (Boards change = a | b; !is_empty(change);) {
      for (int step = 0; step < 4; ++step) {
        const Boards wider_a = grown(a, cells_a, stride);
        const Boards wider_b = grown(b, cells_b, stride);
        change = (wider_a ^ a) | (wider_b ^ b);
        a = wider_a;
        b = wider_b;
      }
    }
    hn::StoreU(a, words, parts + at);
    hn::StoreU(b, words, parts + at + lanes);
  }
}

HWY_INLINE void drop_idle_cells(const CramLayout& layout, const std::uint64_t* from, std::size_t count,
                                std::uint64_t* to) {
  for (std::size_t at = 0; at < count; at += CramKernel::padding) {
    for (const std::size_t first : {at, at + hn::Lanes(words)})
      hn::StoreU(without_idle_cells(hn::LoadU(words, from + first), layout.stride), words, to + first);
  }
}

std::size_t split(const CramLayout& layout, std::uint64_t* boards, std::size_t count, std::uint64_t* parts) {
  drop_idle_cells(layout, boards, count, boards);
  for (std::size_t rows = 1;; ++rows, parts += count) {
    flood(layout, boards, count, parts);
    std::uint64_t left = 0;
    for (std::size_t i = 0; i < count; ++i) left |= boards[i] ^= parts[i];
    if (left == 0) return rows;
  }
}

HWY_INLINE Boards swapped(Boards cells, const std::vector<CramLayout::Swap>& swaps) {
  for (const auto [mask, distance] : swaps) {
    const Boards differences = (cells ^ hn::ShiftRightSame(cells, distance)) & hn::Set(words, mask);
    cells = cells ^ differences ^ hn::ShiftLeftSame(differences, distance);
  }
  return cells;
}

HWY_INLINE Boards half_turned(Boards cells) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> byte_order = {7,  6,  5,  4,  3,  2,  1, 0,
                                                                          15, 14, 13, 12, 11, 10, 9, 8};
  alignas(16) static constexpr std::array<std::uint8_t, 16> nibbles = {0, 8, 4, 12, 2, 10, 6, 14,
                                                                       1, 9, 5, 13, 3, 11, 7, 15};
  const Boards turned =
      hn::BitCast(words, hn::TableLookupBytes(hn::BitCast(bytes, cells), hn::LoadDup128(bytes, byte_order.data())));
  const auto reversed = [](Boards low) HWY_ATTR {
    const auto indices = hn::BitCast(bytes, low) & hn::Set(bytes, 15);
    return hn::BitCast(words, hn::TableLookupBytes(hn::LoadDup128(bytes, nibbles.data()), indices));
  };
  return hn::ShiftLeft<4>(reversed(turned)) | reversed(hn::ShiftRight<4>(turned));
}

HWY_INLINE Boards lowest_cell(Boards cells) { return hn::PopulationCount(without(cells - hn::Set(words, 1), cells)); }
HWY_INLINE Boards lowered(Boards cells) { return cells >> lowest_cell(cells); }

HWY_INLINE Boards least_reflection(Boards cells, const CramLayout& layout) {
  const Boards mirrored = swapped(cells, layout.mirror);
  return hn::Min(hn::Min(lowered(cells), lowered(half_turned(cells))),
                 hn::Min(lowered(mirrored), lowered(half_turned(mirrored))));
}

void make_canonical(const CramLayout& layout, std::uint64_t* components, std::size_t count) {
  if (layout.square == 0) {
    for (std::size_t at = 0; at < count; at += hn::Lanes(words))
      hn::StoreU(least_reflection(hn::LoadU(words, components + at), layout), words, components + at);
    return;
  }
  const auto stride = hn::Set(halves, static_cast<std::uint16_t>(layout.stride));
  const auto inverse = hn::Set(halves, static_cast<std::uint16_t>(65535 / layout.stride + 1));
  for (std::size_t at = 0; at < count; at += hn::Lanes(words)) {
    Boards cells = hn::LoadU(words, components + at);
    cells = cells >> hn::BitCast(words, hn::MulHigh(hn::BitCast(halves, lowest_cell(cells)), inverse) * stride);
    const Boards least = least_reflection(cells, layout);
    const auto fits = without(cells, hn::Set(words, layout.square)) == hn::Zero(words);
    const Boards turned = least_reflection(swapped(cells, layout.transpose), layout);
    hn::StoreU(hn::IfThenElse(fits, hn::Min(least, turned), least), words, components + at);
  }
}

void list_moves(const CramLayout& layout, std::uint64_t cells, OptionBatch& batch) {
  constexpr std::size_t most_moves = 128;  // Two for each cell.
  while ((cells & layout.gaps) != 0) cells <<= 1;
  const std::uint64_t flat = cells & cells >> 1;
  const std::uint64_t upright = cells & cells >> layout.stride;
  const auto start = static_cast<int>(first_place_to_try(0, Bits<1>{{cells >> layout.stride | 1}}.highest()));
  std::uint64_t* next = batch.moves.room_for(most_moves + CramKernel::padding);
  for (std::uint64_t places = std::rotr(flat | upright, start); places != 0; places &= places - 1) {
    const std::uint64_t cell = std::rotl(places & (0 - places), start);
    *next = cells - cell - (cell << 1);
    next += (flat & cell) != 0 ? 1 : 0;
    *next = cells - cell - (cell << layout.stride);
    next += (upright & cell) != 0 ? 1 : 0;
  }
  batch.moves.end_at(next);
  std::fill_n(next, CramKernel::padding, 0);
}

/// Two or three cells that are not idle last exactly one move, so they are worth 1 and need no lookup.
HWY_INLINE std::uint32_t value_if_tiny(int cells) { return cells / 2 == 1 ? 1 : 0; }

/// The first few options answer most questions. If they do not, many more are likely to be needed.
void list_options(const CramLayout& layout, std::uint64_t cells, OptionBatch& batch) {
  constexpr std::size_t padding = CramKernel::padding;
  constexpr std::size_t most = 2 * padding;
  if (batch.moves_done == 0) list_moves(layout, cells, batch);
  const std::size_t count = std::min(batch.moves_done == 0 ? padding : most, batch.moves.size() - batch.moves_done);
  std::uint32_t* const known = batch.known.room_for(most);
  std::uint64_t* const keys = batch.keys.room_for(most * CramKernel::most_parts + padding);
  std::uint32_t* const owners = batch.owners.room_for(most * CramKernel::most_parts + 1);
  // What is still to be split, and of which option.
  std::array<std::uint64_t, most + padding> boards;
  std::array<std::uint32_t, most + padding> options;
  std::array<std::uint64_t, most + padding> parts;
  drop_idle_cells(layout, &batch.moves[batch.moves_done], count, boards.data());
  for (std::uint32_t at = 0; at < count; at += padding) {
    std::iota(options.data() + at, options.data() + at + padding, at);
    std::fill_n(known + at, padding, 0);
  }
  const auto first_option = static_cast<std::uint32_t>(batch.known.size());
  std::size_t kept = 0;
  for (std::size_t left = count; left > 0;) {
    flood(layout, boards.data(), left, parts.data());
    const std::size_t flooded = std::exchange(left, 0);
    for (std::size_t i = 0; i < flooded; ++i) {
      const std::uint64_t rest = boards[i] ^ parts[i];
      const std::uint32_t option = options[i];
      known[option] ^= value_if_tiny(std::popcount(parts[i])) ^ value_if_tiny(std::popcount(rest));
      keys[kept] = parts[i];
      owners[kept] = first_option + option;
      kept += std::popcount(parts[i]) > 3 ? 1 : 0;
      boards[left] = rest;
      options[left] = option;
      left += std::popcount(rest) > 3 ? 1 : 0;
    }
    std::fill_n(&boards[left], padding, 0);
  }
  std::fill_n(keys + kept, padding, 0);
  make_canonical(layout, keys, kept);
  batch.keys.end_at(keys + kept);
  batch.owners.end_at(owners + kept);
  batch.known.end_at(known + count);
  batch.moves_done += count;
  batch.finished = batch.moves_done == batch.moves.size();
}

[[gnu::flatten]] SearchEstimate estimate(const CramSearch<1>& game, Bits<1> cells) {
  return {static_cast<std::uint32_t>(game.weight(cells)), game.value_bound(cells)};
}

constexpr CramKernel kernel{target_name(HWY_TARGET), split, make_canonical, list_options, estimate};

}  // namespace
}  // namespace nimber::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace nimber::detail {
template <>
constexpr const CramKernel* kernel_for<CramKernel, HWY_TARGET> = &HWY_NAMESPACE::kernel;
}
#endif

#if HWY_ONCE
namespace nimber::detail {

CramLayout::CramLayout(std::size_t line_stride, std::size_t lines) : stride(static_cast<int>(line_stride)) {
  const std::size_t width = line_stride - 1;
  const auto cell = [&](std::size_t line, std::size_t across) {
    return std::uint64_t{1} << (line * line_stride + across);
  };
  for (std::size_t line = 0; line + 1 < lines; ++line) gaps |= cell(line, width);
  for (std::size_t across = 0; across < width; ++across) {
    Swap columns{0, static_cast<int>(width) - 1 - 2 * static_cast<int>(across)};
    Swap diagonals{0, static_cast<int>(across * width)};
    for (std::size_t line = 0; line < lines; ++line) {
      columns.mask |= cell(line, across);
      if (line < width && turns_cram_shapes(line_stride, lines)) square |= cell(line, across);
      if (line + across < width) diagonals.mask |= cell(line, line + across);
    }
    if (columns.distance > 0) mirror.push_back(columns);
    if (across > 0) transpose.push_back(diagonals);
  }
}

std::vector<const CramKernel*> cram_kernels() { return runnable_kernels<CramKernel>(); }

}  // namespace nimber::detail
#endif
