#include "engines/octal/plane_plan.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace nimber::detail {
namespace {

/// What a tile reads of all planes together. Most taps have small indices, so fewer are in the L1 cache at one time.
constexpr std::size_t tile_bytes = 40000;
/// Each tile loads and stores the marks once more, so sparse taps share one though it outgrows the cache. Half as many
/// get no tile of their own.
constexpr std::size_t fewest_taps_in_tile = 64;

/// Windows and passes are multiples of this, and so is a stride but for `stride_skew`.
constexpr Heap plane_page = 4096;
/// 21 cache lines: an odd count, and about a third of a page, spreads the planes over the cache sets.
constexpr std::size_t stride_skew = 1344;
/// A wider window takes in more taps, but costs memory, cache and time to fill and slide.
constexpr Heap widest_window = 1U << 18;
/// Up to this it is widened for a single rare heap, or for large values, where it lets probes reach further.
constexpr Heap widest_cheap_window = 32768;
constexpr Value largest_small_value = 64;
/// Two for each plane that there can be, rounded up: a pass is at least as long as the window.
constexpr Heap bytes_a_window_heap = 64;
/// Of all planes together, unless the window is longer. Longer passes slide less often; shorter ones stay in the cache.
constexpr Heap most_bytes_in_pass = 1U << 19;

/// Rare heaps with one value come at short distances. More than the first few thousand would tell no more about which.
constexpr Heap longest_pair_lag = 64;
constexpr std::size_t rares_to_pair = 2048;
/// Joined planes take room in the cache, so they must save one load in so many, and so many in all.
constexpr std::size_t taps_a_saved_load = 12;
constexpr std::size_t fewest_pairs = 32;

/// The distance at which most rare heaps have another with the same index, or 0 if too few have.
Heap best_pair_lag(const Frontier& frontier) {
  const std::size_t count = std::min(frontier.rares.size(), rares_to_pair);
  std::array<std::size_t, longest_pair_lag + 1> pairs{};
  for (std::size_t i = 0; i < count; ++i) {
    const RareHeap& first = frontier.rares[i];
    for (std::size_t j = i + 1; j < count && frontier.rares[j].heap <= first.heap + longest_pair_lag; ++j) {
      if (index_of(frontier.rares[j].value, frontier.mask) == index_of(first.value, frontier.mask))
        ++pairs[static_cast<std::size_t>(frontier.rares[j].heap - first.heap)];
    }
  }
  const auto* const best = std::max_element(pairs.data(), pairs.data() + pairs.size());
  return *best < std::max(count / taps_a_saved_load, fewest_pairs) ? 0 : static_cast<Heap>(best - pairs.data());
}

std::vector<Heap> lags_to_join(const Frontier& frontier) {
  const std::vector<Heap>& takes = frontier.rule.leaving_two;
  std::vector<Heap> lags;
  if (joined_spread(frontier.rule) > 0) {
    for (const Heap take : takes) lags.push_back(take - takes.front());
  } else if (const Heap lag = best_pair_lag(frontier)) {
    lags = {0, lag};
  }
  return lags;
}

bool is_before(const Tap& a, const Tap& b) { return std::pair(a.distance, a.index) < std::pair(b.distance, b.index); }

/// Puts one joined tap for each set of taps that differ by the lags. The sets may overlap, as a mark may come twice.
std::vector<Tap> join_taps(const std::vector<Tap>& taps, const PlaneShape& shape) {
  std::vector<Tap> fewer;
  std::vector<bool> served(taps.size());
  std::vector<std::size_t> members;
  for (std::size_t first = 0; first < taps.size(); ++first) {
    if (served[first]) continue;
    const auto [distance, index, joined] = taps[first];
    members.clear();
    for (const Heap lag : shape.lags) {
      const Tap member{distance + lag, index};
      const auto found = std::lower_bound(taps.begin(), taps.end(), member, is_before);
      if (found == taps.end() || *found != member) break;
      members.push_back(static_cast<std::size_t>(found - taps.begin()));
    }
    // The joined planes lag a block behind.
    if (members.size() < shape.lags.size() || distance < block_heaps || distance + shape.spread > shape.window) {
      fewer.push_back(taps[first]);
      continue;
    }
    fewer.push_back({distance + shape.spread, index, true});
    for (const std::size_t member : members) served[member] = true;
  }
  std::sort(fewer.begin(), fewer.end(), is_before);
  return fewer;
}

std::size_t rares_below(const Frontier& frontier, Heap limit) {
  const auto is_below = [&](const RareHeap& rare) { return rare.heap < limit; };
  return static_cast<std::size_t>(std::partition_point(frontier.rares.begin(), frontier.rares.end(), is_below) -
                                  frontier.rares.begin());
}

std::vector<Tap> all_taps(const Frontier& frontier, const PlaneShape& shape) {
  std::vector<Tap> taps;
  for (const Heap take : frontier.rule.leaving_one) {
    // Under a parity mask, a move that takes an odd amount turns a common value into a rare one.
    if (!frontier.mask.by_parity || take % 2 == 0) taps.push_back({take, 0});
  }
  for (const auto [heap, value] : frontier.rares) {
    const unsigned index = index_of(value, frontier.mask);
    if (index >= xor_range(8 * shape.planes - 1)) continue;
    for (const Heap take : frontier.rule.leaving_two) taps.push_back({heap + take, index});
  }
  std::sort(taps.begin(), taps.end(), is_before);
  taps.erase(std::unique(taps.begin(), taps.end()), taps.end());
  return shape.spread > 0 ? join_taps(taps, shape) : taps;
}

std::span<const Tap> between(std::span<const Tap> taps, Heap from, Heap below) {
  const auto count_below = [&](Heap limit) {
    const auto shorter = [&](const Tap& tap) { return tap.distance < limit; };
    return static_cast<std::size_t>(std::partition_point(taps.begin(), taps.end(), shorter) - taps.begin());
  };
  return taps.first(count_below(below)).subspan(count_below(std::min(from, below)));
}

PlanePlan::Tile compile_tile(std::span<const Tap> taps, const PlaneShape& shape, std::size_t unroll = 1) {
  PlanePlan::Tile tile;
  for (std::size_t plane = 0; plane < shape.planes; ++plane) tile.push_back(compile_taps(taps, plane, shape, unroll));
  return tile;
}

std::vector<PlanePlan::Tile> compile_tiles(std::span<const Tap> taps, const PlaneShape& shape) {
  std::vector<PlanePlan::Tile> tiles;
  const Heap width = tile_bytes / shape.planes - block_heaps;
  while (!taps.empty()) {
    std::size_t count = std::max(between(taps, 0, taps[0].distance + width).size(), fewest_taps_in_tile);
    if (count + fewest_taps_in_tile / 2 > taps.size()) count = taps.size();
    tiles.push_back(compile_tile(taps.first(count), shape));
    taps = taps.subspan(count);
  }
  return tiles;
}

void fill_forward_patterns(NarrowPlan& narrow, std::span<const NearTap> taps) {
  const std::size_t bytes = narrow.row_bytes;
  for (auto& free : narrow.left_free) free.fill(~std::uint64_t{0});
  narrow.forward.assign((8 * bytes + 3) * strip_heaps * bytes, 0);
  for (std::size_t index = 0; index < 8 * bytes; ++index) {
    for (const NearTap tap : taps) {
      const std::size_t mark = index ^ tap.index;
      if (tap.distance <= NarrowPlan::longest_shadow)
        narrow.left_free[tap.distance - 1U][index] &= ~(std::uint64_t{1} << mark);
      narrow.forward[((index + 1) * strip_heaps + tap.distance) * bytes + mark / 8] |=
          static_cast<std::uint8_t>(1U << mark % 8);
    }
  }
}

void plan_copies(NarrowPlan& narrow, std::span<const Tap> close_taps) {
  std::vector<std::uint8_t>& indices = narrow.copy_indices;
  for (const Tap& tap : close_taps) {
    const auto copy = static_cast<std::size_t>(std::find(indices.begin(), indices.end(), tap.index) - indices.begin());
    if (copy == indices.size()) indices.push_back(static_cast<std::uint8_t>(tap.index));
    if (tap.distance < strip_heaps) narrow.near_copies = indices.size();
    narrow.offsets.push_back(static_cast<std::int32_t>(copy * narrow.copy_bytes()) -
                             static_cast<std::int32_t>(tap.distance * narrow.row_bytes));
  }
  while (narrow.offsets.size() % close_unroll != 0) narrow.offsets.push_back(narrow.offsets.back());
}

void fill_value_tables(ChainPlan& chain, const Mask& mask) {
  const auto on_even = [&](unsigned index) { return value_of(index, mask, 0, true); };
  for (unsigned nibble = 0; nibble < 16; ++nibble) {
    const Value by_high = on_even(nibble << 4) ^ on_even(0);
    chain.low_byte_by_low[nibble] = static_cast<std::uint8_t>(on_even(nibble));
    chain.low_byte_by_high[nibble] = static_cast<std::uint8_t>(by_high);
    chain.high_byte_by_high[nibble] = static_cast<std::uint8_t>(by_high >> 8);
  }
  chain.deleted_bit = static_cast<std::uint8_t>(mask.bits & (0 - mask.bits));
  chain.odd_flip = mask.by_parity ? chain.deleted_bit : 0;
}

}  // namespace

