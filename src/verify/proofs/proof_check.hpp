#pragma once

#include <string>

#include "core/budget.hpp"

namespace nimber::detail::proofs {

/// Whether the file begins as the certificate of a search does, or as a `.spr` file.
[[nodiscard]] bool holds_proof(const std::string& path);

struct CheckedProof {
  std::string finding;
  std::uint64_t fingerprint;  ///< Of the text, to tell whether shares have seen the same.
};

/// Checks the heading, the question, and each claim whose place in the file is `index` modulo `count`. Throws `Flaw`
/// with the line. Of several wrong claims it names the smallest, on which the others may rest.
[[nodiscard]] CheckedProof check_proof(const std::string& path, std::size_t index, std::size_t count, Budget& budget);

}  // namespace nimber::detail::proofs
