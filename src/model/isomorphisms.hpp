#pragma once

#include <cstdint>

namespace nimber::detail {

/// Finds equal games among components whose keys differ. It costs too much to ask of every option, so the engine asks
/// only of those that it is about to search.
class Isomorphisms {
 public:
  explicit Isomorphisms(std::uint64_t domain) : domain_(domain) {}
  Isomorphisms(const Isomorphisms&) = delete;
  Isomorphisms& operator=(const Isomorphisms&) = delete;
  virtual ~Isomorphisms() = default;

  /// It serves the keys that have no bits but these, in their first word.
  [[nodiscard]] std::uint64_t domain() const { return domain_; }
  /// A hash that isomorphic components share. It decides nothing.
  [[nodiscard]] virtual std::uint64_t invariant(std::uint64_t component) const = 0;
  /// True only if it has found an isomorphism. It may miss one.
  [[nodiscard]] virtual bool match(std::uint64_t component, std::uint64_t other) const = 0;

 private:
  std::uint64_t domain_;
};

}  // namespace nimber::detail
