#include "verify/octal_recheck.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <utility>

#include "verify/difference.hpp"

namespace nimber::detail {
namespace {

constexpr std::size_t heaps_at_once = 4096;
constexpr std::size_t any_value = 1U << 16;

}  // namespace

OctalRecheck::OctalRecheck(const Archive& file, const Code& code, RecheckShare& share, Budget& budget)
    : file_(file),
      code_(code),
      share_(share),
      budget_(budget),
      claim_(budget, "the values to recheck"),
      unequal_(code.has(Constraint::all_different) || code.has(Constraint::not_all_equal)),
      mask_(file.number("mask")),
      by_parity_(file.number("mask_parity") != 0),
      heaps_counted_(file.has("heaps") ? file.number("heaps") : 0),
      reach_(file.has("reach") ? file.number("reach") : max_heap) {
  insist(code.tail().empty() && code.most_heaps() <= 2 && !code.has(Constraint::all_equal),
         "its game is not an octal game");
  for (Heap take = 0; take <= code.longest_take(); ++take) {
    if (!code.digit(take).allows(2)) continue;
    splitting_takes_.push_back(take);
    insist(unequal_ == (code.digit(take).constraint != Constraint::none), "its game is not an octal game");
    insist(!by_parity_ || take % 2 == splitting_takes_[0] % 2, "its mask uses parity, which this game does not allow");
  }
  insist(!by_parity_ || !splitting_takes_.empty(), "its mask uses parity, which this game does not allow");
  claim_.resize(Wide{file.length("head")} * sizeof(std::uint16_t));
  head_ = file.numbers<std::uint16_t>("head");
  for (Heap heap = 1; heap < head_.size(); ++heap) {
    if (is_common(head_[heap], heap)) continue;
    claim_.reserve(rares_, rares_.size() + 1);
    rares_.push_back(heap);
  }
  insist(file.number("mask_parity") <= 1 && mask_ < any_value, "its mask is impossible");
  insist(!file.has("rare_heaps") || file.number("rare_heaps") == rares_.size(),
         "its mask does not give its count of rare heaps");
  check_landmarks();
  // Each value is the mex of earlier ones that are taken on trust; by induction, all are then right.
  const std::size_t range = head_.empty() ? 1 : xor_range(*std::max_element(head_.begin(), head_.end()));
  budget.workers().for_each(round_up(head_.size(), 256) / 256, [&](std::size_t task, unsigned worker) {
    if (!share.does(task)) return;
    std::vector<std::uint8_t> seen(range + 1);
    for (Heap heap = task * 256; heap < std::min<Heap>((task + 1) * 256, head_.size()); ++heap) {
      budget.check();
      insist_on_value(heap, head_[heap], mex(heap, &head_[heap], heap > last_rare() ? reach_ : max_heap, seen));
    }
    if (worker == 0) budget.report("heaps", task * 256, head_.size());
  });
  std::vector<Stretch> none;
  note(0, head_, none, all_);
}

void OctalRecheck::check_landmarks() const {
  const Heap stride = file_.has("landmark_stride") ? file_.number("landmark_stride") : 0;
  insist((stride & (stride - 1)) == 0, "the stride of its landmarks is no power of 2");
  if (!file_.has("landmark_ends")) return;
  const auto ends = file_.numbers<Heap>("landmark_ends");
  const std::size_t window = ends.empty() ? 0 : static_cast<std::size_t>(file_.length("landmark_values") / ends.size());
  insist(window > 0 && window <= stride && window * ends.size() == file_.length("landmark_values"),
         "its landmarks do not fit its window");
  // Those past the head are checked on the way to the tail, or to the period.
  const bool goes_on = file_.has("tail") ? file_.length("tail") > 0 : file_.has("window");
  const Heap last = file_.has("heaps") ? file_.number("heaps") : file_.number("checked_to") + stride;
  // A resumed run may miss one, but not every second.
  bool has_one_stride = ends.size() < 3;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const Heap before = i == 0 ? 0 : ends[i - 1];
    insist(ends[i] > before && ends[i] % stride == 0 && ends[i] <= (goes_on ? last : head_.size()),
           "its landmarks are out of place");
    has_one_stride = has_one_stride || (i > 0 && ends[i] - before == stride);
    if (ends[i] > head_.size()) continue;
    Values values(window);
    file_.read("landmark_values", i * window, std::span(values));
    for (Heap heap = ends[i] - window; heap < ends[i]; ++heap)
      insist_on_value(heap, values[heap + window - ends[i]], head_[heap]);
  }
  insist(has_one_stride, "its landmarks are further apart than their stride");
}

