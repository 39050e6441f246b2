#pragma once

#include <utility>

#include "nimber/types.hpp"

// With XOR as their sum, the numbers below 2^(2^k) are a field  (Conway's nimbers).

namespace nimber::detail {

[[nodiscard]] Value nim_product(Value a, Value b);
/// Of a number other than 0.
[[nodiscard]] Value nim_inverse(Value a);

/// Factors of `change`, each of which has its highest bit in `a` or `b` respectively, so that XORing it lowers that.
/// They exist whenever the product of `a` and `b` has the highest bit of `change`, which it must.
[[nodiscard]] std::pair<Value, Value> lowering_factors(Value a, Value b, Value change);

}  // namespace nimber::detail
