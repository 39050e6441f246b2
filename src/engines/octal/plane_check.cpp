#include "engines/octal/plane_check.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

namespace nimber::detail {
namespace {

// These steer only where witnesses are sought first. A heap passes on true witnesses, whatever they are.
// Probes are learned from hunts, and not from the frequencies of values, as neighbouring values are strongly
// correlated.

/// The small parts that a hunt tries before it turns to the far witnesses of earlier hunts.
constexpr Heap first_hunt = 8192;
/// New probes for a plane from one pass. Those of one pass may serve the same misses, so many at once are wasteful.
constexpr std::size_t most_lessons = 64;
/// So this many are taken for each factor e by which hunts cost too much.
constexpr double lessons_a_log_unit = 8;
/// For a plane. Each costs a load for every strip, needed or not.
constexpr std::size_t most_probes = 1024;
/// For a thread. They are tried one by one, and each that serves saves a long hunt.
constexpr std::size_t most_far_witnesses = 256;
/// The witnesses of each move that compete to become a probe.
constexpr std::size_t witnesses_compared = 64;
/// A probe serves all indices of its plane, so the others count too, though less than the one that was missed.
constexpr double worth_of_other_indices = 0.2;
/// A joined probe tries several splits, but their large parts often have one value.
constexpr double worth_of_joined = 1.7;
/// A farther witness must be better by this factor, as probes that lie close together share the cache.
constexpr double worth_of_nearer = 1.1;
/// The recent heaps whose indices tell which are frequent.
constexpr Heap popularity_sample = 2048;
// Estimates, to weigh hunts against loads.
constexpr double cycles_to_start_a_hunt = 200;
constexpr double hunted_pairs_a_cycle = 8;
/// Cycles of hunting, for a heap and a plane, above which one more probe saves more than its load costs. Where many are
/// needed each saves less, so hunts may cost half as much as the probes do.
double tolerable_hunting(std::size_t probes) { return std::max(0.6, static_cast<double>(probes) * cycles_a_load / 2); }

/// A bit for each eight bytes. A branch for each would often be mispredicted.
std::uint32_t nonzero_words(const std::array<std::uint8_t, block_heaps>& bytes) {
  std::uint32_t words = 0;
#pragma GCC unroll 32
  for (std::size_t at = block_heaps; at > 0; at -= 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at - 8], sizeof word);
    words = 2 * words + (word != 0 ? 1 : 0);
  }
  return words;
}

}  // namespace

PlaneCheck::PlaneCheck(Frontier& frontier, const Kernel& kernel, const PlaneShape& shape, const Budget& budget,
                       unsigned threads, Probes& probes)
    : frontier_(frontier),
      kernel_(kernel),
      shape_(shape),
      budget_(budget),
      probes_(probes),
      smalls_(
          static_cast<std::size_t>(excess(farthest_probe(frontier, shape), frontier.rule.longest_take + shape.spread)) /
          bytes_at_once * bytes_at_once),
      programs_(shape.rare_planes),
      notes_(threads) {
  for (Heap heap = excess(frontier.size(), popularity_sample); heap < frontier.size(); ++heap) {
    ++popularity_[index_of(frontier.value(heap), frontier.mask) % popularity_.size()];
  }
  small_indices_.grow(smalls_);
  std::vector<std::uint8_t> by_value_and_parity(2 * frontier.range(), UINT8_MAX);
  for (std::size_t at = 0; at < by_value_and_parity.size(); ++at) {
    if (frontier.mask.is_common(at / 2, at % 2))
      by_value_and_parity[at] = static_cast<std::uint8_t>(index_of(at / 2, frontier.mask));
  }
  for (std::size_t heap = 1; heap <= smalls_; ++heap)
    small_indices_.as<std::uint8_t>()[smalls_ - heap] =
        by_value_and_parity[2 * std::size_t{frontier.value(heap)} + heap % 2];
  if (std::exchange(probes.spread, shape.spread) != shape.spread) {
    for (std::vector<Tap>& taps : probes.by_plane) std::erase_if(taps, [](const Tap& tap) { return tap.joined; });
  }
  for (std::size_t plane = 0; plane < shape.rare_planes; ++plane) {
    lessons_wanted_[plane] = probes_.by_plane[plane].empty() ? most_lessons : 0;
    compile(plane);
  }
}

