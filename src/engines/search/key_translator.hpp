#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace nimber::detail {

/// For short keys that hold numbers which each process gives out for itself. A process defines each of its numbers to
/// the others before the first key that has it.
class KeyTranslator {
 public:
  KeyTranslator() = default;
  KeyTranslator(const KeyTranslator&) = delete;
  KeyTranslator& operator=(const KeyTranslator&) = delete;
  virtual ~KeyTranslator() = default;

  /// Adds those that this key needs, and that have not been added before.
  virtual void define(std::span<const std::uint64_t> key, std::vector<std::uint64_t>& definitions) = 0;
  virtual void learn(std::size_t sender, std::span<const std::uint64_t> definitions) = 0;
  /// Rewrites a key as this process would write the same game. False if that has no key here.
  [[nodiscard]] virtual bool translate(std::size_t sender, std::span<std::uint64_t> key) = 0;
};

}  // namespace nimber::detail
