#include "games/coins/coin_values.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "nimber/errors.hpp"

namespace nimber::detail {
namespace {

bool visit_coins(std::initializer_list<Heap> places, TurnVisitor visit) {
  std::array<Range, 3> turn{};
  std::size_t count = 0;
  for (const Heap place : places) {
    if (place > 0) turn[count++] = {place, place};
  }
  return visit(std::span(turn).first(count));
}

/// Twins, Turtles and Ruler. A turn is a head and one lower number, and its change tells the XOR of the two. So the
/// turns with a change are those of the heads that fall when they are XORed with that, as in Nim.
class PairedValues final : public CoinValues {
 public:
  using CoinValues::CoinValues;

  bool for_each_turn_worth(Range heads, Value change, TurnVisitor visit) override {
    return falling(heads, change).for_each([&](Heap number) {
      budget().tick();
      const Heap lower = number ^ distance(change);
      const Range run{lower + 1, number};
      return rule().is_ruler() ? visit({&run, 1}) : visit_coins({number + offset(), lower + offset()}, visit);
    });
  }
  [[nodiscard]] Wide count_turns_worth(Range heads, Value change) override { return falling(heads, change).count(); }

 private:
  /// From a place to its number.
  [[nodiscard]] Heap offset() const { return rule().kind() == CoinRule::Kind::twins ? 1 : 0; }

  /// In Ruler the run after p up to h is worth the Gray code of p XOR h, and this undoes that.
  [[nodiscard]] Heap distance(Value change) const {
    for (unsigned shift = 1; shift < 64 && rule().is_ruler(); shift *= 2) change ^= change >> shift;
    return change;
  }
  [[nodiscard]] FallingNumbers falling(Range heads, Value change) const {
    return {{excess(heads.first, offset()), excess(heads.last, offset())}, distance(change)};
  }
};

/// A move turns the head alone.
class SingleValues final : public CoinValues {
 public:
  using CoinValues::CoinValues;

  bool for_each_turn_worth(Range heads, Value change, TurnVisitor visit) override {
    return change != 1 || CoinValues::for_each_turn_worth(heads, change, visit);
  }
  [[nodiscard]] Wide count_turns_worth(Range heads, Value change) override { return change == 1 ? heads.size() : 0; }
};

/// Place n is worth twice n - 1 and a bit that makes the count of 1s odd. So the other coins of a turn are one if they
/// must XOR to an odd count of 1s, and else two or none.
class MockTurtleValues final : public CoinValues {
 public:
  using CoinValues::CoinValues;

 private:
  bool for_each_turn_of(Heap head, Value change, TurnVisitor visit) override {
    const Value others = change ^ of({head, head});
    if (others == 0) return visit_coins({head}, visit);
    if (__builtin_parityll(others) != 0) return others / 2 >= head - 1 || visit_coins({head, others / 2 + 1}, visit);
    return pairs_below(head, others).for_each([&](Heap upper) {
      return visit_coins({head, upper + 1, (upper ^ others / 2) + 1}, visit);
    });
  }

  [[nodiscard]] Wide count_turns_of(Heap head, Value change) override {
    const Value others = change ^ of({head, head});
    if (others == 0 || __builtin_parityll(others) != 0) return CoinValues::count_turns_of(head, change);
    return pairs_below(head, others).count();
  }

  /// The upper one of each pair, less 1.
  static FallingNumbers pairs_below(Heap head, Value others) { return {{0, excess(head, 2)}, others / 2}; }
};

}  // namespace

Value CoinValues::change_by(Turn turn) {
  Value change = 0;
  for (const Range run : turn) change ^= of(run);
  return change;
}

void CoinValues::check_effort(std::uint64_t first_tick) const {
  constexpr std::uint64_t most_ticks = 1U << 29;
  if (budget_.ticks() - first_tick > most_ticks)
    throw LimitError("these coins have too many moves to look through them all");
}

bool CoinValues::for_each_turn_worth(Range heads, Value change, TurnVisitor visit) {
  // A head whose value has the change's highest bit can fall by it. Where a range has that bit, so has one half.
  const Value bit = FallingNumbers::highest_bit(change);
  Range sure = heads;
  while (sure.size() > 1 && (of(sure) & bit) != 0) {
    const Range lower{sure.first, sure.first + sure.size() / 2 - 1};
    sure = (of(lower) & bit) != 0 ? lower : Range{lower.last + 1, sure.last};
  }
  const std::uint64_t first_tick = budget_.ticks();
  for (Heap tried = 0; tried < heads.size(); ++tried) {
    budget_.tick(8);
    check_effort(first_tick);
    const Heap head = heads.first + (sure.first - heads.first + tried) % heads.size();
    if (head > 0 && !for_each_turn_of(head, change, visit)) return false;
  }
  return true;
}

Wide CoinValues::count_turns_worth(Range heads, Value change) {
  Wide count = 0;
  const std::uint64_t first_tick = budget_.ticks();
  for (Heap head = std::max<Heap>(heads.first, 1); head <= heads.last; ++head) {
    budget_.tick(8);
    check_effort(first_tick);
    count += count_turns_of(head, change);
  }
  return count;
}

void CoinValues::for_each_change(Range heads, FunctionRef<void(Value, std::uint64_t)> visit) {
  const std::uint64_t first_tick = budget_.ticks();
  for (Heap head = heads.first; head <= heads.last; ++head) {
    rule_.for_each_turn(head, budget_, [&](Turn turn) {
      check_effort(first_tick);
      visit(change_by(turn), 1);
      return true;
    });
    budget_.tick();
    check_effort(first_tick);
  }
}

double CoinValues::count_turns(Range heads) const {
  const auto last = static_cast<double>(heads.last);
  if (rule_.kind() != CoinRule::Kind::runs)
    return static_cast<double>(heads.size()) * std::pow(last, static_cast<double>(rule_.most() - 1));
  double lengths = 0;
  rule_.lengths().for_each_range(heads.last, [&](Range allowed) {
    lengths += static_cast<double>(allowed.size());
    return true;
  });
  return static_cast<double>(heads.size()) * lengths;
}

bool CoinValues::for_each_turn_of(Heap head, Value change, TurnVisitor visit) {
  return rule_.for_each_turn(head, budget_, [&](Turn turn) { return change_by(turn) != change || visit(turn); });
}

Wide CoinValues::count_turns_of(Heap head, Value change) {
  Wide count = 0;
  for_each_turn_of(head, change, [&](Turn) { return ++count != 0; });
  return count;
}

std::unique_ptr<CoinValues> make_coin_values(const CoinRule& rule, std::optional<Heap> limit, Budget& budget) {
  if (!rule.value_up_to(0)) return make_tabled_coin_values(rule, limit, budget);
  if (rule.is_up_to(1)) return std::make_unique<SingleValues>(rule, budget);
  if (rule.is_up_to(3)) return std::make_unique<MockTurtleValues>(rule, budget);
  return std::make_unique<PairedValues>(rule, budget);
}

}  // namespace nimber::detail
