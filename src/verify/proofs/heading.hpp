#pragma once

#include "verify/proofs/stated_sets.hpp"

namespace nimber::detail::proofs {

// The first lines of the two formats. Ours goes on with its version.
inline constexpr std::string_view proof_signature = "nimber proof ";
inline constexpr std::string_view glop_signature = "[Positions+Nimber]";
inline constexpr unsigned proof_version = 1;

/// The rules that a certificate states. docs/certificates.md has the format.
class Heading {
 public:
  /// Takes a line that ends in `;`. Throws `Flaw`.
  void read(std::string_view line);
  /// After the last. Throws `Flaw` if they have named no game.
  void finish();

  /// The game, for any but normal play on `sets`. It refers to this heading.
  [[nodiscard]] std::unique_ptr<TextPlay> text_play(Budget& budget) const;
  [[nodiscard]] std::string describe(std::string_view position) const;

  bool is_misere = false;
  bool is_sprouts = false;
  std::optional<StatedSets> sets;

 private:
  unsigned lines_ = 0;
};

}  // namespace nimber::detail::proofs
