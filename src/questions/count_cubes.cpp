#include <bit>

#include "core/bits.hpp"
#include "questions/count.hpp"

// A cube is the set of values with some bits fixed and the others free. A progression whose step is a power of 2 is a
// few cubes, and the XOR of two cubes is one, with each of its values made equally often. So the XORs of a few heaps
// can be multiplied out, however large the values are.

namespace nimber::detail {
namespace {

constexpr Heap most_heaps_by_cubes = 64;
/// Some seconds each.
constexpr double most_products = 1e7;
constexpr double most_meetings = 1e9;
constexpr std::size_t bytes_of_cube = 128;

struct Cube {
  Value fixed;  ///< 0 in the free bits.
  Value free;

  friend bool operator<(Cube a, Cube b) { return std::tie(a.fixed, a.free) < std::tie(b.fixed, b.free); }
};

/// Each with the count of ways to make any one of its values.
using Cubes = std::vector<std::pair<Cube, Big>>;

std::optional<Cubes> cubes_of(const ValueCounts& values) {
  std::map<Cube, Big> cubes;
  for (const auto& [progression, heaps] : values.entries()) {
    const Value step = std::max<Value>(progression.step, 1);
    if (count_bits(step) != 1) return std::nullopt;
    const Value end = progression.first / step + progression.terms;
    for (Value at = progression.first / step; at < end;) {
      const int bits = std::min(std::countr_zero(at), 63 - std::countl_zero(end - at));
      cubes[{at * step + progression.first % step, ((Value{1} << bits) - 1) * step}] += heaps;
      at += Value{1} << bits;
    }
  }
  return Cubes(cubes.begin(), cubes.end());
}

double pairs_of(const Cubes& a, const Cubes& b) {
  return static_cast<double>(a.size()) * static_cast<double>(b.size());
}

Cubes product_of(const Cubes& left, const Cubes& right, Budget& budget) {
  std::map<Cube, Big> cubes;
  for (const auto& [a, ways_to_a] : left) {
    budget.check();
    budget.require(Wide{cubes.size() + right.size()} * 2 * bytes_of_cube, "the XORs of these heaps");
    for (const auto& [b, ways_to_b] : right) {
      const Value free = a.free | b.free;
      cubes[{(a.fixed ^ b.fixed) & ~free, free}] += ways_to_a * ways_to_b << count_bits(a.free & b.free);
    }
  }
  return {cubes.begin(), cubes.end()};
}

/// The ways to make the value 0 in their product.
Big ways_to_cancel(const Cubes& left, const Cubes& right, Budget& budget) {
  Big ways = 0;
  for (const auto& [a, ways_to_a] : left) {
    budget.tick(right.size());
    for (const auto& [b, ways_to_b] : right) {
      if (((a.fixed ^ b.fixed) & ~(a.free | b.free)) == 0) ways += ways_to_a * ways_to_b << count_bits(a.free & b.free);
    }
  }
  return ways;
}

/// The count of multisets of `heaps` heaps, times `heaps`!, as a polynomial in the weight of count.cpp. Power j of the
/// weight then stands for the count of ordered positions of j heaps.
std::vector<Big> multiset_polynomial(Heap heaps, const Big& all) {
  std::vector<Big> before;
  std::vector<Big> current = {1};
  for (Heap k = 0; k < heaps; ++k) {
    std::vector<Big> next = current;
    next.insert(next.begin(), 0);
    for (std::size_t power = 0; power < before.size(); ++power) next[power] += before[power] * k * (all + k - 1);
    before = std::exchange(current, std::move(next));
  }
  return current;
}

}  // namespace

std::optional<PositionCount> count_by_cubes(const ValueCounts& values, const CountOptions& options, Budget& budget) {
  const Big all = Big(options.to - options.from) + 1;
  if (options.heaps == 1) {
    Big lost = 0;
    for (const auto& [progression, heaps] : values.entries()) lost += progression.first == 0 ? heaps : 0;
    return count_of(all, lost, options, budget);
  }
  const std::optional<Cubes> one = options.heaps <= most_heaps_by_cubes ? cubes_of(values) : std::nullopt;
  if (!one) return std::nullopt;
  const auto heaps = static_cast<std::size_t>(options.heaps);
  std::vector<Cubes> powers = {{{Cube{0, 0}, Big(1)}}};
  for (double products = 0; 2 * (powers.size() - 1) < heaps;) {
    products += pairs_of(powers.back(), *one);
    if (products > most_products) return std::nullopt;
    powers.push_back(product_of(powers.back(), *one, budget));
  }
  if (pairs_of(powers[heaps / 2], powers.back()) > most_meetings) return std::nullopt;

  std::vector<Big> shares(heaps + 1);
  shares.back() = 1;
  if (options.unordered) shares = multiset_polynomial(heaps, all);
  Big positions = 0;
  Big lost = 0;
  Big orders = 1;
  for (std::size_t j = 0; j <= heaps; ++j) {
    if (options.unordered && j > 0) orders *= j;
    if (shares[j] == 0) continue;
    positions += shares[j] * pow(all, static_cast<unsigned>(j));
    lost += shares[j] * ways_to_cancel(powers[j / 2], powers[j - j / 2], budget);
  }
  return count_of(positions / orders, lost / orders, options, budget);
}

}  // namespace nimber::detail
