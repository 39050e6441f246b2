#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "nimber/report.hpp"
#include "report/chart.hpp"
#include "report/svg.hpp"

namespace nimber::detail {
namespace {

constexpr const char* common_stroke = R"(class="common" stroke="#2f6db5")";
constexpr const char* rare_stroke = R"(class="rare" stroke="#d97b00")";
constexpr const char* lost_stroke = R"(class="lost" stroke="#c8102e")";
constexpr const char* period_stroke = R"(class="band" stroke="#2a9d6f")";

std::vector<Chart::Key> legend_of(const SequencePlot& plot) {
  std::vector<Chart::Key> legend = {{common_stroke, plot.mask ? "common value" : "won heap"}};
  if (plot.mask) legend.push_back({rare_stroke, fmt::format("rare value (mask 0x{:x})", *plot.mask)});
  legend.push_back({lost_stroke, fmt::format("lost heap ({})", plot.lost_heaps)});
  const Period& period = plot.period;
  if (period.status != Certainty::none) {
    const std::string saltus = period.saltus == 0 ? "" : fmt::format(", saltus {}", period.saltus);
    const std::string basis = period.status == Certainty::proved ? " by the " + period.theorem
                                                                 : fmt::format(" up to heap {}", period.checked_to);
    legend.push_back({period_stroke, fmt::format("period {}{}, preperiod {}: {}{}", period.period, saltus,
                                                 period.preperiod, name_of(period.status), basis)});
  } else if (period.checked_to > 0) {
    legend.push_back({"", fmt::format("No period found in heaps up to {}.", period.checked_to)});
  }
  if (plot.heaps_in_column > 1)
    legend.push_back({"", fmt::format("Each column of marks covers {} heaps.", plot.heaps_in_column)});
  return legend;
}

/// A line where the preperiod ends, and a band over the first period after it. They are dashed if only observed.
void mark_period(Chart& chart, const SequencePlot& plot) {
  const Period& period = plot.period;
  if (period.status == Certainty::none || period.preperiod > plot.to) return;
  const Heap start = std::max(period.preperiod, plot.from);
  const double end_of_axis = chart.x(static_cast<double>(plot.to - plot.from) + 1);
  const double left = chart.x(static_cast<double>(start - plot.from));
  const double right = std::min(left + chart.x(static_cast<double>(period.period)) - chart.x(0), end_of_axis);
  chart.add(fmt::format(R"(<rect fill="#2a9d6f" opacity=".16" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)",
                        left, chart.top(), right - left, chart.bottom() - chart.top()));
  chart.add(fmt::format(
      R"(<path {} fill="none" stroke-width="1.5" stroke-dasharray="{}" d="M{:.1f} {:.1f}V{:.1f}H{:.1f}"/>)",
      period_stroke, period.status == Certainty::proved ? "none" : "5 4", left, chart.bottom(), chart.top(), right));
  if (start - plot.from > 0 && left - chart.x(0) > 72)
    chart.add_text(left - 6, chart.top() - 3, R"(text-anchor="end")", "preperiod");
  if (end_of_axis - left > 44) chart.add_text(left + 2, chart.top() - 3, "", "period");
}

/// Neighbouring marks in a column join into one stroke once they are close enough to touch.
void add_marks(Chart& chart, const SequencePlot& plot, SequencePlot::Mark mark, std::string_view stroke,
               double growth) {
  const auto heaps = static_cast<double>(plot.heaps_in_column);
  const auto values = static_cast<double>(plot.values_in_row);
  const double row_height = chart.y(0) - chart.y(values);
  const double column_width = chart.x(heaps) - chart.x(0);
  // A column that stands for several heaps is filled, or the gaps would show as stripes.
  const double smallest = plot.heaps_in_column > 1 ? std::max(2.4, column_width * 1.25) : 2.4;
  const double dot = std::max(std::min({column_width * 1.1, row_height, 9.0}), smallest) + growth;
  const auto height = [&](std::size_t row) {
    return mark == SequencePlot::lost ? chart.y(0.5)
                                      : std::max(chart.y((static_cast<double>(row) + 0.5) * values), chart.top());
  };
  std::string path;
  for (std::size_t column = 0; column < plot.marks.size(); ++column) {
    const std::vector<std::uint8_t>& marks = plot.marks[column];
    for (std::size_t row = 0; row < marks.size(); ++row) {
      if ((marks[row] & mark) == 0) continue;
      const std::size_t first = row;
      while (row_height < dot && row + 1 < marks.size() && (marks[row + 1] & mark) != 0) ++row;
      path += fmt::format("M{:.1f} {:.0f}{}", chart.x((static_cast<double>(column) + 0.5) * heaps), height(first),
                          row == first ? "v0" : fmt::format("V{:.0f}", height(row)));
    }
  }
  chart.add(fmt::format("<path {} stroke-width=\"{:.1f}\" stroke-linecap=\"round\" d=\"{}\"/>\n", stroke, dot, path));
}

}  // namespace

std::string sequence_svg(const std::string& game, const SequencePlot& plot, int width) {
  Chart chart("Values of " + game, legend_of(plot), {"heap size", plot.from, plot.to}, {"Grundy value", 0, plot.max},
              width, false);
  mark_period(chart, plot);
  add_marks(chart, plot, SequencePlot::common, common_stroke, 0);
  add_marks(chart, plot, SequencePlot::rare, rare_stroke, 0.4);
  add_marks(chart, plot, SequencePlot::lost, lost_stroke, 2);
  return chart.finish();
}

}  // namespace nimber::detail
