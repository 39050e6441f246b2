#pragma once

#include <functional>
#include <vector>

#include "core/archive.hpp"
#include "core/budget.hpp"
#include "model/code.hpp"
#include "verify/share.hpp"

namespace nimber::detail {

/// Recomputes what a file of the octal engine claims, with the textbook rare-value algorithm. It includes nothing from
/// that engine, so that the two cannot share a mistake. Throws `Difference`.
class OctalRecheck {
 public:
  using Values = std::vector<std::uint16_t>;
  /// Heaps whose values the caller wants to see.
  struct Stretch {
    Heap first;
    Values values;
  };

  /// Checks the values that the file lists from heap 0, and what its other fields say of those.
  OctalRecheck(const Archive& file, const Code& code, RecheckShare& share, Budget& budget);

  [[nodiscard]] const Values& head() const { return head_; }
  [[nodiscard]] bool mask_has_parity() const { return by_parity_; }
  [[nodiscard]] Heap last_rare() const { return rares_.empty() ? 0 : rares_.back(); }

  /// Computes the heaps from the head to below `end`, each stretch between two landmarks on a thread of its own, and
  /// fills the stretches. It insists that none is rare, and that each follows from the `window` values at either end.
  void continue_to(Heap end, Heap window, std::vector<Stretch>& wanted);
  /// For each value, and each parity of the heap: the count of heaps below `heaps_counted`, and the last one.
  [[nodiscard]] const std::vector<std::uint64_t>& tally() const { return all_.tally; }
  [[nodiscard]] Heap first_with(Value value) const;

 private:
  /// What one thread has seen.
  struct Notes {
    std::vector<std::uint64_t> tally;  ///< Four numbers for each of `firsts`.
    std::vector<Heap> firsts;
    std::function<void(Heap)> on_progress;
  };

  /// Their spacing, and the values of those in the head.
  void check_landmarks() const;
  [[nodiscard]] bool is_common(std::size_t value, Heap heap) const;
  /// `before` points just past the values that come before the heap. Small parts go up to `reach`.
  [[nodiscard]] std::size_t mex(Heap heap, const std::uint16_t* before, Heap reach,
                                std::vector<std::uint8_t>& seen) const;
  void run_segment(Values recent, Heap from, Heap to, std::vector<Stretch>& wanted, Notes& notes,
                   const Values* landmark) const;
  void note(Heap first, std::span<const std::uint16_t> values, std::vector<Stretch>& wanted, Notes& notes) const;
  static void merge(const Notes& notes, Notes& into);
  [[nodiscard]] static RecheckShare::Report report_of(const Notes& notes, const std::vector<Stretch>& wanted);
  void take_report(const RecheckShare::Report& report, std::vector<Stretch>& wanted);

  const Archive& file_;
  const Code& code_;
  RecheckShare& share_;
  Budget& budget_;
  Claim claim_;
  Values head_;
  std::vector<Heap> splitting_takes_;
  bool unequal_;
  Value mask_;
  bool by_parity_;
  std::vector<Heap> rares_;
  Heap heaps_counted_;
  Heap reach_;  ///< Past the last rare heap, no value may need a split with a larger small part.
  Notes all_;
};

}  // namespace nimber::detail