Heap joined_spread(const OctalRule& rule) {
  const Heap spread = rule.leaving_two.empty() ? 0 : rule.leaving_two.back() - rule.leaving_two.front();
  // Every window must be far wider.
  return spread <= block_heaps ? spread : 0;
}

std::optional<PlaneShape> PlaneShape::choose(const Frontier& frontier, std::uint64_t bytes) {
  PlaneShape shape;
  // A narrower window would cost more than pairs of rare heaps save.
  if (joined_spread(frontier.rule) > 0 ||
      bytes >= 2 * bytes_a_window_heap * std::min(widest_window, xor_range(frontier.last_rare())))
    shape.lags = lags_to_join(frontier);
  shape.spread = shape.lags.empty() ? 0 : shape.lags.back();
  if (shape.spread > 0) bytes /= 2;
  // A tap past the window costs as much as some dozens within it, so a rare heap gained for each page is enough.
  shape.window = plane_page;
  for (Heap wider = 2 * plane_page; wider <= widest_window && wider * bytes_a_window_heap <= bytes; wider *= 2) {
    const std::size_t gained = rares_below(frontier, wider) - rares_below(frontier, shape.window);
    if (gained > wider / plane_page ||
        (wider <= widest_cheap_window && (gained > 0 || frontier.tally.max > largest_small_value)))
      shape.window = wider;
  }
  const Heap recent = std::min(frontier.size(), shape.window);
  if (recent > frontier.history.window()) return std::nullopt;
  std::array<Heap, most_planes> heaps_in_plane{};
  for (Heap heap = frontier.size() - recent; heap < frontier.size(); ++heap) {
    const OctalValue value = frontier.value(heap);
    const std::size_t plane = frontier.mask.is_common(value, heap) ? index_of(value, frontier.mask) / 8 : 0;
    if (plane >= most_planes) return std::nullopt;
    ++heaps_in_plane[plane];
    shape.planes = std::max(shape.planes, plane + 1);
  }
  shape.usual_planes = shape.planes;
  for (Heap past = 0; shape.planes > most_narrow_planes; --shape.usual_planes) {
    past += heaps_in_plane[shape.usual_planes - 1];
    if (past * block_heaps > recent) break;
  }
  const Value deleted = frontier.mask.bits & (0 - frontier.mask.bits);
  shape.rare_planes = static_cast<std::size_t>(round_up(8 * shape.planes, deleted) / 8);
  if (shape.rare_planes > most_planes) return std::nullopt;
  shape.longest_pass =
      std::max(shape.window, round_up(std::min<Heap>(bytes / 4, most_bytes_in_pass) / shape.planes, plane_page));
  shape.stride = static_cast<std::size_t>(shape.window + shape.longest_pass) + stride_skew;
  return shape;
}

