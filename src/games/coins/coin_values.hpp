#pragma once

#include <memory>

#include "games/coins/coin_rule.hpp"

namespace nimber::detail {

/// The values of the places of a row under one rule, and the turns that change a row's value by a wanted amount. A
/// turn's *change* is the XOR of the values of its coins, whichever side they show. It is never 0.
class CoinValues {
 public:
  /// The rule must outlive it.
  CoinValues(const CoinRule& rule, Budget& budget) : rule_(rule), budget_(budget) {}
  CoinValues(const CoinValues&) = delete;
  CoinValues& operator=(const CoinValues&) = delete;
  virtual ~CoinValues() = default;

  /// Place 0 is no coin.
  [[nodiscard]] Value of(Range places) { return up_to(places.last) ^ up_to(excess(places.first, 1)); }
  [[nodiscard]] Value change_by(Turn turn);

  /// Of the turns whose head is among `heads`. The first comes at once if the XOR of `heads` has the change's highest
  /// bit.
  virtual bool for_each_turn_worth(Range heads, Value change, TurnVisitor visit);
  [[nodiscard]] virtual Wide count_turns_worth(Range heads, Value change);
  /// Visits the changes of all those turns, each with a count of turns; one change may come more than once.
  virtual void for_each_change(Range heads, FunctionRef<void(Value, std::uint64_t)> visit);
  /// Roughly.
  [[nodiscard]] double count_turns(Range heads) const;

  /// Throws `LimitError` once a look through turns, begun at that tick of the budget, has taken some seconds.
  void check_effort(std::uint64_t first_tick) const;

 protected:
  /// The XOR of the values of places 1 to `last`.
  [[nodiscard]] virtual Value up_to(Heap last) { return rule_.value_up_to(last).value_or(0); }
  /// By default it tries every turn.
  virtual bool for_each_turn_of(Heap head, Value change, TurnVisitor visit);
  [[nodiscard]] virtual Wide count_turns_of(Heap head, Value change);

  [[nodiscard]] const CoinRule& rule() const { return rule_; }
  [[nodiscard]] Budget& budget() const { return budget_; }

 private:
  const CoinRule& rule_;
  Budget& budget_;
};

/// `limit` is the last place whose value may be computed.
[[nodiscard]] std::unique_ptr<CoinValues> make_coin_values(const CoinRule& rule, std::optional<Heap> limit,
                                                           Budget& budget);
/// For a rule with no closed form.
[[nodiscard]] std::unique_ptr<CoinValues> make_tabled_coin_values(const CoinRule& rule, std::optional<Heap> limit,
                                                                  Budget& budget);

}  // namespace nimber::detail
