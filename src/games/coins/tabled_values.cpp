#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engines/memo/value_set.hpp"
#include "games/coins/coin_values.hpp"
#include "nimber/errors.hpp"

namespace nimber::detail {
namespace {

/// In loads and stores: some minutes.
constexpr double most_usual_work = 2e11;

/// Computes the places in rising order.
class TabledValues : public CoinValues {
 public:
  TabledValues(const CoinRule& rule, std::optional<Heap> limit, Budget& budget)
      : CoinValues(rule, budget), limit_(limit), claim_(budget, "the values of the coins") {}

 protected:
  [[nodiscard]] Value up_to(Heap last) final {
    if (last >= xors_.size()) extend(last);
    return xors_[static_cast<std::size_t>(last)];
  }

  /// Of the place after those in `xors`.
  [[nodiscard]] virtual Value next_value() = 0;
  /// At least what the places up to `last` still take.
  [[nodiscard]] virtual double work_left(Heap last) = 0;

  /// Entry n is the XOR of the values of places 1 to n.
  [[nodiscard]] const std::vector<Value>& xors() const { return xors_; }
  [[nodiscard]] Claim& claim() { return claim_; }

 private:
  void extend(Heap last) {
    const auto refuse = [&](std::string_view why) {
      throw LimitError(Limit::heap, fmt::format("no law is known for coins:{}, and the values up to place {} {}",
                                                rule().text(), last, why));
    };
    if (limit_ && last > *limit_) refuse("pass the limit");

    claim_.reserve(xors_, last + 1);
    while (xors_.size() <= last) {
      if (!limit_ && work_left(last) > most_usual_work) refuse("take too long");
      if (xors_.size() % 256 == 0) budget().report("places", xors_.size(), last);
      xors_.push_back(xors_.back() ^ next_value());
    }
  }

  std::optional<Heap> limit_;
  Claim claim_;
  std::vector<Value> xors_ = {0};
};

/// The values rise, and are the columns of a check matrix of a lexicode: no K of them XOR to 0.
class SubsetValues final : public TabledValues {
 public:
  using TabledValues::TabledValues;

 private:
  /// No table could hold the values of so many places.
  static constexpr Heap most_others = 48;

  [[nodiscard]] Value next_value() override {
    if (reached_.empty()) {
      reached_.resize(static_cast<std::size_t>(std::min(rule().most() - 1, most_others)) + 1);
      for (ValueSet& set : reached_) set.insert(0);
    }
    const Value value = reached_.back().mex();
    const Wide bytes = Wide{xor_range(value)} / 4 * reached_.size();
    claim().add(bytes - set_bytes_);
    set_bytes_ = static_cast<std::uint64_t>(bytes);
    for (std::size_t others = reached_.size() - 1; others > 0; --others) {
      budget().tick(xor_range(value) / 64 + 1);
      reached_[others].insert_all(reached_[others - 1], value);
    }
    values_.push_back(value);
    return value;
  }

  [[nodiscard]] double work_left(Heap last) override {
    constexpr double work_of_byte = 8;
    // The first K values are the powers of 2.
    const double bytes_at_least = std::ldexp(1.0, static_cast<int>(std::min({rule().most(), last, Heap{64}})));
    return work_of_byte *
           std::max(bytes_at_least, static_cast<double>(last - values_.size()) * static_cast<double>(set_bytes_));
  }

  bool for_each_turn_of(Heap head, Value change, TurnVisitor visit) override {
    std::vector<Range> turn = {{head, head}};
    return complete(turn, change ^ of(turn[0]), budget().ticks(), visit);
  }

  /// Adds lower coins that XOR to `wanted`.
  bool complete(std::vector<Range>& turn, Value wanted, std::uint64_t first_tick, TurnVisitor visit) {
    if (wanted == 0) return visit(turn);
    const Heap left = std::min<Heap>(rule().most() - turn.size(), reached_.size() - 1);
    if (left == 0 || !reached_[static_cast<std::size_t>(left)].contains(wanted)) return true;
    // The highest of them needs the highest bit of what is wanted, or one above it.
    const auto lowest =
        std::lower_bound(values_.begin(), values_.end(), left == 1 ? wanted : FallingNumbers::highest_bit(wanted));
    const Heap first = static_cast<Heap>(lowest - values_.begin()) + 1;
    for (Heap place = first; place < turn.back().first && (left > 1 || place == first); ++place) {
      budget().tick();
      check_effort(first_tick);
      turn.push_back({place, place});
      const bool goes_on = complete(turn, wanted ^ values_[static_cast<std::size_t>(place - 1)], first_tick, visit);
      turn.pop_back();
      if (!goes_on) return false;
    }
    return true;
  }

