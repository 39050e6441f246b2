#pragma once

#include "core/text.hpp"
#include "verify/proofs/play.hpp"

// A claim's hints are one word, with an item for each move in turn. `-` says that the parts which the move leaves are
// listed. Else the item is the code of a reply: its remainder by 52 as a letter, after any quotient in decimal.

namespace nimber::detail::proofs {

inline constexpr MoveCode no_reply = UINT64_MAX;
/// Begins the hint of a claim that rests on a pairing.
inline constexpr char pairing_mark = '=';

inline void write_hint(MoveCode reply, std::string& hints) {
  if (reply == no_reply) {
    hints += '-';
    return;
  }
  if (reply >= 52) hints += std::to_string(reply / 52);
  hints += static_cast<char>(reply % 52 < 26 ? 'a' + reply % 52 : 'A' + reply % 52 - 26);
}

/// Takes the first item off.
[[nodiscard]] inline MoveCode take_hint(std::string_view& hints) {
  constexpr std::size_t most_digits = 17;
  MoveCode quotient = 0;
  std::size_t at = 0;
  for (; at < hints.size() && at < most_digits && is_digit(hints[at]); ++at)
    quotient = 10 * quotient + static_cast<unsigned>(hints[at] - '0');
  if (at == hints.size()) throw Flaw("it has fewer hints than moves");
  const char letter = hints[at];
  hints.remove_prefix(at + 1);
  if (letter == '-' && at == 0) return no_reply;
  if (letter >= 'a' && letter <= 'z') return 52 * quotient + static_cast<unsigned>(letter - 'a');
  if (letter >= 'A' && letter <= 'Z') return 52 * quotient + static_cast<unsigned>(letter - 'A' + 26);
  throw Flaw("its hints cannot be read");
}

}  // namespace nimber::detail::proofs
