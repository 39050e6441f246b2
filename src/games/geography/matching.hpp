#pragma once

#include "core/budget.hpp"
#include "core/lists.hpp"

namespace nimber::detail {

/// One maximum matching of a graph, and the vertices that some maximum matching misses.
class Matching {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// Of the vertices that are not `absent`. It is quicker from the matching of a graph that differs little.
  Matching(const Lists& neighbours, const std::vector<bool>& absent, Budget& budget, const Matching* start = nullptr);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::uint32_t mate(std::uint32_t vertex) const { return mate_[vertex]; }
  [[nodiscard]] bool can_be_missed(std::uint32_t vertex) const { return can_be_missed_[vertex]; }

 private:
  std::size_t size_ = 0;
  std::vector<std::uint32_t> mate_;
  std::vector<bool> can_be_missed_;
};

}  // namespace nimber::detail