void PlaneCheck::compile(std::size_t plane) {
  std::vector<Tap>& probes = probes_.by_plane[plane];
  while (!probes.empty() && probes.back().distance > shape_.window) probes.pop_back();
  programs_[plane] = compile_taps(probes, plane, shape_);
  if (!probes.empty()) frontier_.reach = std::max(frontier_.reach, probes.back().distance);
}

std::size_t PlaneCheck::check_block(Heap first, std::size_t count, const std::uint8_t* planes,
                                    const std::uint8_t* rare_below, unsigned worker) {
  alignas(64) std::array<std::uint8_t, block_heaps> missing;
  std::uint8_t most_needed = 0;
  for (std::size_t at = 0; at < block_heaps; ++at) most_needed = std::max(most_needed, rare_below[at]);
  for (std::size_t plane = 0; plane < shape_.rare_planes && 8 * plane < most_needed; ++plane) {
    if (!kernel_.unwitnessed(programs_[plane], planes, rare_below, plane, missing.data())) continue;
    for (std::uint32_t words = nonzero_words(missing); words != 0; words &= words - 1) {
      const auto at = 8 * static_cast<std::size_t>(std::countr_zero(words));
      std::uint64_t bits = 0;
      std::memcpy(&bits, &missing[at], sizeof bits);
      for (; bits != 0; bits &= bits - 1) {
        const auto bit = static_cast<unsigned>(std::countr_zero(bits));
        const std::size_t heap = at + bit / 8;
        if (heap >= count) continue;
        const unsigned index = static_cast<unsigned>(8 * plane) + bit % 8;
        const auto wanted = static_cast<OctalValue>(value_of(index, frontier_.mask, first + heap, false));
        if (!hunt({first + heap, index, wanted, planes + shape_.to_indices() + heap}, notes_[worker])) count = heap;
      }
    }
  }
  return count;
}

/// Indices take half the room of values, and the small ones lie in reverse. A match is only a hint, as an index does
/// not tell the class.
template <std::size_t most, class Visit>
void PlaneCheck::for_near_witnesses(const Miss& miss, Visit visit) const {
  if (smalls_ == 0) return;
  std::array<std::uint32_t, most> smalls;
  for (const Heap take : frontier_.rule.leaving_two) {
    const std::size_t count = kernel_.find_bytes(small_indices_.as<std::uint8_t>() + smalls_, miss.indices - take,
                                                 smalls_, static_cast<std::uint8_t>(miss.index), smalls);
    for (const Heap small : std::span(smalls).first(count)) {
      const OctalValue value = frontier_.value(small);
      if ((value ^ frontier_.value(miss.heap - take - small)) == miss.wanted &&
          !visit(Witness{small + take, small, value}))
        return;
    }
  }
}

bool PlaneCheck::hunt(const Miss& miss, Notes& notes) const {
  double& cycles = notes.hunt_cycles[miss.index / 8];
  std::optional<Witness> witness;
  for (const Heap take : frontier_.rule.leaving_one) {
    if (frontier_.value(miss.heap - take) == miss.wanted) witness = {take, 0, 0};
  }
  if (!witness) {
    for_near_witnesses<1>(miss, [&](Witness found) {
      witness = found;
      return false;
    });
  }
  if (!witness) witness = frontier_.find_split(kernel_, miss.heap, miss.wanted, 1, first_hunt);
  cycles += cycles_to_start_a_hunt + static_cast<double>(witness ? witness->small : first_hunt) / hunted_pairs_a_cycle;
  if (!witness) witness = hunt_far(miss.heap, miss.wanted, first_hunt + 1, notes, cycles);
  if (!witness) return false;
  notes.reach = std::max(notes.reach, witness->small);

  std::vector<Tap>& lessons = notes.lessons[miss.index / 8];
  if (lessons.size() < lessons_wanted_[miss.index / 8]) {
    if (const auto probe = best_probe(miss, *witness)) lessons.push_back(*probe);
  }
  return true;
}

