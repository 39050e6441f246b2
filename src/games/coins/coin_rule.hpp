#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/budget.hpp"
#include "model/take_set.hpp"

namespace nimber::detail {

/// The places, from 1, that a move turns in a row: runs that do not overlap, from right to left. The first ends with
/// the *head*, which goes from heads to tails.
using Turn = std::span<const Range>;
using TurnVisitor = FunctionRef<bool(Turn)>;

/// Which coins of a row a move may turn.
class CoinRule {
 public:
  enum class Kind : std::uint8_t { twins, up_to, runs };

  /// A name such as `turtles`, `upto:4` or `runs:1,3`.
  [[nodiscard]] static CoinRule parse(std::string_view text);
  /// Turns the head alone. A row is the product of its rule with this one, on a single place.
  [[nodiscard]] static CoinRule single() { return {Kind::up_to, 1}; }

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_up_to(Heap most) const { return kind_ == Kind::up_to && most_ == most; }
  [[nodiscard]] bool is_ruler() const;
  /// Under `up_to`: the most coins that a move turns.
  [[nodiscard]] Heap most() const { return most_; }
  /// Under `runs`.
  [[nodiscard]] const TakeSet& lengths() const { return *lengths_; }
  [[nodiscard]] std::string text() const;

  /// The definition.
  bool for_each_turn(Heap head, Budget& budget, TurnVisitor visit) const;
  /// Throws `InputError` with the reason, unless it may be turned. No two of its runs touch. `noun` is "coin" in a row.
  void check(Turn turn, std::string_view noun) const;

  /// The XOR of the values of places 1 to `last`, where a theorem gives it.
  [[nodiscard]] std::optional<Value> value_up_to(Heap last) const;
  /// What a lone head at place n is worth, in words.
  [[nodiscard]] std::string law() const;

 private:
  CoinRule(Kind kind, Heap most, std::optional<TakeSet> lengths = {})
      : kind_(kind), most_(most), lengths_(std::move(lengths)) {}

  bool for_each_subset(Heap head, Budget& budget, TurnVisitor visit) const;

  Kind kind_;
  Heap most_;
  std::optional<TakeSet> lengths_;
};

}  // namespace nimber::detail
