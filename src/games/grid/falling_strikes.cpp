#include <algorithm>
#include <bit>

#include "games/grid/falling_table.hpp"
#include "games/grid/line_strikes.hpp"

// A *row* is the squares that differ only in the last coordinate, as bits. A step goes back by a fixed count of rows,
// its lag, and keeps that many: for each, the squares that pass a strike on. Those are the lost ones, and for a sliding
// step also those that it has struck itself.

namespace nimber::detail {
namespace {

using BitRow = std::span<std::uint64_t>;

void shift_up(BitRow row, Heap by) {
  const auto words = static_cast<std::size_t>(by / 64);
  const auto word_at = [&](std::size_t index) { return index < row.size() ? row[index] : 0; };
  // An index below 0 wraps round to past the end.
  for (std::size_t at = row.size(); by > 0 && at-- > 0;)
    row[at] = word_at(at - words) << by % 64 | word_at(at - words - 1) >> 1 >> (63 - by % 64);
}

class Striker {
 public:
  Striker(const Steps& steps, const Component& corner, Budget& budget)
      : corner_(corner), last_axis_(corner.size() - 1), budget_(budget), claim_(budget, "the rows of squares") {
    const Heap words = corner[last_axis_] / 64 + 1;
    claim_.add(Wide{words} * 16);
    struck_.resize(static_cast<std::size_t>(words));
    lost_.resize(struck_.size());
    for (const Step& step : steps.all) {
      Wide lag = 0;
      bool fits = step.fall(last_axis_) <= corner[last_axis_];
      for (std::size_t axis = 0; axis < last_axis_; ++axis) {
        fits = fits && step.fall(axis) <= corner[axis];
        lag = std::min<Wide>(lag * (corner[axis] + 1) + step.fall(axis), max_heap);
      }
      if (!fits) continue;
      claim_.add(lag * words * 8);
      if (lag == 0) within_row_.push_back(step);
      if (lag > 0) across_rows_.push_back({step, std::vector<std::uint64_t>(static_cast<std::size_t>(lag * words))});
    }
  }

  void run(FunctionRef<void(const Component&)> visit) {
    do {
      budget_.tick(struck_.size() * (across_rows_.size() + 1));
      strike_from_earlier_rows();
      find_lost(visit);
      pass_on();
    } while (next_row());
  }

 private:
  struct Carrier {
    Step step;
    std::vector<std::uint64_t> rows;
    std::size_t at = 0;  ///< The first word of the row at hand.
  };

  void strike_from_earlier_rows() {
    std::fill(struck_.begin(), struck_.end(), 0);
    for (Carrier& carrier : across_rows_) {
      const BitRow row(&carrier.rows[carrier.at], struck_.size());
      bool has_earlier = true;
      for (std::size_t axis = 0; axis < last_axis_; ++axis)
        has_earlier = has_earlier && square_[axis] >= carrier.step.fall(axis);
      if (!has_earlier) std::fill(row.begin(), row.end(), 0);
      shift_up(row, carrier.step.fall(last_axis_));
      for (std::size_t word = 0; word < row.size(); ++word) struck_[word] |= row[word];
    }
  }

  void find_lost(FunctionRef<void(const Component&)> visit) {
    std::fill(lost_.begin(), lost_.end(), 0);
    const Heap last = corner_[last_axis_];
    const auto strike = [&](Heap place) {
      struck_[static_cast<std::size_t>(place / 64)] |= std::uint64_t{1} << place % 64;
    };
    for (std::size_t word = 0; word < struck_.size(); ++word) {
      while (~struck_[word] != 0) {
        const Heap place = 64 * Heap{word} + static_cast<Heap>(std::countr_one(struck_[word]));
        if (place > last) return;
        strike(place);
        lost_[word] |= std::uint64_t{1} << place % 64;
        square_[last_axis_] = place;
        budget_.tick(16);
        visit(Component(std::span<const Heap>(square_).first(corner_.size())));
        for (const Step& step : within_row_) {
          const Heap stride = step.fall(last_axis_);
          if (step.slides && stride == 1) return;
          for (Heap later = place + stride; later <= (step.slides ? last : std::min(last, place + stride));
               later += stride)
            strike(later);
        }
      }
    }
  }

  void pass_on() {
    for (Carrier& carrier : across_rows_) {
      const BitRow row(&carrier.rows[carrier.at], lost_.size());
      const std::uint64_t kept = carrier.step.slides ? UINT64_MAX : 0;
      for (std::size_t word = 0; word < row.size(); ++word) row[word] = (row[word] & kept) | lost_[word];
      carrier.at = carrier.at + row.size() == carrier.rows.size() ? 0 : carrier.at + row.size();
    }
  }

  bool next_row() {
    for (std::size_t axis = last_axis_; axis-- > 0;) {
      if (axis == 0) budget_.report("layers", square_[0], corner_[0] + 1);
      if (square_[axis]++ < corner_[axis]) return true;
      square_[axis] = 0;
    }
    return false;
  }

  Component corner_;
  std::size_t last_axis_;
  Budget& budget_;
  Claim claim_;
  std::vector<Step> within_row_;
  std::vector<Carrier> across_rows_;
  std::array<Heap, most_axes> square_{};
  std::vector<std::uint64_t> struck_;
  std::vector<std::uint64_t> lost_;
};

}  // namespace

void for_each_lost_square(const Steps& steps, const Component& corner, Budget& budget,
                          FunctionRef<void(const Component&)> visit) {
  constexpr double most_work = 1e13;  // Some hours.
  if (work_to_strike(steps, corner) > most_work)
    throw LimitError(Limit::range, "there are too many squares to strike out");
  suits_lines(steps, corner) ? for_each_lost_on_lines(steps, corner, budget, visit)
                             : Striker(steps, corner, budget).run(visit);
}

double work_to_strike(const Steps& steps, const Component& corner) {
  if (suits_lines(steps, corner)) return work_on_lines(steps, corner);
  constexpr Heap work_of_row = 8;
  auto work = static_cast<double>(steps.all.size());
  for (std::size_t axis = 0; axis < corner.size(); ++axis)
    work *= static_cast<double>(axis + 1 < corner.size() ? corner[axis] + 1 : corner[axis] / 64 + work_of_row);
  return work;
}

}  // namespace nimber::detail
