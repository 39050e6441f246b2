#include "games/grid/line_strikes.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <queue>

namespace nimber::detail {
namespace {

/// Bits that are only ever set, under levels of bits that tell which words are full.
class TakenBits {
 public:
  explicit TakenBits(Heap size) {
    do {
      size = size / 64 + 2;
      levels_.emplace_back(static_cast<std::size_t>(size));
    } while (size > 2);
  }

  void set(Heap bit) {
    for (std::vector<std::uint64_t>& words : levels_) {
      std::uint64_t& word = words[static_cast<std::size_t>(bit / 64)];
      word |= std::uint64_t{1} << bit % 64;
      if (word != UINT64_MAX) return;
      bit /= 64;
    }
  }

  [[nodiscard]] std::uint64_t word_from(Heap bit) const {
    const std::uint64_t* const word = &levels_[0][static_cast<std::size_t>(bit / 64)];
    return word[0] >> bit % 64 | word[1] << 1 << (63 - bit % 64);
  }

  /// The last word of each level stays empty, so there is one.
  [[nodiscard]] Heap first_free_from(Heap bit, std::size_t level = 0) const {
    const std::vector<std::uint64_t>& words = levels_[level];
    if (const std::uint64_t free = ~words[static_cast<std::size_t>(bit / 64)] >> bit % 64; free != 0)
      return bit + static_cast<Heap>(std::countr_zero(free));
    const Heap next = level + 1 < levels_.size() ? first_free_from(bit / 64 + 1, level + 1) : bit / 64 + 1;
    return 64 * next + static_cast<Heap>(std::countr_one(words[static_cast<std::size_t>(next)]));
  }

 private:
  std::vector<std::vector<std::uint64_t>> levels_;
};

bool fits_below(const Step& step, const Component& corner) {
  return step.fall(0) <= corner[0] && step.fall(1) <= corner[1];
}

/// Of the shortest slide within a column, or 1.
Heap least_stride(const Steps& steps, const Component& corner) {
  Heap least = 0;
  for (const Step& step : steps.all) {
    if (step.slides && step.fall(0) == 0 && fits_below(step, corner) && (least == 0 || step.fall(1) < least))
      least = step.fall(1);
  }
  return std::max<Heap>(least, 1);
}

/// A column is searched as several *tracks*, one for each residue of y modulo a period. A slide within the column then
/// ends a whole track, and lines that are taken in a pattern of that period are one run on each.
class LineStriker {
 public:
  LineStriker(const Steps& steps, const Component& corner, Heap period, Budget& budget)
      : last_x_(corner[0]),
        last_y_(corner[1]),
        period_(period),
        budget_(budget),
        claim_(budget, "the lines of squares") {
    claim_.add(Wide{period} * 2 * sizeof(Heap));
    for (const Step& step : steps.all) {
      if (fits_below(step, corner)) add(step.fall(0), step.fall(1), step.slides);
    }
  }

  void run(FunctionRef<void(const Component&)> visit) {
    for (Heap x = 0; x <= last_x_; ++x) {
      if (x % 4096 == 0) budget_.report("layers", x, last_x_ + 1);
      start_column(x);
      while (!free_squares_.empty()) {
        const Heap y = free_squares_.top();
        free_squares_.pop();
        budget_.tick(16);
        if (!is_struck_nearby(x, y)) {
          strike_from(x, y);
          visit({x, y});
        }
        if (!ends_track(x, y)) search_track(y + period_);
      }
    }
  }

 private:
  using Square = std::pair<Heap, Heap>;

  /// The lines of the slide -a,-b. Square x,y is on number y + b (X / a - x / a) of those for its x modulo a, where X
  /// is the last column. They are kept by their residue modulo the period, so that those of a track are a run of bits.
  struct Lines {
    Heap a;
    Heap b;
    std::vector<TakenBits> by_residues;
    TakenBits* of_column = nullptr;
    Heap first_of_column = 0;
    TakenBits* of_track = nullptr;
    Heap first_of_track = 0;
  };

  void add(Heap a, Heap b, bool slides) {
    if (!slides) {
      leaps_.emplace_back(a, b);
      longest_leap_ = std::max(longest_leap_, a);
    } else if (a == 0) {
      claim_.add(Wide{b} * sizeof(Heap));
      column_slides_.emplace_back(static_cast<std::size_t>(b), UINT64_MAX);
    } else {
      const Heap bits = (last_y_ + b * (last_x_ / a)) / period_ + 2;
      claim_.add(Wide{a} * period_ * (bits / 7 + 128));
      lines_.push_back({a, b, std::vector(static_cast<std::size_t>(a * period_), TakenBits(bits))});
    }
  }

  void start_column(Heap x) {
    for (Lines& lines : lines_) {
      lines.of_column = &lines.by_residues[static_cast<std::size_t>(x % lines.a * period_)];
      lines.first_of_column = lines.b * (last_x_ / lines.a - x / lines.a);
    }
    if (!recent_.empty() && recent_[recent_.size() / 2].first + longest_leap_ < x)
      recent_.erase(recent_.begin(), recent_.begin() + std::ssize(recent_) / 2 + 1);
    for (Heap y = 0; y < period_; ++y) search_track(y);
  }

  void turn_to_track_from(Heap y) {
    for (Lines& lines : lines_) {
      const Heap number = lines.first_of_column + y;
      lines.of_track = lines.of_column + number % period_;
      lines.first_of_track = number / period_;
    }
  }