bool OctalRecheck::is_common(std::size_t value, Heap heap) const {
  return (__builtin_parityll(value & mask_) != 0) != (by_parity_ && (heap + splitting_takes_[0]) % 2 == 1);
}

std::size_t OctalRecheck::mex(Heap heap, const std::uint16_t* before, Heap reach,
                              std::vector<std::uint8_t>& seen) const {
  std::fill(seen.begin(), seen.end(), 0);
  std::uint8_t* const marks = seen.data();
  const std::uint16_t* const small = head_.data();
  for (Heap take = 1; take <= std::min(heap, code_.longest_take()); ++take) {
    if ((code_.head()[take].listed >> (take == heap ? 0 : 1) & 1U) != 0) marks[take == heap ? 0 : *(before - take)] = 1;
  }
  for (const Heap take : splitting_takes_) {
    for (const Heap rare : rares_) {
      if (rare + take >= heap) break;
      if (!unequal_ || 2 * rare + take != heap) marks[small[rare] ^ *(before - take - rare)] = 1;
    }
  }
  std::size_t least = 0;
  for (Heap done = 0;; done += 32) {
    while (marks[least] != 0) ++least;
    if (is_common(least, heap) || 2 * std::min(done, reach) >= heap || splitting_takes_.empty()) return least;
    if (done >= reach)
      throw Difference(fmt::format("heap {} is rare, or needs more than the file's window or reach", heap));
    for (const Heap take : splitting_takes_) {
      const Heap last = std::min({done + 32, reach, excess(heap, take + (unequal_ ? 1 : 0)) / 2});
      for (Heap part = done + 1; part <= last; ++part) marks[small[part] ^ *(before - take - part)] = 1;
    }
  }
}

void OctalRecheck::note(Heap first, std::span<const std::uint16_t> values, std::vector<Stretch>& wanted,
                        Notes& notes) const {
  for (Stretch& stretch : wanted) {
    const Heap end = std::min(first + values.size(), stretch.first + stretch.values.size());
    for (Heap heap = std::max(first, stretch.first); heap < end; ++heap)
      stretch.values[heap - stretch.first] = values[heap - first];
  }
  for (Heap heap = first; heap < std::min(first + values.size(), heaps_counted_); ++heap) {
    const std::size_t value = values[heap - first];
    if (value >= notes.firsts.size()) {
      notes.tally.resize(4 * value + 4);
      notes.firsts.resize(value + 1, max_heap);
    }
    ++notes.tally[4 * value + 2 * (heap % 2)];
    notes.tally[4 * value + 2 * (heap % 2) + 1] = heap;
    notes.firsts[value] = std::min(notes.firsts[value], heap);
  }
}

void OctalRecheck::merge(const Notes& notes, Notes& into) {
  into.tally.resize(std::max(into.tally.size(), notes.tally.size()));
  into.firsts.resize(into.tally.size() / 4, max_heap);
  for (std::size_t i = 0; i < notes.tally.size(); ++i) {
    into.tally[i] = i % 2 == 0 ? into.tally[i] + notes.tally[i] : std::max(into.tally[i], notes.tally[i]);
    into.firsts[i / 4] = std::min(into.firsts[i / 4], notes.firsts[i / 4]);
  }
}

/// The stretches, with 0 for what another share computes, and then the notes.
RecheckShare::Report OctalRecheck::report_of(const Notes& notes, const std::vector<Stretch>& wanted) {
  RecheckShare::Report report;
  for (const Stretch& stretch : wanted) report.insert(report.end(), stretch.values.begin(), stretch.values.end());
  report.insert(report.end(), notes.firsts.begin(), notes.firsts.end());
  report.insert(report.end(), notes.tally.begin(), notes.tally.end());
  return report;
}

