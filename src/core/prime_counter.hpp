#pragma once

#include <cstdint>
#include <vector>

#include "core/budget.hpp"

namespace nimber::detail {

/// Counts primes with a sieve that grows as it is asked.
class PrimeCounter {
 public:
  /// The sieve then has 96 MB, and takes some seconds.
  static constexpr std::uint64_t largest = 1U << 30;

  /// The primes up to `number`, itself included. Throws `LimitError` above `largest`.
  [[nodiscard]] std::uint64_t count_up_to(std::uint64_t number, Budget& budget);

 private:
  void sieve(std::size_t words, Budget& budget);

  std::vector<std::uint64_t> odd_primes_;  ///< Bit i is set if 2 i + 1 is prime.
  std::vector<std::uint32_t> before_;      ///< The bits set in all earlier words.
};

}  // namespace nimber::detail
