#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace nimber {

/// The size of a heap, from 0 to `max_heap`.
using Heap = std::uint64_t;
inline constexpr Heap max_heap = (Heap{1} << 63) - 1;

/// A Sprague-Grundy value.
using Value = std::uint64_t;

/// The result of best play for the player to move. Only a game with cycles has draws.
enum class Outcome : std::uint8_t { lose, win, draw };

/// Fills the start of a buffer and returns the count of bytes, which is 0 only at the end.
using Reader = std::function<std::size_t(std::span<char>)>;
/// Takes a text piece by piece.
using Writer = std::function<void(std::string_view)>;

}  // namespace nimber
