#pragma once

#include <vector>

#include "engines/octal/plane_check.hpp"

namespace nimber::detail {

/// The method for games with few rare heaps. It takes each heap's least unmarked common value, many heaps at a time,
/// and checks them afterwards; the first heap that fails ends the pass.
class Planes {
 public:
  Planes(Frontier& frontier, const Kernel& kernel, const PlaneShape& shape, Probes& probes, Budget& budget);

  /// Estimated cycles for a heap.
  [[nodiscard]] static double cost(const Frontier& frontier);
  /// Takes in the heaps that another method computed. False if the plan no longer suits the game.
  [[nodiscard]] bool catch_up();
  /// A good count of heaps for the next pass: it grows while passes succeed.
  [[nodiscard]] Heap pass_length() const { return pass_length_; }
  /// Writes up to `count` more values to the history, and returns how many. The heap after fewer is rare, has a value
  /// past the planes, or needs dropped history.
  std::size_t run(std::size_t count);
  /// Estimated cycles for a heap that the last pass spent on hunts.
  [[nodiscard]] double hunting_cost() const { return hunting_cost_; }

 private:
  class Pass;
  /// Buffers for the far marks of blocks, used in turn. At most `lookahead_blocks` are in use at once.
  static constexpr std::size_t far_slots = 2 * lookahead_blocks;

  [[nodiscard]] std::uint8_t* at(Heap heap) const {
    return bytes_.as<std::uint8_t>() + (heap + shape_.window - origin_);
  }
  void slide_to(Heap heap);
  /// False if a value lies past the planes.
  [[nodiscard]] bool fill_to(Heap end);
  /// Returns how many heaps passed.
  std::size_t run_pass(std::size_t count, unsigned threads);

  Frontier& frontier_;
  const Kernel& kernel_;
  Budget& budget_;
  PlaneShape shape_;
  Claim claim_;
  Mask mask_;
  PlanePlan plan_;
  PlaneCheck check_;
  Pages bytes_;                           ///< The planes, and then the chain's copies.
  Heap origin_;                           ///< The heap just after the window.
  Heap filled_;                           ///< The planes are right below this heap.
  std::vector<std::uint8_t> rare_below_;  ///< For each heap of a pass, the count of rare values that need a witness.
  std::size_t slot_bytes_;
  Pages far_marks_;  ///< By slot, plane and heap of the block.
  Heap pass_length_ = block_heaps;
  double hunting_cost_ = 0;
};

}  // namespace nimber::detail
