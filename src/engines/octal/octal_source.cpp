#include "engines/octal/octal_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engines/octal/landmarks.hpp"

namespace nimber::detail {
namespace {

constexpr std::string_view window_theorem = "window theorem";
constexpr std::size_t values_at_once = 1U << 14;
/// Each rare heap is one more condition on a period. Of the solved games, 0.127 has the most, with under 700.
constexpr std::size_t most_promising_rares = 1000;

/// Reads values from the history, or computes them again from a landmark where they were dropped.
class Replay {
 public:
  Replay(const OctalEngine& main, const Landmarks& landmarks, const Kernel* kernel, Budget& budget)
      : main_(main), landmarks_(landmarks), kernel_(kernel), budget_(budget) {}

  template <class Stored>
  void read(Heap from, std::span<Stored> into) {
    while (!into.empty()) {
      const std::size_t count = std::min(into.size(), values_at_once);
      const History& kept = main_.frontier().history;
      const History& history = kept.holds(from, count) ? kept : compute(from, count);
      std::copy_n(history.at(from), count, into.begin());
      from += count;
      into = into.subspan(count);
    }
  }

 private:
  const History& compute(Heap from, Heap count) {
    const History& kept = main_.frontier().history;
    const Landmarks::Landmark* const landmark = landmarks_.before(from);
    const Heap start = std::max(kept.head_size(), landmark != nullptr ? landmark->end : 0);
    if (!engine_)
      engine_ = std::make_unique<OctalEngine>(main_.frontier().rule, kernel_, budget_, 16 * main_.window(), true);
    const History& history = engine_->frontier().history;
    if (history.size() < start || history.tail_begin() > from) {
      const Heap window = std::min(main_.window(), kept.head_size());
      const bool from_head = start == kept.head_size() || landmark->window.size() != window;
      engine_->continue_from(main_, from_head ? kept.view(kept.head_size() - window, window) : landmark->window,
                             from_head ? kept.head_size() : start);
    }
    while (history.size() < from + count) {
      budget_.check();
      engine_->step(from + count);
    }
    return history;
  }

  const OctalEngine& main_;
  const Landmarks& landmarks_;
  const Kernel* kernel_;
  Budget& budget_;
  std::unique_ptr<OctalEngine> engine_;
};

class OctalSource final : public ValueSource, public PeriodProver, public TalliedValues {
 public:
  OctalSource(const OctalRule& rule, PeriodTheorem theorem, const Kernel* kernel, bool may_drop, Budget& budget)
      : budget_(budget),
        kernel_(kernel),
        may_drop_(may_drop),
        spare_bytes_(std::min(budget.available() / 2, std::max<std::uint64_t>(budget.available() / 8, 24U << 20))),
        engine_(std::make_unique<OctalEngine>(rule, kernel, budget, budget.available() - spare_bytes_, may_drop)),
        schedule_(std::move(theorem)),
        landmarks_(budget, spare_bytes_ / 3) {}

  [[nodiscard]] Heap size() const override { return frontier().size(); }
  [[nodiscard]] Value value(Heap heap) const override { return frontier().value(heap); }
  [[nodiscard]] double cost() const override { return engine_->cost(); }
  [[nodiscard]] Wide bytes_for(Heap count) const override { return may_drop_ ? 0 : Wide{count} * sizeof(OctalValue); }
  [[nodiscard]] PeriodProver* prover() override { return this; }
  [[nodiscard]] bool is_unpromising() const override { return frontier().rares.size() > most_promising_rares; }
  [[nodiscard]] const Tally& tally() const override { return frontier().tally; }
  [[nodiscard]] std::optional<unsigned> phase() const override { return frontier().rule.phase(); }
  [[nodiscard]] std::string kernel() const override {
    return kernel_ == nullptr ? "plain" : std::string(kernel_->name);
  }
  [[nodiscard]] std::string status() const override {
    return fmt::format("largest value {}, last rare heap {}", frontier().tally.max, frontier().last_rare());
  }

  [[nodiscard]] Reader reader() const override {
    return [replay = std::make_shared<Replay>(new_replay())](Heap from, std::span<Value> into) {
      replay->read(from, into);
    };
  }

  void step(Heap target) override {
    try {
      engine_->step(std::min({target, round_up(size() + 1, Landmarks::visit_interval), schedule_.next(size())}));
    } catch (const HistoryDropped&) {
      recover_history();
    }
  }

  [[nodiscard]] std::optional<Proof> find_proof(bool last) override {
    if (size() % Landmarks::visit_interval == 0 && size() != visited_) {
      if (const auto repeat = landmarks_.visit(*engine_)) return least_period(*repeat);
      visited_ = size();
    }
    const History& history = frontier().history;
    const bool cheap = !landmarks_.can_watch(*engine_) || (last && size() <= 1U << 22);
    return history.is_whole() && cheap ? schedule_.attempt(history.view(0, size()), last, budget_) : std::nullopt;
  }

