#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace nimber::detail {

/// Sets of the numbers below a bound. Unlike Boost's, the caller chooses which member stands for a joined set.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : above_(size) { std::iota(above_.begin(), above_.end(), 0); }

  [[nodiscard]] std::uint32_t root_of(std::uint32_t member) {
    while (above_[member] != member) member = above_[member] = above_[above_[member]];
    return member;
  }
  [[nodiscard]] bool is_root(std::uint32_t member) const { return above_[member] == member; }
  /// Puts the set of `root` into that of `member`. Hanging a member on itself takes it out, if nothing hangs on it.
  void hang(std::uint32_t root, std::uint32_t member) { above_[root] = member; }

 private:
  std::vector<std::uint32_t> above_;
};

}  // namespace nimber::detail
