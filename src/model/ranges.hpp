#pragma once

#include <bit>

#include "nimber/types.hpp"

namespace nimber::detail {

/// The numbers from `first` to `last`.
struct Range {
  Heap first;
  Heap last;

  [[nodiscard]] constexpr Heap size() const { return last - first + 1; }
  [[nodiscard]] constexpr bool holds(Heap number) const { return first <= number && number <= last; }
  friend constexpr bool operator==(Range a, Range b) { return a.first == b.first && a.last == b.last; }
};

/// `3`, or `3..5`. `place` names it in an error.
[[nodiscard]] Range parse_range(std::string_view word, std::string_view place, std::string_view dots = "..");

/// The XOR of the numbers below `end`. Each four from a multiple of four cancel.
[[nodiscard]] constexpr Value xor_below(Heap end) { return (end % 2 == 1 ? end - 1 : 0) ^ (end / 2 % 2); }

/// The numbers of a range that fall when they are XORed with a change: those that have its highest bit.
class FallingNumbers {
 public:
  /// The range ends at or below `max_heap`.
  FallingNumbers(Range range, Value change) : range_(range), bit_(highest_bit(change)) {}

  [[nodiscard]] Heap count() const { return bit_ == 0 ? 0 : count_below(range_.last + 1) - count_below(range_.first); }

  template <class Visitor>
  bool for_each(const Visitor& visit) const {
    for (Heap number = next(range_.first); bit_ != 0 && number <= range_.last; number = next(number + 1)) {
      if (!visit(number)) return false;
    }
    return true;
  }

  /// 0 for 0.
  [[nodiscard]] static constexpr Value highest_bit(Value value) {
    return value == 0 ? 0 : Value{1} << (63 - std::countl_zero(value));
  }

 private:
  [[nodiscard]] Heap next(Heap from) const { return (from & bit_) != 0 ? from : (from & ~(bit_ - 1)) | bit_; }
  [[nodiscard]] Heap count_below(Heap end) const {
    return end / bit_ / 2 * bit_ + ((end & bit_) != 0 ? end % bit_ : 0);
  }

  Range range_;
  Value bit_;
};

}  // namespace nimber::detail
