#pragma once

#include <array>
#include <vector>

#include "core/machine.hpp"
#include "engines/octal/plane_plan.hpp"

namespace nimber::detail {

/// They outlive a plan, as they take many passes to learn, but not a mask.
struct Probes {
  std::array<std::vector<Tap>, most_planes> by_plane;  ///< By rising distance.
  Heap spread = 0;                                     ///< Of the planes that the joined ones read.
};

/// The check of the rare-value algorithm: every rare value below a heap's candidate must have a witness.
///
/// Probes, which are taps with a common small part, find nearly all witnesses for a block at once. What they miss is
/// hunted heap by heap, and where the hunts cost much, their witnesses become probes.
class PlaneCheck {
 public:
  PlaneCheck(Frontier& frontier, const Kernel& kernel, const PlaneShape& shape, const Budget& budget, unsigned threads,
             Probes& probes);

  /// How many of `count` heaps from `first`, at most a block, pass. Threads may call it at once, each as its `worker`.
  std::size_t check_block(Heap first, std::size_t count, const std::uint8_t* planes, const std::uint8_t* rare_below,
                          unsigned worker);
  /// Between passes, after `heaps` were checked. Returns the cycles that hunts took for each heap, roughly.
  double learn(Heap heaps);

 private:
  struct alignas(64) Notes {
    std::array<double, most_planes> hunt_cycles{};
    std::array<std::vector<Tap>, most_planes> lessons;
    std::vector<Witness> far_witnesses;  ///< The most recently useful first.
    Heap reach = 0;
  };

  /// A value that a heap needs, and that the probes have missed.
  struct Miss {
    Heap heap;
    unsigned index;
    OctalValue wanted;
    const std::uint8_t* indices;  ///< The plane of indices, at that heap.
  };

  [[nodiscard]] bool hunt(const Miss& miss, Notes& notes) const;
  /// Visits up to `most` witnesses for each splitting move, among those that could be probes, until `visit` says false.
  template <std::size_t most, class Visit>
  void for_near_witnesses(const Miss& miss, Visit visit) const;
  [[nodiscard]] std::optional<Witness> hunt_far(Heap heap, OctalValue wanted, Heap first, Notes& notes,
                                                double& cycles) const;
  [[nodiscard]] std::optional<Tap> best_probe(const Miss& miss, Witness first) const;
  /// Joined, if that finds more.
  [[nodiscard]] Tap probe_for(Witness witness) const;
  void compile(std::size_t plane);

  Frontier& frontier_;
  const Kernel& kernel_;
  PlaneShape shape_;
  const Budget& budget_;
  Probes& probes_;
  std::size_t smalls_;                           ///< The heaps up to this may be the small parts of probes.
  Pages small_indices_;                          ///< Of those, falling to heap 1. A rare one has 255.
  std::array<std::uint32_t, 256> popularity_{};  ///< Of each index, among recent heaps.
  std::array<std::size_t, most_planes> lessons_wanted_{};
  std::vector<TapProgram> programs_;
  std::vector<Notes> notes_;
};

}  // namespace nimber::detail
