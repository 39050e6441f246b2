#include <fmt/format.h>

#include <algorithm>

#include "nimber/report.hpp"
#include "report/svg.hpp"

namespace nimber {

Plot plot_values(const Game& game, Heap from, Heap to, const PlotOptions& options, const Limits& limits) {
  const int width = std::clamp(options.width, 280, 10000);
  if (game.is_grid()) {
    return {detail::heat_map_svg(game.name(), value_table(game, from, to, limits), from, width),
            fmt::format("Squares from {0},{0} to {1},{1}.", from, to)};
  }
  // A column is about as wide as the smallest mark.
  const auto columns = static_cast<Heap>(std::max(400, width * 4 / 9));
  const detail::SequencePlot plot = detail::plot_sequence(game, from, to, columns, limits);
  return {detail::sequence_svg(game.name(), plot, width),
          fmt::format("{}Of heaps {} to {}, {} lost, and the largest value is {}.", to_text(plot.period), from, to,
                      plot.lost_heaps == 1 ? "1 is" : fmt::format("{} are", plot.lost_heaps), plot.max)};
}

}  // namespace nimber
