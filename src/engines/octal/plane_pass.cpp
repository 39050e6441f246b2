#include <algorithm>
#include <atomic>
#include <cstring>

#include "engines/octal/planes.hpp"

// One pass, as tasks that threads take without a lock. A block goes through three stages:
//   1. Far marks: the taps that are detached or distant, in one task or several, on any thread.
//   2. The chain: the nearer taps, and each heap's candidate. Only worker 0, the lead, runs it, block after block.
//      It also fetches the far marks of the planes past the usual ones, if a heap needs them.
//   3. The check of the candidates, on any thread. The chain runs on ahead, as if all would pass.
//
// Invariants:
// - Only the chain writes the planes, the history and `rare_below_`. It publishes a block by raising `chained_`, and
//   never writes it again. Other tasks read only published blocks.
// - The far tasks of block b wait for `chained_` > b - `lookahead_blocks`. Their taps reach back at least
//   `detached_distance`, and so into published blocks. Each writes its own planes of slot b % `far_slots`, and
//   publishes them by raising the slot's `far_done_`. The lead has reset that count, and is done with the slot, before
//   it publishes the block that lets the slot's next tasks start.
// - Tasks of each kind are taken in order, by a compare-and-swap of their counter, and whoever takes one runs it. The
//   lead takes tasks as it waits, so it needs no helper. It waits only for far tasks, which cannot throw.
// - `good_` only falls. The lead takes every check below it that is left, and `Workers::run` returns only when those in
//   other hands have ended. So all heaps below the final `good_` have passed, each on values that were right. Whatever
//   was computed from a failed heap lies above it, and is dropped.

namespace nimber::detail {
namespace {

/// Less work than this for a block is not worth its trip to another core.
constexpr double least_cycles_to_hand_over = 8000;
/// Blocks in a task of the check. Short tasks find a rare heap sooner; long ones are handed over less often, which
/// matters where helpers have nothing else to do.
constexpr std::size_t blocks_in_short_check = 2;
constexpr std::size_t blocks_in_long_check = 16;
/// The checks that the lead leaves for each helper before it takes one itself. More would spare the chain, but a late
/// check wastes all the work done past a rare heap.
constexpr std::size_t checks_left_for_helper = 4;
/// More blocks than any pass has, so that a last check may be short.
constexpr std::size_t chain_has_ended = SIZE_MAX / 2;

}  // namespace

class Planes::Pass {
 public:
  Pass(Planes& owner, std::size_t count, unsigned threads)
      : owner_(owner),
        first_(owner.frontier_.size()),
        blocks_(static_cast<std::size_t>(round_up(count, block_heaps) / block_heaps)),
        threads_(threads),
        good_(count) {
    const PlanePlan& plan = owner.plan_;
    const double far_cycles =
        (static_cast<double>(plan.detached_loads) * cycles_a_load + static_cast<double>(plan.distant.size())) *
        block_heaps;
    const auto worthwhile_parts = static_cast<std::size_t>(far_cycles / least_cycles_to_hand_over);
    far_parts_ = threads == 1 ? 0 : std::min({worthwhile_parts, std::size_t{threads}, owner.shape_.usual_planes});
    check_blocks_ = threads == 1 || far_parts_ > 0 ? blocks_in_short_check : blocks_in_long_check;
  }

  std::size_t run() {
    if (threads_ == 1) {
      lead();
    } else {
      owner_.budget_.workers().run([&](unsigned worker) { worker == 0 ? lead() : help(worker); });
    }
    return good_;
  }

 private:
  /// On a cache line of its own, so that a write to one does not slow the readers of another.
  struct alignas(64) Counter {
    std::atomic<std::size_t> value = 0;
  };

  /// Some planes of some blocks.
  struct Patch {
    std::size_t first_block;
    std::size_t end_block;
    std::size_t first_plane;
    std::size_t end_plane;
  };

  void lead() {
    try {
      for (std::size_t block = 0; block < blocks_ && block * block_heaps < good_; ++block) {
        await_far_marks(block);
        chain(block);
        const std::size_t left = checks_left_for_helper * (threads_ - 1);
        while (block + 1 >= (next_check_.value + left + 1) * check_blocks_ && try_check(0)) {
        }
      }
      chained_.value = chain_has_ended;
      while (try_check(0)) {
      }
    } catch (...) {
      over_ = true;
      throw;
    }
    over_ = true;
  }

  void help(unsigned worker) {
    for (Backoff backoff; !over_;) {
      if (try_far() || try_check(worker)) {
        backoff.reset();
      } else {
        backoff.wait();
      }
    }
  }

  void await_far_marks(std::size_t block) {
    if (far_parts_ == 0) {
      // The next blocks find most of what a tile reads still in the cache.
      if (block % lookahead_blocks == 0)
        gather_far({block, std::min(block + lookahead_blocks, blocks_), 0, owner_.shape_.usual_planes});
      return;
    }
    std::atomic<std::size_t>& done = far_done_[block % far_slots].value;
    for (Backoff backoff; done < far_parts_;) {
      if (!try_far() && !try_check(0)) backoff.wait();
    }
    done = 0;
  }

  /// False if no task is ready. True also if another thread took it first, as the next one may be ready too.
  bool try_far() {
    if (far_parts_ == 0) return false;
    std::size_t task = next_far_.value;
    const std::size_t chained = chained_.value;
    const std::size_t block = task / far_parts_;
    if (block >= blocks_ || chained > blocks_ || block >= chained + lookahead_blocks) return false;
    if (!next_far_.value.compare_exchange_strong(task, task + 1)) return true;
    const std::size_t planes = owner_.shape_.usual_planes;
    const std::size_t part = task % far_parts_;
    gather_far({block, block + 1, planes * part / far_parts_, planes * (part + 1) / far_parts_});
    ++far_done_[block % far_slots].value;
    return true;
  }

