#include "engines/octal/planes.hpp"

#include <algorithm>
#include <cstring>

// The planes between passes. plane_pass.cpp has the pass itself, and what its threads rely on.
//
// Invariants:
// - Byte h of plane q has bit b set just if heap h is common with index 8 q + b, for h from `origin_` less the window
//   to below `filled_`. Heap 0 is no part of a split, and has no bit. From `filled_` on the bytes mean nothing.
// - Byte h of joined plane q is the OR of the bytes h - d of plane q, for each lag d of the shape.
//   That holds from `shape_.spread` heaps into the window.
// - Byte h of the last plane is the index of heap h if that is common, and else 255.
// - A plane has room up to `origin_` + `longest_pass`. `slide_to` moves the window back to its start before a pass
//   could run off the end.
// - `catch_up` comes before each pass. It leaves `filled_` at the frontier and the taps of every rare heap in the plan.

namespace nimber::detail {
namespace {

// Estimates of cost choose between methods and size passes. No value depends on them.
constexpr double chain_cycles_a_heap = 12;
constexpr double chain_cycles_a_plane = 6;
/// A plane holds 8 indices, and an index stands for a common value and a rare one.
constexpr double values_a_plane = 16;
/// A shorter pass is over before waking the helpers pays.
constexpr double least_cycles_for_helpers = 3e5;
/// Between passes the caller sees to limits, progress and checkpoints, so this bounds their delay.
constexpr double most_cycles_in_pass = 1e8;

/// New taps are slow, being applied from the history, while a new plan takes time in proportion to all taps.
std::size_t most_new_taps(const Frontier& frontier) { return 8 + frontier.rares.size() / 32; }

}  // namespace

Planes::Planes(Frontier& frontier, const Kernel& kernel, const PlaneShape& shape, Probes& probes, Budget& budget)
    : frontier_(frontier),
      kernel_(kernel),
      budget_(budget),
      shape_(shape),
      claim_(budget, "the planes of recent values"),
      mask_(frontier.mask),
      plan_(frontier, shape),
      check_(frontier, kernel, shape, budget, budget.workers().count(), probes),
      origin_(frontier.size()),
      filled_(excess(origin_, shape.window)),
      rare_below_(static_cast<std::size_t>(shape.longest_pass)),
      slot_bytes_(std::max(shape.planes, plan_.chain.narrow.row_bytes) * block_heaps) {
  const std::size_t bytes = shape.bytes() + plan_.chain.narrow.copy_indices.size() * plan_.chain.narrow.copy_bytes();
  claim_.resize(bytes + shape.longest_pass + sizeof(std::int32_t) * plan_.detached_loads);
  bytes_.grow(bytes);
  far_marks_.grow(far_slots * slot_bytes_);
}

double Planes::cost(const Frontier& frontier) {
  const double planes = static_cast<double>(frontier.tally.max) / values_a_plane + 1;
  const std::size_t taps_a_rare = joined_spread(frontier.rule) > 0 ? 1 : frontier.rule.leaving_two.size();
  const std::size_t taps = frontier.rares.size() * taps_a_rare + frontier.rule.leaving_one.size();
  return chain_cycles_a_heap + planes * (chain_cycles_a_plane + static_cast<double>(taps) * cycles_a_load);
}

void Planes::slide_to(Heap heap) {
  for (std::size_t plane = 0; plane < shape_.all_planes(); ++plane) {
    std::uint8_t* const begin = bytes_.as<std::uint8_t>() + plane * shape_.stride;
    std::memmove(begin, begin + (heap - origin_), static_cast<std::size_t>(shape_.window));
  }
  origin_ = heap;
}

bool Planes::catch_up() {
  const Heap size = frontier_.size();
  if (!(mask_ == frontier_.mask)) return false;
  plan_.add_new_rares(frontier_);
  if (plan_.new_taps > most_new_taps(frontier_)) {
    if (frontier_.last_rare() >= shape_.window) return false;
    plan_ = PlanePlan(frontier_, shape_);
  }
  if (size + shape_.spread > filled_ + shape_.window) {
    origin_ = size;
    filled_ = excess(size, shape_.window);
  }
  if (size > origin_ + shape_.longest_pass) slide_to(filled_);
  return fill_to(size);
}

bool Planes::fill_to(Heap end) {
  const Heap first = filled_;
  const auto count = static_cast<std::size_t>(end - first);
  for (std::size_t plane = 0; plane < shape_.all_planes(); ++plane)
    std::memset(at(first) + plane * shape_.stride, plane + 1 < shape_.all_planes() ? 0 : 0xFF, count);
  // Earlier heaps are in the new joined bytes too.
  const Heap earliest = std::max({excess(first, shape_.spread), excess(origin_, shape_.window), Heap{1}});
  for (Heap heap = earliest; heap < end; ++heap) {
    const OctalValue value = frontier_.value(heap);
    if (!mask_.is_common(value, heap)) continue;
    const unsigned index = index_of(value, mask_);
    if (index >= 8 * shape_.planes) return false;
    at(heap)[shape_.to_indices()] = static_cast<std::uint8_t>(index);
    std::uint8_t* const byte = at(heap) + index / 8 * shape_.stride;
    *byte = static_cast<std::uint8_t>(1U << index % 8);
    for (const Heap lag : shape_.lags) byte[shape_.planes * shape_.stride + lag] |= *byte;
  }
  filled_ = end;
  return true;
}

std::size_t Planes::run(std::size_t count) {
  const Heap first = frontier_.size();
  if (first + round_up(count, block_heaps) > origin_ + shape_.longest_pass) slide_to(first);
  // The wide chain's close taps reach into the first strip itself, and must find nothing there.
  for (std::size_t plane = 0; plane < plan_.chain.close.size(); ++plane)
    std::memset(at(first) + plane * shape_.stride, 0, strip_heaps);
  const bool long_enough = static_cast<double>(count) * cost(frontier_) > least_cycles_for_helpers;
  const std::size_t good = run_pass(count, long_enough ? budget_.workers().count() : 1);
  filled_ = first + good;
  hunting_cost_ = check_.learn(good);

  // Passes stay short while probes are being learned, as each pass teaches only some. One that fails halves the next.
  const double cycles = cost(frontier_) + hunting_cost_;
  const Heap longer = hunting_cost_ > cost(frontier_) ? pass_length_ + block_heaps : 2 * pass_length_;
  const Heap longest =
      std::min(shape_.longest_pass, round_up(static_cast<Heap>(most_cycles_in_pass / cycles) + 1, block_heaps));
  pass_length_ = std::min(good == count ? longer : round_up(pass_length_ / 2, block_heaps), longest);
  return good;
}

}  // namespace nimber::detail