void OctalRecheck::take_report(const RecheckShare::Report& report, std::vector<Stretch>& wanted) {
  auto next = report.begin();
  for (Stretch& stretch : wanted) {
    if (report.end() - next < std::ssize(stretch.values)) throw InputError("the report of a share is cut short");
    for (std::uint16_t& value : stretch.values) value |= static_cast<std::uint16_t>(*next++);
  }
  const std::ptrdiff_t values = (report.end() - next) / 5;
  merge({{next + values, next + 5 * values}, {next, next + values}, {}}, all_);
}

Heap OctalRecheck::first_with(Value value) const { return value < all_.firsts.size() ? all_.firsts[value] : max_heap; }

void OctalRecheck::run_segment(Values recent, Heap from, Heap to, std::vector<Stretch>& wanted, Notes& notes,
                               const Values* landmark) const {
  const std::size_t window = recent.size();
  const std::size_t largest =
      std::max(*std::max_element(recent.begin(), recent.end()), *std::max_element(head_.begin(), head_.end()));
  std::vector<std::uint8_t> seen(xor_range(largest) + 1);
  for (Heap first = from; first < to; first += heaps_at_once) {
    budget_.check();
    if (recent.size() >= 2 * window) recent.erase(recent.begin(), recent.end() - static_cast<std::ptrdiff_t>(window));
    const auto count = static_cast<std::size_t>(std::min<Heap>(heaps_at_once, to - first));
    for (Heap heap = first; heap < first + count; ++heap) {
      const std::size_t value =
          mex(heap, recent.data() + recent.size(), std::min<Heap>(reach_, window - code_.longest_take() - 1), seen);
      if (!is_common(value, heap) || value >= any_value)
        throw Difference(fmt::format("heap {} is rare, which the file denies", heap));
      if (value + 1 == seen.size()) seen.resize(2 * value + 1);
      recent.push_back(static_cast<std::uint16_t>(value));
    }
    note(first, std::span(recent).last(count), wanted, notes);
    notes.on_progress(count);
  }
  for (std::size_t i = 0; landmark != nullptr && i < window; ++i) {
    insist_on_value(to - window + i, (*landmark)[i], recent[recent.size() - window + i]);
  }
}

void OctalRecheck::continue_to(Heap end, Heap window, std::vector<Stretch>& wanted) {
  insist(window <= head_.size() && last_rare() + code_.longest_take() < window,
         "its window is too short for its rare heaps");
  std::vector<Heap> starts = {head_.size()};
  std::vector<Values> windows = {{head_.end() - static_cast<std::ptrdiff_t>(window), head_.end()}};
  const auto ends = file_.has("landmark_ends") ? file_.numbers<std::uint64_t>("landmark_ends") : std::vector<Heap>();
  for (std::size_t i = 0; i < ends.size(); ++i) {
    insist(file_.length("landmark_values") == ends.size() * window, "its landmarks do not fit its window");
    if (ends[i] <= starts.back()) continue;
    claim_.add(Wide{window} * sizeof(std::uint16_t));
    starts.push_back(ends[i]);
    file_.read("landmark_values", i * window, std::span(windows.emplace_back(window)));
  }
  end = std::max(end, starts.back());
  std::vector<Notes> notes(starts.size());
  const Heap counted = std::exchange(heaps_counted_, 0);
  note(0, head_, wanted, notes[0]);
  heaps_counted_ = counted;
  std::atomic<Heap> done = head_.size();
  budget_.workers().for_each(starts.size(), [&](std::size_t task, unsigned worker) {
    if (!share_.does(task)) return;
    notes[task].on_progress = [&done, end, worker, this](Heap count) {
      done += count;
      if (worker == 0) budget_.report("heaps", done, end);
    };
    const bool last = task + 1 == starts.size();
    run_segment(windows[task], starts[task], last ? end : starts[task + 1], wanted, notes[task],
                last ? nullptr : &windows[task + 1]);
  });
  Notes own;
  for (const Notes& each : notes) merge(each, own);
  merge(own, all_);
  for (const RecheckShare::Report& report : share_.reports) take_report(report, wanted);
  if (!share_.concludes) share_.reports = {report_of(own, wanted)};
}

}  // namespace nimber::detail