  bool try_check(unsigned worker) {
    std::size_t task = next_check_.value;
    const std::size_t end = (task + 1) * check_blocks_;
    if (end > chained_.value || task * check_blocks_ * block_heaps >= good_) return false;
    if (!next_check_.value.compare_exchange_strong(task, task + 1)) return true;
    for (std::size_t at = task * check_blocks_ * block_heaps; at < end * block_heaps; at += block_heaps) {
      const auto count = static_cast<std::size_t>(std::min<Heap>(excess(good_, at), block_heaps));
      if (count == 0) break;
      const std::size_t passed =
          owner_.check_.check_block(first_ + at, count, owner_.at(first_ + at), &owner_.rare_below_[at], worker);
      if (passed < count) stop_at(at + passed);
    }
    return true;
  }

  void stop_at(std::size_t offset) {
    for (std::size_t good = good_; offset < good && !good_.compare_exchange_weak(good, offset);) {
    }
  }

  [[nodiscard]] std::uint8_t* far_marks(std::size_t block) const {
    const std::size_t slot = far_parts_ == 0 ? block % lookahead_blocks : block % far_slots;
    return owner_.far_marks_.as<std::uint8_t>() + slot * owner_.slot_bytes_;
  }

  void gather(const std::vector<PlanePlan::Tile>& tiles, Patch patch) const {
    for (const PlanePlan::Tile& tile : tiles) {
      for (std::size_t block = patch.first_block; block < patch.end_block; ++block) {
        const std::uint8_t* const planes = owner_.at(first_ + block * block_heaps);
        std::uint8_t* const marks = far_marks(block);
        for (std::size_t plane = patch.first_plane; plane < patch.end_plane; ++plane) {
          if (!tile[plane].groups.empty()) owner_.kernel_.gather(tile[plane], planes, marks + plane * block_heaps);
        }
      }
    }
  }

  void gather_far(Patch patch) const {
    for (std::size_t block = patch.first_block; block < patch.end_block; ++block)
      mark_distant_taps(block, patch.first_plane, patch.end_plane);
    gather(owner_.plan_.detached, patch);
  }

  /// In place of the marks that were there.
  void mark_distant_taps(std::size_t block, std::size_t from, std::size_t to) const {
    std::uint8_t* const marks = far_marks(block);
    std::memset(marks + from * block_heaps, 0, (to - from) * block_heaps);
    const Mask mask = owner_.mask_;
    const Heap first = first_ + block * block_heaps;
    for (const Tap& tap : owner_.plan_.distant) {
      const auto skipped = static_cast<std::size_t>(std::min<Heap>(excess(tap.distance + 1, first), block_heaps));
      if (skipped == block_heaps) continue;
      const Heap partner = first + skipped - tap.distance;
      const DistantTap distant{
          owner_.frontier_.history.at(partner),  skipped,        static_cast<std::uint16_t>(tap.index),
          static_cast<std::uint16_t>(mask.bits), mask.by_parity, mask.is_common(0, partner)};
      owner_.kernel_.mark_distant(distant, from, to, marks);
    }
  }

  void chain(std::size_t block) {
    const std::size_t at = block * block_heaps;
    const PlaneShape& shape = owner_.shape_;
    gather(owner_.plan_.attached, {block, block + 1, 0, shape.usual_planes});
    const auto gather_plane = [&](std::size_t plane) {
      gather_far({block, block + 1, plane, plane + 1});
      gather(owner_.plan_.attached, {block, block + 1, plane, plane + 1});
    };
    std::uint8_t* const planes = owner_.at(first_ + at);
    const ChainBlock work{planes,
                          planes + shape.to_indices(),
                          far_marks(block),
                          owner_.bytes_.as<std::uint8_t>() + shape.bytes(),
                          owner_.frontier_.history.at(first_ + at),
                          &owner_.rare_below_[at],
                          first_ % 2 == 1,
                          shape.usual_planes,
                          gather_plane};
    const std::size_t within = owner_.kernel_.chain(owner_.plan_.chain, work);
    if (within < block_heaps) stop_at(at + within);
    for (std::size_t plane = 0; plane < owner_.plan_.joining.size(); ++plane) {
      std::uint8_t* const joined = planes + (shape.planes + plane) * shape.stride;
      std::memset(joined, 0, block_heaps);
      owner_.kernel_.gather(owner_.plan_.joining[plane], planes, joined);
    }
    chained_.value.store(block + 1, std::memory_order_release);
  }

  Counter chained_;                          ///< Blocks that are published, or `chain_has_ended`.
  Counter next_far_;                         ///< Task t is part t % `far_parts_` of block t / `far_parts_`.
  Counter next_check_;                       ///< Task t checks `check_blocks_` blocks from t times as many.
  std::array<Counter, far_slots> far_done_;  ///< The parts in each slot that are finished.
  Planes& owner_;
  Heap first_;
  std::size_t blocks_;
  std::size_t threads_;
  std::size_t far_parts_ = 0;  ///< Tasks for a block's far taps; 0 if the chain's thread does them itself.
  std::size_t check_blocks_ = 0;
  std::atomic<std::size_t> good_;  ///< No heap before this offset has failed.
  std::atomic<bool> over_ = false;
};

std::size_t Planes::run_pass(std::size_t count, unsigned threads) { return Pass(*this, count, threads).run(); }

}  // namespace nimber::detail