  /// Finds the track's first square from `y` on whose lines are all free.
  void search_track(Heap y) {
    if (y > last_y_) return;
    turn_to_track_from(y);
    const Heap last = (last_y_ - y) / period_;
    for (Heap at = 0; at <= last; at += 64) {
      budget_.tick(4 * lines_.size());
      for (const Lines& lines : lines_) {
        at = lines.of_track->first_free_from(lines.first_of_track + at) - lines.first_of_track;
        if (at > last) return;
      }
      std::uint64_t taken = 0;
      for (const Lines& lines : lines_) taken |= lines.of_track->word_from(lines.first_of_track + at);
      if (taken == UINT64_MAX) continue;
      at += static_cast<Heap>(std::countr_one(taken));
      if (at <= last) free_squares_.push(y + at * period_);
      return;
    }
  }

  /// By a step that does not slide, or by a slide within the column.
  [[nodiscard]] bool is_struck_nearby(Heap x, Heap y) const {
    const auto slides_there = [&](const std::vector<Heap>& columns) {
      return columns[static_cast<std::size_t>(y % columns.size())] == x;
    };
    const auto leaps_there = [&](const Square& leap) {
      return x >= leap.first && y >= leap.second &&
             std::binary_search(recent_.begin(), recent_.end(), Square(x - leap.first, y - leap.second));
    };
    return std::any_of(column_slides_.begin(), column_slides_.end(), slides_there) ||
           std::any_of(leaps_.begin(), leaps_.end(), leaps_there);
  }

  [[nodiscard]] bool ends_track(Heap x, Heap y) const {
    return std::any_of(column_slides_.begin(), column_slides_.end(), [&](const std::vector<Heap>& columns) {
      return period_ % columns.size() == 0 && columns[static_cast<std::size_t>(y % columns.size())] == x;
    });
  }

  void strike_from(Heap x, Heap y) {
    turn_to_track_from(y);
    for (const Lines& lines : lines_) lines.of_track->set(lines.first_of_track);
    for (std::vector<Heap>& columns : column_slides_) columns[static_cast<std::size_t>(y % columns.size())] = x;
    if (leaps_.empty()) return;
    claim_.reserve(recent_, recent_.size() + 1);
    recent_.emplace_back(x, y);
  }

  Heap last_x_;
  Heap last_y_;
  Heap period_;
  Budget& budget_;
  Claim claim_;
  std::vector<Lines> lines_;
  /// For each, by y modulo its length: the last column with a lost square there.
  std::vector<std::vector<Heap>> column_slides_;
  std::vector<Square> leaps_;
  Heap longest_leap_ = 0;
  std::vector<Square> recent_;  ///< The lost squares that a leap may still reach, and some before, in order.
  std::priority_queue<Heap, std::vector<Heap>, std::greater<>> free_squares_;  ///< The next of each track.
};

/// For a few pieces the lines of several slides, each with periodic gaps, together fill a sector. A search then crawls
/// through it, unless the tracks have that period. So small boards are tried, until the work grows only with their
/// side.
Heap period_for(const Steps& steps, const Component& corner, Budget& budget) {
  constexpr Heap side = 1U << 15;
  constexpr Heap longest_period = 32;
  const Heap stride = least_stride(steps, corner);
  if (std::min(corner[0], corner[1]) < 8 * side || 2 * stride > longest_period) return stride;
  Budget quiet(budget.share(1));
  const auto work = [&](Heap last, Heap period) {
    const std::uint64_t before = quiet.ticks();
    LineStriker(steps, {last, last}, period, quiet).run([](const Component& /*lost*/) {});
    return quiet.ticks() - before;
  };
  std::pair<std::uint64_t, Heap> best = {UINT64_MAX, stride};
  for (Heap period = stride; period <= longest_period; period += stride) {
    const std::uint64_t whole = work(side, period);
    if (10 * whole <= 21 * work(side / 2, period)) return period;
    best = std::min(best, {whole, period});
  }
  return best.second;
}

}  // namespace

bool suits_lines(const Steps& steps, const Component& corner) {
  const auto slides = [&](const Step& step) { return step.slides && fits_below(step, corner); };
  // Most lines of a steep slide, or of a long thin board, lie off it.
  const auto is_steep = [&](const Step& step) {
    return slides(step) && step.fall(0) > 0 && Wide{step.fall(1)} * (corner[0] / step.fall(0)) > Wide{corner[1]} * 1024;
  };
  return steps.axes == 2 && corner[0] / 64 <= corner[1] && corner[1] < Heap{1} << 48 &&
         std::any_of(steps.all.begin(), steps.all.end(), slides) &&
         std::none_of(steps.all.begin(), steps.all.end(), is_steep);
}

double work_on_lines(const Steps& steps, const Component& corner) {
  constexpr double work_of_square = 32;
  return work_of_square * static_cast<double>(steps.all.size()) *
         (static_cast<double>(corner[0]) * static_cast<double>(least_stride(steps, corner)) +
          static_cast<double>(corner[1]));
}

void for_each_lost_on_lines(const Steps& steps, const Component& corner, Budget& budget,
                            FunctionRef<void(const Component&)> visit, Heap period) {
  LineStriker(steps, corner, period != 0 ? period : period_for(steps, corner, budget), budget).run(visit);
}

}  // namespace nimber::detail
