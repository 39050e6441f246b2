#pragma once

#include <cstdint>
#include <string>

// Numbers at seven bits a byte, for exact keys that are mostly small.

namespace nimber::detail {

inline void append_number(std::string& key, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) key += static_cast<char>(number | 0x80U);
  key += static_cast<char>(number);
}

inline std::uint64_t take_number(const char*& at) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*at++);
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return number;
  }
}

}  // namespace nimber::detail
