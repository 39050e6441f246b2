#pragma once

#include <string>

namespace nimber::detail {

/// A second base of `Rules` whose searches have certificates.
class Provable {
 public:
  /// The lines of a certificate's heading from `game` on, as docs/certificates.md has them.
  [[nodiscard]] virtual std::string stated_rules(bool is_misere) const = 0;

 protected:
  ~Provable() = default;
};

}  // namespace nimber::detail
