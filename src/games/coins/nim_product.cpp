#include "games/coins/nim_product.hpp"

#include <array>

#include "core/numbers.hpp"
#include "model/ranges.hpp"

// A number of 2h bits is x1 F + x0, where F = 2^h and both halves lie in the field below F. There F F = F + F / 2.

namespace nimber::detail {
namespace {

constexpr Value low_half(Value number, unsigned half) { return number & ((Value{1} << half) - 1); }

template <class Product>
Value product_by_halves(Value a, Value b, unsigned half, const Product& times) {
  const Value lows = times(low_half(a, half), low_half(b, half));
  const Value sums = times(low_half(a, half) ^ a >> half, low_half(b, half) ^ b >> half);
  return (sums ^ lows) << half ^ lows ^ times(times(a >> half, b >> half), Value{1} << (half - 1));
}

/// Half the bits of the least field that holds a number above 1.
unsigned half_for(Value number) {
  unsigned half = 1;
  while (half < 32 && number >> (2 * half) != 0) half *= 2;
  return half;
}

using ByteProducts = std::array<std::array<std::uint8_t, 256>, 256>;

const ByteProducts& byte_products() {
  static const ByteProducts table = [] {
    ByteProducts products{};
    products[1][1] = 1;
    for (unsigned half = 1; half <= 4; half *= 2) {
      for (Value a = 0; a >> (2 * half) == 0; ++a) {
        for (Value b = 0; b >> (2 * half) == 0; ++b)
          products[a][b] = static_cast<std::uint8_t>(
              product_by_halves(a, b, half, [&](Value x, Value y) { return Value{products[x][y]}; }));
      }
    }
    return products;
  }();
  return table;
}

Value nim_quotient(Value a, Value b) { return nim_product(a, nim_inverse(b)); }

/// Squaring 64 times is the identity.
Value nim_square_root(Value number) {
  for (int times = 1; times < 64; ++times) number = nim_product(number, number);
  return number;
}

/// An x with x x + x = `wanted`, which is below 2^63. That map is linear, and lowers a highest bit by one place.
Value root_of_quadratic(Value wanted) {
  Value root = 0;
  while (wanted != 0) {
    const Value bit = 2 * FallingNumbers::highest_bit(wanted);
    root |= bit;
    wanted ^= nim_product(bit, bit) ^ bit;
  }
  return root;
}

/// Factors with the highest bits `a` and `b`, whose own product has the highest bit of `change`.
std::pair<Value, Value> factors_with_bits(Value a, Value b, Value change) {
  if (a < b) {
    const auto [second, first] = factors_with_bits(b, a, change);
    return {first, second};
  }
  if (b == 1) return {change, 1};
  const unsigned half = half_for(a);
  const Value high = change >> half;
  if (b >> half == 0) {
    const auto [upper, second] = factors_with_bits(a >> half, b, high);
    return {upper << half | nim_quotient(low_half(change, half), second), second};
  }
  // Factors u (F + x) and v (F + y) multiply to u v ((1 + x + y) F + F / 2 + x y).
  const Value half_of_f = Value{1} << (half - 1);
  const auto wanted_product = [&](Value u, Value v) {
    return nim_quotient(low_half(change, half), nim_product(u, v)) ^ half_of_f;
  };
  const auto factor = [&](Value upper, Value x) { return upper << half | nim_product(upper, x); };
  if (high != 0) {
    // With u v as the high half, x = y.
    const auto [u, v] = factors_with_bits(a >> half, b >> half, high);
    const Value x = nim_square_root(wanted_product(u, v));
    return {factor(u, x), factor(v, x)};
  }
  // Else y = x + 1, and x (x + 1) takes the lower half of all values. Some u and v ask for one of those; about half do.
  for (std::uint64_t attempt = 0;; attempt += 2) {
    const Value u = a >> half | mix_bits(attempt) % (a >> half);
    const Value v = b >> half | mix_bits(attempt + 1) % (b >> half);
    if (wanted_product(u, v) >= half_of_f) continue;
    const Value x = root_of_quadratic(wanted_product(u, v));
    return {factor(u, x), factor(v, x ^ 1U)};
  }
}

}  // namespace

Value nim_product(Value a, Value b) {
  if (a < 2 || b < 2) return a * b;
  if ((a | b) < 256) return byte_products()[static_cast<std::size_t>(a)][static_cast<std::size_t>(b)];
  return product_by_halves(a, b, half_for(a | b), nim_product);
}

Value nim_inverse(Value a) {
  if (a < 2) return a;
  // A number times its conjugate, in which F + 1 stands for F, lies in the field below.
  const unsigned half = half_for(a);
  const Value conjugate = a ^ a >> half;
  return nim_quotient(conjugate, nim_product(a, conjugate));
}

std::pair<Value, Value> lowering_factors(Value a, Value b, Value change) {
  // The product is the XOR of those of their bits, so one of these has the bit.
  const auto bit_of = [wanted = FallingNumbers::highest_bit(change)](Value number, Value other) {
    while ((nim_product(FallingNumbers::highest_bit(number), other) & wanted) == 0)
      number ^= FallingNumbers::highest_bit(number);
    return FallingNumbers::highest_bit(number);
  };
  const Value of_a = bit_of(a, b);
  return factors_with_bits(of_a, bit_of(b, of_a), change);
}

}  // namespace nimber::detail
