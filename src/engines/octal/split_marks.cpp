#include "engines/octal/split_marks.hpp"

#include <algorithm>
#include <cstring>

namespace nimber::detail {
namespace {

/// One load of 64 bits finds the partners of a small part in as many rests.
constexpr std::size_t rests_in_task = 4;
/// As many loads as wait in registers for their stores.
constexpr std::size_t parts_at_once = 6;

/// The values that few splits reach are those that need a small part of an infrequent value. So marks go to the first
/// few heaps of every value alike, and that leaves far fewer values to sift for than the first heaps would.
std::size_t samples_of_each_value(bool all_rares) { return all_rares ? 2 : 4; }

/// The first splits are marked whatever their values: while most values are missing, a mark finds more than a sieve of
/// eight can. So their count grows with the values.
Heap unbroken_parts(const Frontier& frontier) { return 64 + frontier.tally.max / 16; }

/// An odd count of cache lines keeps the rows of neighbouring rests out of each other's cache sets.
std::size_t scratch_stride(std::size_t words) { return 64 * (words | 1U); }

/// Returns where it stopped, less than `at_once` before the end.
///
/// Loads come in batches before the stores, because a processor may hold back a load until the addresses of all
/// earlier stores are known. It is not inlined, so that the rows and the stamp get registers.
template <std::size_t at_once, class SmallPart>
[[gnu::noinline]] const SmallPart* mark_four_rests(const SmallPart* part, const SmallPart* end, const OctalValue* rests,
                                                   std::array<std::uint8_t*, rests_in_task> rows, std::uint8_t stamp) {
  for (end -= static_cast<std::size_t>(end - part) % at_once; part != end; part += at_once) {
    std::array<std::uint64_t, at_once> marks{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < at_once; ++i) {
      std::memcpy(&marks[i], rests + part[i].to_partner, sizeof marks[i]);
      marks[i] ^= part[i].four_values;
    }
#pragma GCC unroll 8
    for (const std::uint64_t four : marks) {
      const auto low = static_cast<std::uint32_t>(four);
      const auto high = static_cast<std::uint32_t>(four >> 32);
      rows[0][low & 0xFFFFU] = stamp;
      rows[1][low >> 16] = stamp;
      rows[2][high & 0xFFFFU] = stamp;
      rows[3][high >> 16] = stamp;
    }
  }
  return part;
}

}  // namespace

SplitMarks::SplitMarks(const Frontier& frontier, const Kernel& kernel, Budget& budget)
    : frontier_(frontier), kernel_(kernel), claim_(budget, "marking the splits"), threads_(budget.workers().count()) {}

double SplitMarks::common_marks(const Frontier& frontier, bool all_rares) {
  // Among rare heaps, only half of the values are left to sample.
  const Value values = frontier.tally.max / (all_rares ? 2 : 1);
  return static_cast<double>(unbroken_parts(frontier) + samples_of_each_value(all_rares) * values);
}

void SplitMarks::prepare(std::size_t count, bool all_rares) {
  last_near_ = count + rests_in_task;
  // In steps, as each change has the small parts chosen anew. A short batch is no reason for one.
  const Heap last_unbroken =
      round_up(std::max({unbroken_parts(frontier_), last_near_ + 64, choice_.last_unbroken}), 64);
  choose_small_parts({last_unbroken, samples_of_each_value(all_rares), all_rares, all_rares ? frontier_.mask : Mask{}});
  list_rests(count);
  words_ = ValueBits::words_for(frontier_.range());
  claim_.reserve(rows_, Wide{tasks()} * rests_in_task * words_);
  rows_.resize(tasks() * rests_in_task * words_);
  claim_.reserve(scratch_, Wide{threads_} * rests_in_task * scratch_stride(words_));
  scratch_.resize(threads_ * rests_in_task * scratch_stride(words_));
}

void SplitMarks::choose_small_parts(const Choice& choice) {
  if (choice != choice_) {
    choice_ = choice;
    small_parts_.clear();
    times_sampled_.clear();
    chosen_to_ = 1;
  }
  const auto choose = [&](Heap heap, OctalValue value) {
    claim_.reserve(small_parts_, small_parts_.size() + 1);
    small_parts_.push_back({-static_cast<std::int64_t>(heap), value * std::uint64_t{0x0001000100010001}});
  };
  times_sampled_.resize(frontier_.range());
  const Heap last_sample = choice.all_rares ? std::max(last_sample_among_rares, choice.last_unbroken) : max_heap;
  for (; chosen_to_ <= std::min(last_sample, frontier_.size() - 1); ++chosen_to_) {
    const OctalValue value = frontier_.value(chosen_to_);
    const bool is_sample = times_sampled_[value] < choice.samples_of_each_value;
    if (is_sample) ++times_sampled_[value];
    if (is_sample || chosen_to_ <= choice.last_unbroken ||
        (choice.all_rares && !choice.mask.is_common(value, chosen_to_)))
      choose(chosen_to_, value);
  }
  // The values of later heaps may have been dropped.
  const auto is_considered = [&](const RareHeap& rare) { return rare.heap < chosen_to_; };
  const std::vector<RareHeap>& rares = frontier_.rares;
  for (auto rare = std::partition_point(rares.begin(), rares.end(), is_considered); rare != rares.end(); ++rare)
    choose(rare->heap, rare->value);
  chosen_to_ = frontier_.size();
}

void SplitMarks::list_rests(std::size_t count) {
  first_rests_.clear();
  first_rows_.clear();
  const std::vector<Heap>& takes = frontier_.rule.leaving_two;
  constexpr auto step = static_cast<std::int64_t>(rests_in_task);
  std::int64_t next = INT64_MIN;
  for (auto take = takes.rbegin(); take != takes.rend(); ++take) {
    const std::int64_t first = static_cast<std::int64_t>(frontier_.size()) - static_cast<std::int64_t>(*take);
    next = std::max(next, first);
    // The rests from `first` to below `next` are the last rows so far.
    first_rows_.push_back(tasks() * rests_in_task - static_cast<std::size_t>(next - first));
    for (; next - first < static_cast<std::int64_t>(count); next += step) first_rests_.push_back(next);
  }
}

void SplitMarks::mark(std::size_t task, unsigned worker) {
  const std::size_t stride = scratch_stride(words_);
  std::uint8_t* const bytes = &scratch_[worker * rests_in_task * stride];
  const std::array rows = {bytes, bytes + stride, bytes + 2 * stride, bytes + 3 * stride};
  // Any byte but 0 will do. A constant would make each store a longer instruction.
  const auto stamp = static_cast<std::uint8_t>(task | 1U);
  const std::int64_t first_rest = first_rests_[task];
  const Heap begin = frontier_.size();
  if (first_rest > static_cast<std::int64_t>(last_near_)) {
    const auto from = [&](Heap heap) {
      const auto is_before = [&](const SmallPart& part) { return static_cast<Heap>(-part.to_partner) < heap; };
      return std::partition_point(small_parts_.data(), small_parts_.data() + small_parts_.size(), is_before);
    };
    // A part that only the later rests can hold is the partner of a near one.
    const SmallPart* const end = from(static_cast<Heap>(first_rest));
    const OctalValue* const rests = frontier_.history.at(static_cast<Heap>(first_rest));
    const SmallPart* const left = mark_four_rests<parts_at_once>(from(last_near_ + 1), end, rests, rows, stamp);
    mark_four_rests<1>(left, end, rests, rows, stamp);
  }
  for (std::size_t row = 0; row < rests_in_task; ++row) {
    std::uint8_t* const marks = rows[row];
    const auto rest = static_cast<Heap>(std::max<std::int64_t>(first_rest + static_cast<std::int64_t>(row), 0));
    if (frontier_.rule.unequal && rest % 2 == 0) marks[0] = 0;
    frontier_.for_each_split(rest, excess(rest, begin) + 1, last_near_,
                             [=](std::size_t value) { marks[value] = stamp; });
    kernel_.take_bits(marks, words_, &rows_[(task * rests_in_task + row) * words_]);
  }
}

void SplitMarks::collect(std::size_t index, ValueBits seen) const {
  std::fill_n(seen.words(), words_ + 1, 0);
  for (const std::size_t first_row : first_rows_) seen.add_all({&rows_[(first_row + index) * words_], words_});
}

}  // namespace nimber::detail