  [[nodiscard]] std::optional<Periodicity> observed_period() const override {
    // A period that the landmarks could see, they prove.
    if (!frontier().history.is_whole() || (size() > 1U << 22 && landmarks_.can_watch(*engine_))) return std::nullopt;
    return PeriodSearch(frontier().history.view(0, size()), false, budget_).observed();
  }

  void save(ArchiveWriter& writer) const override {
    // Until the landmarks take over, the search for a period needs every value.
    engine_->save(writer, !landmarks_.can_watch(*engine_) || size() <= 1U << 22);
    landmarks_.save(writer);
  }

  void load(const Archive& archive) override {
    engine_->load(archive);
    landmarks_.load(archive, *engine_);
    if (landmarks_.before(size()) != nullptr && landmarks_.before(size())->end == size()) visited_ = size();
  }

  void certify(const Proof& proof, ArchiveWriter& writer) const override {
    const bool by_window = proof.theorem == window_theorem;
    writer.put_number("mask", frontier().mask.bits);
    writer.put_number("mask_parity", frontier().mask.by_parity ? 1 : 0);
    if (!by_window) {
      writer.put("head", frontier().history.view(0, proof.checked_to + 1));
      // The proof holds under any mask, so this count is what can be true or false of one.
      std::uint64_t rares = 0;
      for (Heap heap = 1; heap <= proof.checked_to; ++heap)
        rares += frontier().mask.is_common(frontier().value(heap), heap) ? 0 : 1;
      writer.put_number("rare_heaps", rares);
      return;
    }
    std::vector<OctalValue> head(static_cast<std::size_t>(2 * engine_->window()));
    new_replay().read(0, std::span(head));
    writer.put("head", head);
    writer.put_number("window", engine_->window());
    landmarks_.save(writer);
  }

 private:
  [[nodiscard]] const Frontier& frontier() const { return engine_->frontier(); }
  [[nodiscard]] Replay new_replay() const { return {*engine_, landmarks_, kernel_, budget_}; }

  /// The old engine stays until the new one has caught up, so that a checkpoint never goes backwards.
  void recover_history() {
    const Heap count = size() + 1;
    if (Wide{count + History::slack} * sizeof(OctalValue) + spare_bytes_ / 2 > budget_.available() ||
        count >= frontier().history.capacity()) {
      throw LimitError(Limit::memory,
                       fmt::format("heap {} may be rare, and its check needs earlier values that were dropped to stay "
                                   "within the memory limit; {} would hold them",
                                   size(), format_bytes(Wide{count} * 3 + (64U << 20))));
    }
    auto whole = std::make_unique<OctalEngine>(frontier().rule, kernel_, budget_,
                                               frontier().history.capacity() * sizeof(OctalValue), may_drop_);
    whole->keep_all_that_fit();
    while (whole->frontier().size() < count) {
      budget_.check();
      budget_.report("heaps computed again", whole->frontier().size(), count);
      whole->step(count);
    }
    engine_ = std::move(whole);
  }

  [[nodiscard]] Proof least_period(Landmarks::Repeat repeat) const {
    const Heap window = engine_->window();
    Replay early = new_replay();
    Replay late = new_replay();
    std::vector<OctalValue> first(values_at_once);
    std::vector<OctalValue> second(values_at_once);
    // The heap after the last one from `from` to below `to` that differs from the heap `shift` later; else 0.
    const auto after_last_difference = [&](Heap from, Heap to, Heap shift) {
      Heap after = 0;
      for (; from < to; from += values_at_once) {
        budget_.check();
        auto count = static_cast<std::size_t>(std::min<Heap>(values_at_once, to - from));
        early.read(from, std::span(first).first(count));
        late.read(from + shift, std::span(second).first(count));
        while (count > 0 && first[count - 1] == second[count - 1]) --count;
        if (count > 0) after = from + count;
      }
      return after;
    };
    Heap periodic_from = repeat.earlier - window;
    Heap period = repeat.later - repeat.earlier;
    for (const Heap prime : prime_factors(period)) {
      if (after_last_difference(periodic_from, repeat.earlier, period / prime) == 0) period /= prime;
    }
    Heap preperiod = 0;
    while (preperiod == 0 && periodic_from > 0) {
      const Landmarks::Landmark* const landmark = landmarks_.before(periodic_from - 1);
      const Heap from = landmark != nullptr ? landmark->end : 0;
      preperiod = after_last_difference(from, std::exchange(periodic_from, from), period);
    }
    return {{preperiod, period, 0}, std::string(window_theorem), repeat.later - 1};
  }

  Budget& budget_;
  const Kernel* kernel_;
  bool may_drop_;
  std::uint64_t spare_bytes_;  ///< Kept from the history, for planes, landmarks and replays.
  std::unique_ptr<OctalEngine> engine_;
  ProofSchedule schedule_;
  Landmarks landmarks_;
  Heap visited_ = 0;
};

}  // namespace

std::unique_ptr<ValueSource> make_octal_source(const OctalRule& rule, PeriodTheorem theorem, const Kernel* kernel,
                                               bool may_drop, Budget& budget) {
  return std::make_unique<OctalSource>(rule, std::move(theorem), kernel, may_drop, budget);
}

}  // namespace nimber::detail
