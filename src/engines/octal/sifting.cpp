#include "engines/octal/sifting.hpp"

#include <algorithm>
#include <bit>

namespace nimber::detail {
namespace {

/// Splits between two updates of a sieve. Fewer replace a found value sooner, but update more often.
constexpr std::size_t chunk_pairs = 2048;
/// A batch's own splits are sequential, and grow with the square of its length.
constexpr std::size_t longest_batch = 512;

// Estimates of cost choose between methods. No value depends on them.
constexpr double pairs_a_cycle = 8;
constexpr double cycles_a_mark = 1.8;
constexpr double cycles_a_heap = 280;
/// The mex needs one pass over all splits. With the values below it, a heap usually takes this many.
constexpr double usual_passes = 3;
/// For a heap. Below this a batch is over before handing out its groups pays.
constexpr double least_cycles_for_threads = 1500;

/// With every rare heap marked, most rare values turn up this soon, and the rest are hunted one by one.
constexpr Heap first_pairs = SplitMarks::last_sample_among_rares;

double cost_with_all_rares(const Frontier& frontier) {
  return cycles_a_mark * (static_cast<double>(frontier.rares.size()) + SplitMarks::common_marks(frontier, true));
}

double cost_with_all_splits(const Frontier& frontier, double passes) {
  const double splits =
      static_cast<double>(frontier.size()) * static_cast<double>(frontier.rule.leaving_two.size()) / 2;
  return passes * splits / pairs_a_cycle + cycles_a_mark * SplitMarks::common_marks(frontier, false);
}

}  // namespace

Sifter::Sifter(Frontier& frontier, const Kernel& kernel, Budget& budget)
    : frontier_(frontier),
      kernel_(kernel),
      budget_(budget),
      claim_(budget, "sifting the splits"),
      marks_(frontier, kernel, budget) {}

double Sifter::cost(const Frontier& frontier) {
  const auto unsplit = static_cast<double>(frontier.rule.leaving_one.size());
  return cycles_a_heap + unsplit + std::min(cost_with_all_rares(frontier), cost_with_all_splits(frontier, 1));
}

std::size_t Sifter::batch_size() const {
  // Several groups for each thread even out their loads. A batch stays a small share of the heaps before it, so that
  // its own splits stay a small share of the work.
  const std::size_t wanted =
      group_heaps * (budget_.workers().count() == 1 ? 4 : 5 * std::size_t{budget_.workers().count()});
  return static_cast<std::size_t>(
      std::clamp<Heap>(std::min<Heap>(frontier_.size() / 16, 32 + frontier_.size() / 8192 * group_heaps), 1,
                       std::min<std::size_t>(wanted, longest_batch)));
}

void Sifter::list_certain_values() {
  const std::optional<Mask> mask = all_rares_marked_ ? std::optional(frontier_.mask) : std::nullopt;
  if (range_ == frontier_.range() && mask == certain_mask_) return;
  range_ = frontier_.range();
  row_words_ = ValueBits::words_for(range_) + 1;
  certain_mask_ = mask;
  certain_.assign(2 * row_words_, 0);
  for (Heap parity = 0; parity < 2; ++parity) {
    for (std::size_t value = 0; value <= range_; ++value) {
      if (value == range_ || (mask && mask->is_common(value, parity))) certain(parity).add(value);
    }
  }
}

void Sifter::choose_chunks() {
  chunks_.clear();
  const Heap last_heap = begin_ + count_ - 1;
  const Heap half = frontier_.largest_half(last_heap);
  const Heap marked = marks_.last_unbroken();
  sifts_all_ = !all_rares_marked_ || half <= first_pairs;
  sifted_ = marked + round_up(excess(sifts_all_ ? half : first_pairs, marked), 64);
  if (sifted_ > frontier_.held_reach()) throw HistoryDropped();
  for (Heap first = marked + 1; first <= sifted_; first += chunk_pairs) {
    for (const Heap take : frontier_.rule.leaving_two) {
      // Running a little past the middle only repeats splits, and stays short of heap 0.
      const Heap left = excess(std::min(sifted_, frontier_.rule.half(last_heap, take)) + 1, first);
      if (left > 0)
        chunks_.push_back({take, first, static_cast<std::size_t>(std::min<Heap>(round_up(left, 64), chunk_pairs))});
    }
  }
}

void Sifter::mirror_history() {
  const auto resize = [&](Bytes& bytes, Heap size) {
    for (std::vector<std::uint8_t>* half : {&bytes.low, &bytes.high}) {
      claim_.reserve(*half, size);
      half->resize(static_cast<std::size_t>(size));
    }
  };
  const auto put = [&](Bytes& bytes, Heap at, Heap heap) {
    bytes.low[static_cast<std::size_t>(at)] = static_cast<std::uint8_t>(frontier_.value(heap));
    bytes.high[static_cast<std::size_t>(at)] = static_cast<std::uint8_t>(frontier_.value(heap) >> 8);
  };
  if (chunks_.empty()) return;
  if (Heap heap = smalls_.low.size(); heap <= sifted_) {
    resize(smalls_, sifted_ + 1);
    for (; heap <= sifted_; ++heap) put(smalls_, heap, heap);
  }
  const Heap lowest = excess(begin_, sifted_ + frontier_.rule.longest_take);
  if (lowest < mirror_begin_ || lowest > mirror_end_ || begin_ > mirror_top_) {
    // The room to spare puts off the next copy of the whole mirror.
    mirror_top_ = begin_ + 4096 + sifted_ / 4;
    mirror_begin_ = mirror_end_ = std::max(excess(lowest, 64), frontier_.history.tail_begin());
    resize(larges_, mirror_top_ - mirror_begin_ + 1);
  }
  for (; mirror_end_ < begin_; ++mirror_end_) put(larges_, mirror_top_ - mirror_end_, mirror_end_);
}

bool Sifter::find(std::size_t index, std::size_t value, Heap first) {
  const Heap heap = begin_ + index;
  const auto witness =
      frontier_.find_split(kernel_, heap, static_cast<OctalValue>(value), first, frontier_.held_reach());
  if (!witness && frontier_.largest_half(heap) > frontier_.held_reach()) throw HistoryDropped();
  if (!witness) return false;
  reaches_[index] = std::max(reaches_[index], witness->small);
  seen(index).add(value);
  return true;
}

std::size_t Sifter::hunt(std::size_t index, std::size_t least, Heap first) {
  for (;;) {
    least = seen(index).first_missing(least);
    if (certain(begin_ + index).has(least) || !find(index, least, first)) return least;
  }
}

unsigned Sifter::sift_chunk(std::size_t first, Sieves& sieves, unsigned busy, std::size_t round) {
  const auto nibbles = static_cast<unsigned>(std::countr_zero(range_) + 3) / 4;
  const Chunk& chunk = chunks_[(round - 1) % chunks_.size()];
  const auto first_small = static_cast<std::size_t>(chunk.first);
  const SplitBytes small{&smalls_.low[first_small], &smalls_.high[first_small]};
  const auto first_large = static_cast<std::size_t>(mirror_top_ - (begin_ + first - chunk.take - chunk.first));
  // A byte for each heap. What is found is unpredictable, so one loop afterwards branches on all of it.
  std::array<std::uint64_t, group_heaps / 8> found{};
  for (unsigned left = busy; left != 0; left &= left - 1) {
    const auto i = static_cast<std::size_t>(std::countr_zero(left));
    const SplitBytes large{&larges_.low[first_large - i], &larges_.high[first_large - i]};
    found[i / 8] |= std::uint64_t{kernel_.sift(small, large, chunk.count, sieves[i].tables(), nibbles)} << (i % 8 * 8);
  }
  for (std::size_t word = 0; word < found.size(); ++word) {
    for (std::uint64_t slots = found[word]; slots != 0; slots &= slots - 1) {
      const auto bit = static_cast<unsigned>(std::countr_zero(slots));
      sieves[8 * word + bit / 8].replace(bit % 8, round);
    }
  }
  for (unsigned left = busy; left != 0; left &= left - 1) {
    const auto i = static_cast<std::size_t>(std::countr_zero(left));
    sieves[i].end_round(round);
    busy ^= static_cast<unsigned>(sieves[i].is_done()) << i;
  }
  return busy;
}

void Sifter::sift_group(std::size_t first, std::size_t count) {
  Sieves sieves;
  unsigned busy = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t index = first + i;
    const ValueBits marks = seen(index);
    marks_.collect(index, marks);
    reaches_[index] = sifted_;
    // In Grundy's game the sieve would take the split into equal halves, which is no move, for a 0.
    const bool lacks_zero = frontier_.rule.unequal && !marks.has(0) &&
                            (certain(begin_ + index).has(0) || !find(index, 0, marks_.last_near() + 1));
    if (lacks_zero || chunks_.empty()) continue;
    sieves[i].start(marks, marks.first_missing_of(certain(begin_ + index)), chunks_.size(), sifts_all_);
    if (!sieves[i].is_done()) busy |= 1U << i;
  }
  for (std::size_t round = 1; busy != 0; ++round) busy = sift_chunk(first, sieves, busy, round);
  for (std::size_t index = first; index < first + count; ++index) candidates_[index] = hunt(index, 0, sifted_ + 1);
}

