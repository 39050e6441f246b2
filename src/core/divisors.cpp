#include "core/divisors.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/multiprecision/integer.hpp>
#include <cmath>
#include <numeric>

#include "core/numbers.hpp"

namespace nimber::detail {
namespace {

std::uint64_t times_modulo(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
  return static_cast<std::uint64_t>(Wide{a} * b % modulus);
}

bool passes_miller_rabin(std::uint64_t number, std::uint64_t base) {
  const int twos = std::countr_zero(number - 1);
  std::uint64_t power = boost::multiprecision::powm(base, (number - 1) >> twos, number);
  if (power == 1) return true;
  for (int i = 1; i < twos && power != number - 1; ++i) power = times_modulo(power, power, number);
  return power == number - 1;
}

/// Pollard's rho.
std::uint64_t some_factor(std::uint64_t composite) {
  for (std::uint64_t increment = 1;; ++increment) {
    const auto next = [&](std::uint64_t x) {
      return static_cast<std::uint64_t>((Wide{x} * x + increment) % composite);
    };
    std::uint64_t factor = 1;
    for (std::uint64_t slow = 2, fast = 2; factor == 1;) {
      slow = next(slow);
      fast = next(next(fast));
      factor = std::gcd(slow > fast ? slow - fast : fast - slow, composite);
    }
    if (factor != composite) return factor;
  }
}

constexpr std::uint64_t trials_end = 4096;

/// Multiplying by the inverse of an odd prime modulo 2^64 gives the quotient of each of its multiples, and so a larger
/// number for anything else. That takes a cycle, where a division takes dozens.
struct TrialPrime {
  std::uint64_t prime;
  std::uint64_t inverse;
  std::uint64_t largest_quotient;
};

const std::vector<TrialPrime>& trial_primes() {
  static const std::vector<TrialPrime> all = [] {
    std::vector<TrialPrime> found;
    for (std::uint64_t odd = 3; odd < trials_end; odd += 2) {
      const auto divides = [&](const TrialPrime& trial) { return odd * trial.inverse <= trial.largest_quotient; };
      // A composite below 4096 has one of the first 17 odd primes as a factor.
      if (std::any_of(found.begin(), found.begin() + std::min<std::ptrdiff_t>(std::ssize(found), 17), divides))
        continue;
      // Each of Newton's steps doubles the bits that are right, from three.
      std::uint64_t inverse = odd;
      for (int step = 0; step < 5; ++step) inverse *= 2 - odd * inverse;
      found.push_back({odd, inverse, UINT64_MAX / odd});
    }
    return found;
  }();
  return all;
}

}  // namespace

bool is_prime(std::uint64_t number) {
  // Together these bases expose every composite below 2^64 (Sorenson and Webster).
  constexpr std::array<std::uint64_t, 12> bases = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  for (const std::uint64_t base : bases) {
    if (number % base == 0) return number == base;
  }
  return number > 1 &&
         std::all_of(bases.begin(), bases.end(), [&](std::uint64_t base) { return passes_miller_rabin(number, base); });
}

std::vector<std::uint64_t> prime_factors(std::uint64_t number) {
  std::vector<std::uint64_t> primes;
  if (number == 0) return primes;
  primes.reserve(8);
  for (; number % 2 == 0; number /= 2) primes.push_back(2);
  for (const TrialPrime& trial : trial_primes()) {
    if (trial.prime * trial.prime > number) break;
    for (; number * trial.inverse <= trial.largest_quotient; number *= trial.inverse) primes.push_back(trial.prime);
  }
  if (number < trials_end * trials_end) {
    if (number > 1) primes.push_back(number);
    return primes;
  }
  for (std::vector<std::uint64_t> unsplit = {number}; !unsplit.empty();) {
    const std::uint64_t part = unsplit.back();
    unsplit.pop_back();
    if (part < trials_end * trials_end || is_prime(part)) {
      primes.push_back(part);
    } else {
      const std::uint64_t factor = some_factor(part);
      unsplit.insert(unsplit.end(), {factor, part / factor});
    }
  }
  std::sort(primes.begin(), primes.end());
  return primes;
}

std::vector<std::uint64_t> divisors(std::uint64_t number) {
  if (number == 0) return {};
  std::vector<std::uint64_t> found = {1};
  std::size_t newest = 0;
  std::uint64_t previous = 0;
  for (const std::uint64_t prime : prime_factors(number)) {
    const std::size_t first = prime == previous ? newest : 0;
    newest = found.size();
    for (std::size_t i = first; i < newest; ++i) found.push_back(found[i] * prime);
    previous = prime;
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::uint64_t integer_root(std::uint64_t number) {
  auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(number)));
  while (Wide{root} * root > number) --root;
  while (Wide{root + 1} * (root + 1) <= number) ++root;
  return root;
}

}  // namespace nimber::detail
