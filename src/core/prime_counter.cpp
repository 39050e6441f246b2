#include "core/prime_counter.hpp"

#include <fmt/format.h>

#include "core/bits.hpp"
#include "nimber/errors.hpp"

namespace nimber::detail {

void PrimeCounter::sieve(std::size_t words, Budget& budget) {
  budget.require(Wide{words} * (sizeof(std::uint64_t) + sizeof(std::uint32_t)), "a sieve of primes");
  std::vector<std::uint64_t> bits(words, UINT64_MAX);
  const auto strike = [&](std::size_t bit) { bits[bit / 64] &= ~(std::uint64_t{1} << bit % 64); };
  strike(0);
  for (std::size_t odd = 3; odd * odd / 2 < 64 * words; odd += 2) {
    if ((bits[odd / 2 / 64] >> odd / 2 % 64 & 1U) == 0) continue;
    budget.check();
    for (std::size_t bit = odd * odd / 2; bit < 64 * words; bit += odd) strike(bit);
  }
  before_.assign(words, 0);
  for (std::size_t word = 1; word < words; ++word)
    before_[word] = before_[word - 1] + static_cast<std::uint32_t>(count_bits(bits[word - 1]));
  odd_primes_ = std::move(bits);
}

std::uint64_t PrimeCounter::count_up_to(std::uint64_t number, Budget& budget) {
  if (number < 2) return 0;
  if (number > largest) throw LimitError(fmt::format("primes are counted only up to 2^30, and not up to {}", number));
  const auto bit = static_cast<std::size_t>((number - 1) / 2);
  if (bit / 64 >= odd_primes_.size()) sieve(static_cast<std::size_t>(xor_range(bit / 64)), budget);
  return 1 + before_[bit / 64] + count_bits(odd_primes_[bit / 64] << (63 - bit % 64));
}

}  // namespace nimber::detail