TapProgram compile_taps(std::span<const Tap> taps, std::size_t target, const PlaneShape& shape, std::size_t unroll) {
  const auto source_of = [&](const Tap& tap) { return target ^ (tap.index / 8); };
  std::array<std::uint32_t, 8> counts{};
  for (const Tap& tap : taps) counts[tap.index % 8] += source_of(tap) < shape.planes ? 1 : 0;

  // Horner's rule: each group's twist takes all marks so far to the frame of the next group, and the last to none.
  TapProgram program;
  std::array<std::size_t, 8> next{};
  std::size_t loads = 0;
  for (unsigned twist = 8; twist-- > 0;) {
    if (counts[twist] == 0) continue;
    if (!program.groups.empty()) program.groups.back().twist ^= twist;
    program.groups.push_back({static_cast<std::uint32_t>(round_up(counts[twist], unroll)), twist});
    next[twist] = std::exchange(loads, loads + program.groups.back().loads);
  }
  program.offsets.resize(loads);
  for (const Tap& tap : taps) {
    const std::size_t source = source_of(tap);
    if (source >= shape.planes) continue;
    const Heap plane = tap.joined ? (shape.planes + source) * shape.stride + shape.spread : source * shape.stride;
    std::size_t& at = next[tap.index % 8];
    program.offsets[at++] = static_cast<std::int32_t>(plane) - static_cast<std::int32_t>(tap.distance);
    const bool ends_group = --counts[tap.index % 8] == 0;
    for (; ends_group && at % unroll != 0; ++at) program.offsets[at] = program.offsets[at - 1];
  }
  return program;
}