bool Sifter::is_reached_nearby(std::size_t index, std::size_t value) const {
  const Heap heap = begin_ + index;
  bool unsplit = false;
  frontier_.for_each_unsplit(heap, [&](std::size_t option) { unsplit |= option == value; });
  // Whole vectors, which is quicker than fewer splits.
  return unsplit || frontier_.find_split(kernel_, heap, static_cast<OctalValue>(value), 1, round_up(index, 64));
}

std::size_t Sifter::settle(std::size_t index) {
  const std::size_t candidate = candidates_[index];
  if (candidate == range_ || !is_reached_nearby(index, candidate)) return candidate;
  // As bytes, since bits of one word would each wait for the last.
  const Heap heap = begin_ + index;
  const auto mark = [bytes = nearby_bytes_.data()](std::size_t value) { bytes[value] = 1; };
  frontier_.for_each_unsplit(heap, mark);
  for (const Heap take : frontier_.rule.leaving_two)
    frontier_.for_each_split(excess(heap, take), 1, excess(index, take), mark);
  kernel_.take_bits(nearby_bytes_.data(), nearby_bits_.size(), nearby_bits_.data());
  seen(index).add_all(nearby_bits_);
  return hunt(index, candidate, marks_.last_unbroken() + 1);
}

void Sifter::prepare(std::size_t count) {
  begin_ = frontier_.size();
  count_ = count;
  all_rares_marked_ =
      cost_with_all_rares(frontier_) < cost_with_all_splits(frontier_, usual_passes) || !frontier_.history.is_whole();
  marks_.prepare(count, all_rares_marked_);
  choose_chunks();
  mirror_history();
  list_certain_values();
  claim_.reserve(seen_, count * row_words_);
  seen_.resize(count * row_words_);
  nearby_bits_.resize(ValueBits::words_for(range_));
  nearby_bytes_.resize(64 * nearby_bits_.size());
  candidates_.resize(count);
  reaches_.resize(count);
}

std::size_t Sifter::run(std::size_t count, std::size_t& overflow) {
  prepare(count);
  const auto for_each = [&, shared = cost(frontier_) > least_cycles_for_threads](std::size_t tasks, const auto& task) {
    if (shared) budget_.workers().for_each(tasks, task);
    for (std::size_t i = 0; !shared && i < tasks; ++i) task(i, 0);
  };
  for_each(marks_.tasks(), [&](std::size_t task, unsigned worker) { marks_.mark(task, worker); });
  for_each((count + group_heaps - 1) / group_heaps, [&](std::size_t group, unsigned /*worker*/) {
    sift_group(group * group_heaps, std::min(group_heaps, count - group * group_heaps));
  });
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t value = settle(index);
    *frontier_.history.at(begin_ + index) = static_cast<OctalValue>(value);
    frontier_.reach = std::max(frontier_.reach, reaches_[index]);
    if (value == range_) {
      overflow = value;
      return index + 1;
    }
  }
  return count;
}

}  // namespace nimber::detail
