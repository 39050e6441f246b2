#pragma once

#include <algorithm>

#include "verify/proofs/hints.hpp"
#include "verify/proofs/set_play.hpp"

// What the writer of a proof can do with sets, and not with other parts.

namespace nimber::detail {

/// The hint of a pairing of the part, or nothing. It tries a half turn, and on large parts the stated symmetries.
template <class Set>
[[nodiscard]] std::string pairing_hint(proofs::SetPlay<Set>& play, const Set& part) {
  const unsigned size = proofs::size_of(part);
  if (size % 2 == 1) return {};
  std::string hint;
  const auto pairs = [&](const auto& partner_of) {
    for (Set rest = part; !proofs::is_empty(rest); rest &= ~proofs::singleton<Set>(proofs::first_of(rest))) {
      const unsigned a = proofs::first_of(rest);
      if (!proofs::holds(part, partner_of(a)) || partner_of(a) == a ||
          proofs::holds(play.game().neighbours[a], partner_of(a)))
        return false;
    }
    typename proofs::SetPlay<Set>::Partners partners{};
    proofs::for_each_element(part, [&](unsigned a) { partners[a] = static_cast<std::uint8_t>(partner_of(a)); });
    if (!play.is_pairing(part, partners)) return false;
    proofs::for_each_element(
        part, [&](unsigned a) { (hint += hint.empty() ? proofs::pairing_mark : ',') += std::to_string(partners[a]); });
    return true;
  };
  const unsigned ends = proofs::first_of(part) + proofs::last_of(part);
  if (pairs([&](unsigned a) { return ends - a; }) || play.game().stride != 0 || 2 * size < play.game().elements)
    return hint;
  for (const proofs::StatedSets::Symmetry& symmetry : play.game().symmetries) {
    if (pairs([&](unsigned a) { return symmetry.to[a]; })) break;
  }
  return hint;
}
[[nodiscard]] inline std::string pairing_hint(proofs::TextPlay& /*play*/, const std::string& /*part*/) { return {}; }

/// Gives the moves of a part marks that are the same for all parts with its key.
template <class Set>
[[nodiscard]] auto marker_of_moves(proofs::SetPlay<Set>& play, const Set& part) {
  return [&play, image = play.images().chosen(play.trimmed(part))](proofs::MoveCode code) -> std::uint64_t {
    const unsigned a = play.images().place(image, proofs::first_of(play.move(code).needs)) % 256;
    const unsigned b = play.images().place(image, proofs::last_of(play.move(code).needs)) % 256;
    return std::min(a, b) * 256 + std::max(a, b);
  };
}
[[nodiscard]] inline auto marker_of_moves(proofs::TextPlay& /*play*/, const std::string& /*part*/) {
  return [](proofs::MoveCode code) { return code; };
}

/// Whether the two moves may be made in the other order too.
template <class Set>
[[nodiscard]] bool commute(proofs::SetPlay<Set>& play, proofs::MoveCode first, proofs::MoveCode second) {
  return proofs::is_empty(play.move(first).needs & play.move(second).takes);
}
[[nodiscard]] inline bool commute(proofs::TextPlay& /*play*/, proofs::MoveCode /*first*/, proofs::MoveCode /*second*/) {
  return false;
}

}  // namespace nimber::detail