Tap PlaneCheck::probe_for(Witness witness) const {
  const unsigned index = index_of(witness.small_value, frontier_.mask);
  const Tap single{witness.distance, index};
  if (shape_.spread == 0 || witness.small == 0) return single;
  if (joined_spread(frontier_.rule) > 0) return {witness.small + frontier_.rule.leaving_two.back(), index, true};
  const bool is_paired = frontier_.value(witness.small + shape_.spread) == witness.small_value;
  return is_paired ? Tap{witness.distance + shape_.spread, index, true} : single;
}

/// Of the first witnesses, the one whose large part has the most frequent value will serve again soonest.
std::optional<Tap> PlaneCheck::best_probe(const Miss& miss, Witness first) const {
  const Heap farthest = excess(farthest_probe(frontier_, shape_), shape_.spread);
  std::optional<Tap> best;
  double best_worth = 0;
  const auto compare = [&](Witness witness) {
    const Value partner = miss.wanted ^ witness.small_value;
    if (witness.distance > farthest || !frontier_.mask.is_common(partner, miss.heap - witness.distance)) return true;
    const Tap probe = probe_for(witness);
    const std::size_t index = index_of(partner, frontier_.mask) % popularity_.size();
    double worth = popularity_[index] + 1;
    for (std::size_t other = 1; other < 8; ++other) worth += worth_of_other_indices * popularity_[index ^ other];
    if (probe.joined) worth *= worth_of_joined;
    if (worth > best_worth) {
      best = probe;
      best_worth = worth * worth_of_nearer;
    }
    return true;
  };
  compare(first);
  for_near_witnesses<witnesses_compared>(miss, compare);
  return best;
}

std::optional<Witness> PlaneCheck::hunt_far(Heap heap, OctalValue wanted, Heap first, Notes& notes,
                                            double& cycles) const {
  std::vector<Witness>& known = notes.far_witnesses;
  const auto serves = [&](const Witness& witness) {
    return witness.distance + witness.small < heap &&
           (frontier_.value(heap - witness.distance) ^ witness.small_value) == wanted;
  };
  if (const auto found = std::find_if(known.begin(), known.end(), serves); found != known.end()) {
    std::rotate(known.begin(), found, found + 1);
    return known.front();
  }
  budget_.check();
  const auto witness = frontier_.find_split(kernel_, heap, wanted, first, frontier_.held_reach());
  if (!witness) return std::nullopt;
  cycles += static_cast<double>(witness->small) / hunted_pairs_a_cycle;
  known.insert(known.begin(), *witness);
  known.resize(std::min(known.size(), most_far_witnesses));
  return witness;
}

double PlaneCheck::learn(Heap heaps) {
  double all_cycles = 0;
  for (std::size_t plane = 0; plane < shape_.rare_planes; ++plane) {
    double cycles = 0;
    std::vector<Tap> lessons;
    for (Notes& notes : notes_) {
      cycles += std::exchange(notes.hunt_cycles[plane], 0) / static_cast<double>(std::max(heaps, Heap{block_heaps}));
      lessons.insert(lessons.end(), notes.lessons[plane].begin(), notes.lessons[plane].end());
      notes.lessons[plane].clear();
      frontier_.reach = std::max(frontier_.reach, notes.reach);
    }
    all_cycles += cycles;
    std::vector<Tap>& probes = probes_.by_plane[plane];
    const double tolerable = tolerable_hunting(probes.size());
    const bool good_enough = cycles <= tolerable || probes.size() >= most_probes;
    lessons_wanted_[plane] =
        good_enough
            ? 0
            : std::min(1 + static_cast<std::size_t>(lessons_a_log_unit * std::log(cycles / tolerable)), most_lessons);
    if (good_enough || lessons.empty()) continue;
    const std::size_t wanted = probes.size() + lessons_wanted_[plane];
    for (const Tap& lesson : lessons) {
      const auto nearer = [](const Tap& a, const Tap& b) { return a.distance < b.distance; };
      const auto [from, to] = std::equal_range(probes.begin(), probes.end(), lesson, nearer);
      if (probes.size() < wanted && std::find(from, to, lesson) == to) probes.insert(to, lesson);
    }
    compile(plane);
  }
  return all_cycles;
}

}  // namespace nimber::detail
