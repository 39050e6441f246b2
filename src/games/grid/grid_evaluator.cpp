#include "games/grid/grid_evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engines/memo/memo_evaluator.hpp"

namespace nimber::detail {
namespace {

/// For steps that can wander off for ever.
constexpr std::size_t longest_free_walk = 1U << 20;

Component far_corner(std::span<const Copies> pieces, Component corner) {
  for (const Copies& piece : pieces)
    corner = {std::max(corner[0], piece.component[0]), std::max(corner[1], piece.component[1])};
  return corner;
}

Wide table_bytes(Extent extent) {
  return std::min<Wide>(Wide{extent.width} * extent.height, UINT64_MAX) * sizeof(std::uint32_t);
}

std::string table_name(Extent extent) { return fmt::format("a table of {}x{} squares", extent.width, extent.height); }

/// Few or long steps reach only a thin part of the squares below a piece, which hash tables can hold.
bool has_short_steps(const Steps& steps) {
  const auto is_short = [](const Step& step) {
    return std::all_of(step.by.begin(), step.by.end(), [](std::int64_t offset) { return std::abs(offset) <= 4; });
  };
  return static_cast<std::size_t>(std::count_if(steps.all.begin(), steps.all.end(), is_short)) >= steps.axes;
}

/// Steps may raise a coordinate, so no order of rows is safe: the search follows the moves, and stores in an array.
class SteppingEvaluator final : public MemoEvaluator {
 public:
  SteppingEvaluator(const GridGame& game, Budget& budget)
      : MemoEvaluator(game, budget, {.deepest = game.has_finite_reach() ? SIZE_MAX : longest_free_walk}), game_(game) {}

  void prepare(std::span<const Copies> pieces) override {
    if (game_.steps().axes != 2) return;
    const Component corner = far_corner(pieces, corner_);
    const std::optional<Extent> reach = game_.reach(corner);
    if (corner == corner_ || !reach) return;
    const Extent held = known().extent();
    if (reach->width <= held.width && reach->height <= held.height) return;
    const Wide bytes = table_bytes(*reach);

    const bool fills = has_short_steps(game_.steps());
    if (fills && pieces.size() == 1) budget().require(bytes, table_name(*reach));
    if (bytes > budget().available() || (!fills && bytes > 1U << 26)) return;
    // Rising positions would move the whole array each time, so a side that must grow gets room to spare.
    const auto side = [](Heap needed, Heap has) { return needed <= has ? has : std::max(needed, has + has / 4); };
    const Extent roomy{side(reach->width, held.width), side(reach->height, held.height)};
    const Extent tight{std::max(reach->width, held.width), std::max(reach->height, held.height)};
    known().use_array(2, table_bytes(roomy) <= budget().available() ? roomy : tight);
    corner_ = corner;
  }

 private:
  const GridGame& game_;
  Component corner_{0, 0};
};

/// Finds a rook's moves without listing them.
class RookEvaluator final : public Evaluator {
 public:
  using Evaluator::Evaluator;

  [[nodiscard]] Value value(const Component& square) override { return *rules().closed_form(square); }

  bool for_each_option_worth(const Component& square, Value target, OptionVisitor visit) override {
    const std::array<Copies, 2> moved = {{{{square[1] ^ target, square[1]}}, {{square[0], square[0] ^ target}}}};
    return std::all_of(moved.begin(), moved.end(),
                       [&](const Copies& to) { return !(to.component < square) || visit({{&to, 1}}); });
  }
};

}  // namespace

std::unique_ptr<Evaluator> make_grid_evaluator(const GridGame& game, std::optional<Heap> limit, Budget& budget) {
  const Steps& steps = game.steps();
  if (game.is_rook()) return std::make_unique<RookEvaluator>(game, budget);
  if (!steps.any_raises() && (steps.any_slides() || (steps.axes > 2 && has_short_steps(steps))))
    return make_sliding_evaluator(game, limit, budget);
  return std::make_unique<SteppingEvaluator>(game, budget);
}

}  // namespace nimber::detail
