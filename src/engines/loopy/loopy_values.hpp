#pragma once

#include <optional>

#include "core/budget.hpp"
#include "engines/loopy/node_sets.hpp"

namespace nimber::detail {

/// The generalised values of a graph with cycles (Smith; Fraenkel and Perl), found one value after another. Finding the
/// 0s is retrograde analysis, which is done at once. docs/method.md has the definition.
class LoopyValues {
 public:
  using Node = std::uint32_t;

  LoopyValues(const NodeSets& followers, Budget& budget);

  [[nodiscard]] Outcome outcome(Node node) const;
  /// The moves to the end, when the winner hurries and the loser stalls. Nothing for a draw.
  [[nodiscard]] std::optional<std::uint64_t> remoteness(Node node) const;

  /// Goes on until the node is known to be finite or infinite. Returns false if that takes more ticks than allowed.
  bool decide(Node node, std::uint64_t most_ticks = UINT64_MAX);
  /// Nothing if it is infinite, or not yet decided.
  [[nodiscard]] std::optional<Value> value(Node node) const;
  /// Of a finite node. A move to a smaller value lowers it, and a move to any other can be answered by one that
  /// restores the value with a lower rank than before. It depends only on what the node can reach, so it holds through
  /// a game.
  [[nodiscard]] std::int64_t rank(Node node) const {
    return std::int64_t{marks_[node].value} << 31 | marks_[node].round;
  }

 private:
  static constexpr std::uint32_t undecided = UINT32_MAX;
  static constexpr std::uint32_t infinite = UINT32_MAX - 1;

  /// Together, as a move leads to any node and so misses the cache.
  struct Marks {
    std::uint32_t value = undecided;
    std::uint32_t round =
        0;  ///< While it waits for the value at hand: its followers that are not finite and lack an answer.
    std::uint32_t reaches = 0;     ///< 1 more than the last value that one of its followers was given.
    std::uint32_t not_finite = 0;  ///< Followers.
  };

  void give_next_value();

  Budget& budget_;
  Claim claim_;
  NodeSets leaders_{claim_};
  std::vector<Marks> marks_;
  std::vector<std::uint32_t> rounds_to_win_;  ///< 1 more than the least round of a follower that is lost, or 0.
  std::vector<Node> undecided_;
  std::uint32_t next_value_ = 0;
};

}  // namespace nimber::detail