  std::vector<Value> values_;      ///< From place 1.
  std::vector<ValueSet> reached_;  ///< Entry k has the XORs of up to k of those.
  std::uint64_t set_bytes_ = 0;
};

/// A run's change is the XOR of two entries of `xors`.
class RunValues final : public TabledValues {
 public:
  using TabledValues::TabledValues;

  [[nodiscard]] Wide count_turns_worth(Range heads, Value change) override {
    if (heads.size() == 1) {
      std::uint64_t count = 0;
      for_each_start(heads.last, [&count, wanted = up_to(heads.last) ^ change](Value before) {
        count += before == wanted ? 1 : 0;
      });
      return count;
    }
    const std::vector<std::uint64_t>& turns = turns_by_change(heads);
    return change < turns.size() ? turns[static_cast<std::size_t>(change)] : 0;
  }

  void for_each_change(Range heads, FunctionRef<void(Value, std::uint64_t)> visit) override {
    if (heads.size() == 1) {
      CoinValues::for_each_change(heads, visit);
      return;
    }
    const std::vector<std::uint64_t> turns = turns_by_change(heads);
    for (std::size_t change = 1; change < turns.size(); ++change) {
      if (turns[change] > 0) visit(change, turns[change]);
    }
  }

 private:
  /// Visits, for each run that ends at `head`, the XOR of all places before it.
  template <class Visitor>
  void for_each_start(Heap head, const Visitor& visit) {
    list_lengths(head);
    const Value* const at_head = xors().data() + head;
    for (const Range allowed : lengths_) {
      if (allowed.first > head) break;
      std::for_each(at_head - std::min(allowed.last, head), at_head - allowed.first + 1, visit);
    }
    budget().tick(count_of_lengths_ / 4 + 1);
  }

  void list_lengths(Heap longest) {
    if (longest <= listed_to_) return;
    listed_to_ = std::max(longest, 2 * listed_to_);
    lengths_.clear();
    count_of_lengths_ = 0;
    rule().lengths().for_each_range(listed_to_, [&](Range allowed) {
      budget().tick(16);
      lengths_.push_back(allowed);
      count_of_lengths_ += allowed.size();
      return true;
    });
  }

  [[nodiscard]] Value next_value() override {
    const Heap head = xors().size();
    Heap* const last_seen = last_seen_.data();
    for_each_start(head,
                   [last_seen, head, others = xors().back()](Value before) { last_seen[others ^ before] = head; });
    const auto value = static_cast<Value>(
        std::find_if(last_seen_.begin(), last_seen_.end(), [&](Heap at) { return at != head; }) - last_seen_.begin());
    if (value == last_seen_.size()) {
      claim().reserve(last_seen_, 2 * value);
      last_seen_.resize(2 * last_seen_.size());
    }
    return value;
  }

  [[nodiscard]] double work_left(Heap last) override {
    return static_cast<double>(last - xors().size() + 1) * static_cast<double>(count_of_lengths_);
  }

  [[nodiscard]] const std::vector<std::uint64_t>& turns_by_change(Range heads) {
    if (counted_heads_ == heads) return turns_by_change_;
    (void)of(heads);
    counted_heads_.reset();
    turns_by_change_.assign(last_seen_.size(), 0);
    for (Heap head = heads.first; head <= heads.last; ++head) {
      for_each_start(head, [turns = turns_by_change_.data(),
                            all = xors()[static_cast<std::size_t>(head)]](Value before) { ++turns[all ^ before]; });
    }
    counted_heads_ = heads;
    return turns_by_change_;
  }

  std::vector<Range> lengths_;
  Heap listed_to_ = 0;
  Heap count_of_lengths_ = 0;
  std::vector<Heap> last_seen_ = {
      0};  ///< By value, below a power of two that is above all: the last head with that option.
  std::optional<Range> counted_heads_;
  std::vector<std::uint64_t> turns_by_change_;
};

}  // namespace

std::unique_ptr<CoinValues> make_tabled_coin_values(const CoinRule& rule, std::optional<Heap> limit, Budget& budget) {
  if (rule.kind() == CoinRule::Kind::runs) return std::make_unique<RunValues>(rule, limit, budget);
  return std::make_unique<SubsetValues>(rule, limit, budget);
}

}  // namespace nimber::detail