PlanePlan::PlanePlan(const Frontier& frontier, const PlaneShape& shape) : rares_known(frontier.rares.size()) {
  const std::vector<Tap> taps = all_taps(frontier, shape);
  chain.planes = shape.planes;
  chain.stride = shape.stride;
  chain.middle = compile_tile(between(taps, close_heaps, block_heaps), shape);
  for (const Tap& tap : between(taps, 0, strip_heaps)) {
    chain.near.push_back({static_cast<std::uint8_t>(tap.distance), static_cast<std::uint8_t>(tap.index)});
  }
  if (shape.planes <= most_narrow_planes) {
    chain.narrow.row_bytes = static_cast<std::size_t>(xor_range((shape.planes - 1) | 1U));
    fill_forward_patterns(chain.narrow, chain.near);
    plan_copies(chain.narrow, between(taps, 0, close_heaps));
  } else {
    chain.close = compile_tile(between(taps, 0, close_heaps), shape, close_unroll);
  }
  fill_value_tables(chain, frontier.mask);
  if (shape.spread > 0) {
    std::vector<Tap> lags;
    for (const Heap lag : shape.lags) lags.push_back({lag, 0});
    joining = compile_tile(lags, shape);
  }

  const std::size_t far_taps = between(taps, detached_distance, shape.window + 1).size();
  const Heap boundary = far_taps < fewest_taps_in_tile ? shape.window + 1 : detached_distance + shape.spread;
  attached = compile_tiles(between(taps, block_heaps, boundary), shape);
  detached = compile_tiles(between(taps, boundary, shape.window + 1), shape);
  const std::span<const Tap> past_window = between(taps, shape.window + 1, UINT64_MAX);
  distant.assign(past_window.begin(), past_window.end());
  for (const Tile& tile : detached) {
    for (const TapProgram& program : tile) detached_loads += program.offsets.size();
  }
}

void PlanePlan::add_new_rares(const Frontier& frontier) {
  for (; rares_known < frontier.rares.size(); ++rares_known) {
    const auto [heap, value] = frontier.rares[rares_known];
    for (const Heap take : frontier.rule.leaving_two) distant.push_back({heap + take, index_of(value, frontier.mask)});
    new_taps += frontier.rule.leaving_two.size();
  }
}

}  // namespace nimber::detail
