#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/function_ref.hpp"
#include "core/numbers.hpp"
#include "model/code.hpp"
#include "model/ranges.hpp"

namespace nimber::detail {

/// The amounts that a move may take: ranges, or an endless named set.
class TakeSet {
 public:
  enum class Kind : std::uint8_t { ranges, squares, primes, fibonacci, triangular, factorials, powers };

  /// What follows `sub:`, or another family's name, for errors.
  [[nodiscard]] static TakeSet parse(std::string_view text, std::string_view family = "sub");
  /// What follows `allbut:`.
  [[nodiscard]] static TakeSet parse_complement(std::string_view text);
  /// The set of a code of 0s and 3s that ends in [3], such as Nim's.
  [[nodiscard]] static std::optional<TakeSet> of_endless_code(const Code& code);

  [[nodiscard]] Kind kind() const { return kind_; }
  /// Rising, and no two touch. The last one ends at `max_heap` if only finitely many amounts are left out.
  [[nodiscard]] const std::vector<Range>& ranges() const { return ranges_; }
  [[nodiscard]] bool is_finite() const { return kind_ == Kind::ranges && ranges_.back().last != max_heap; }
  [[nodiscard]] bool is_cofinite() const { return kind_ == Kind::ranges && !is_finite(); }
  /// The amounts up to `most`, as rising ranges.
  bool for_each_range(Heap most, FunctionRef<bool(Range)> visit) const;
  [[nodiscard]] std::string text() const;

 private:
  TakeSet(Kind kind, std::vector<Range> ranges, Heap base = 0) : kind_(kind), ranges_(std::move(ranges)), base_(base) {}

  /// Of a named set: the amount after `take`, which is number `count`, and follows `previous`.
  [[nodiscard]] Wide next_amount(Heap take, Heap count, Heap previous) const;

  Kind kind_;
  std::vector<Range> ranges_;
  Heap base_;  ///< Of the powers.
};

}  // namespace nimber::detail
