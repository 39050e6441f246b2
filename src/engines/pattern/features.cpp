#include "engines/pattern/features.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/bits.hpp"
#include "core/divisors.hpp"

namespace nimber::detail {
namespace {

constexpr unsigned heap_bits = 64;
/// How many numbers have each count of factors 2, or of bits.
using CountsByBits = std::array<Heap, heap_bits + 1>;

CountsByBits twos_up_to(Heap last, Heap modulus, Heap residue) {
  CountsByBits counts{};
  for (unsigned twos = 0; twos < heap_bits; ++twos) {
    // Those numbers are an odd one times 2^twos, and their residues repeat after `modulus` of them.
    const Heap odd_numbers = (last >> twos) - (last >> twos >> 1);
    for (Heap index = 0; index < std::min(modulus, odd_numbers); ++index) {
      if (((2 * index + 1) << twos) % modulus == residue) counts[twos] += (odd_numbers - 1 - index) / modulus + 1;
    }
  }
  return counts;
}

CountsByBits bits_up_to(Heap last, Heap modulus, Heap residue) {
  // For each residue, the leading bits that are already below those of `last`.
  std::vector<CountsByBits> below(static_cast<std::size_t>(modulus));
  const auto at = [&](std::vector<CountsByBits>& table, Heap number) -> CountsByBits& {
    return table[static_cast<std::size_t>(number % modulus)];
  };
  for (unsigned bit = heap_bits; bit-- > 0;) {
    std::vector<CountsByBits> longer(below.size());
    for (Heap left = 0; left < modulus; ++left) {
      for (unsigned ones = 0; ones < heap_bits; ++ones) {
        at(longer, 2 * left)[ones] += at(below, left)[ones];
        at(longer, 2 * left + 1)[ones + 1] += at(below, left)[ones];
      }
    }
    if (const Heap leading = last >> bit; leading % 2 == 1) ++at(longer, leading - 1)[count_bits(leading - 1)];
    below = std::move(longer);
  }
  ++at(below, last)[count_bits(last)];
  return at(below, residue);
}

}  // namespace

Heap Features::of(Feature feature, Heap number, Budget& budget) {
  if (number == 0) return 0;
  if (feature == Feature::twos) return static_cast<Heap>(std::countr_zero(number));
  if (feature == Feature::lowest_bit) return number & (0 - number);
  if (feature == Feature::bits) return count_bits(number);
  constexpr std::uint64_t ticks_to_factor = 32;
  budget.tick(ticks_to_factor);
  const bool odd_only = feature == Feature::odd_primes || feature == Feature::distinct_odd_primes;
  std::vector<std::uint64_t> primes = prime_factors(odd_only ? number >> std::countr_zero(number) : number);
  if (feature == Feature::least_prime_index) return primes.empty() ? 0 : primes_.count_up_to(primes[0], budget);
  if (feature == Feature::primes || feature == Feature::odd_primes) return primes.size();
  return static_cast<Heap>(std::unique(primes.begin(), primes.end()) - primes.begin());
}

void count_by_feature(Feature feature, Range numbers, Heap modulus, Heap residue, FunctionRef<void(Heap, Heap)> visit) {
  const auto count_up_to = feature == Feature::bits ? bits_up_to : twos_up_to;
  const CountsByBits all = count_up_to(numbers.last, modulus, residue);
  const CountsByBits earlier = count_up_to(numbers.first - 1, modulus, residue);
  for (unsigned bits = 0; bits < heap_bits; ++bits) {
    if (all[bits] > earlier[bits])
      visit(feature == Feature::lowest_bit ? Heap{1} << bits : bits, all[bits] - earlier[bits]);
  }
}

}  // namespace nimber::detail
