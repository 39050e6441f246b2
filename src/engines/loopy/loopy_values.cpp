#include "engines/loopy/loopy_values.hpp"

#include <algorithm>

// With all values below m given, an undecided node gets m when no follower has m, and each follower that is not finite
// has an *answer*, a follower with m. Nodes get it in rounds: one more than the latest of the earliest answers. When no
// more can, an undecided node that has no follower with m is infinite.

namespace nimber::detail {

LoopyValues::LoopyValues(const NodeSets& followers, Budget& budget)
    : budget_(budget), claim_(budget, "the analysis of the cycles") {
  const std::size_t nodes = followers.owners();
  claim_.resize(Wide{nodes} * (sizeof(Marks) + 4 * sizeof(Node)));
  const std::vector<std::uint32_t> moves = leaders_.reverse(followers, budget);
  rounds_to_win_.resize(nodes);
  marks_.reserve(nodes);
  undecided_.reserve(nodes);
  for (Node node = 0; node < nodes; ++node) {
    marks_.push_back({.not_finite = moves[node]});
    undecided_.push_back(node);
  }
  give_next_value();
}

void LoopyValues::give_next_value() {
  const std::uint32_t value = next_value_++;
  std::vector<Node> given;
  budget_.tick(undecided_.size());
  for (const Node node : undecided_) {
    marks_[node].round = marks_[node].not_finite;
    if (marks_[node].round != 0) continue;
    marks_[node].value = value;
    given.push_back(node);
  }
  for (std::size_t next = 0; next < given.size(); ++next) {
    const Node answer = given[next];
    const std::uint32_t round = marks_[answer].round + 1;
    leaders_.for_each(answer, budget_, [&](Node answered) {
      Marks& marks = marks_[answered];
      --marks.not_finite;
      if (marks.value < infinite || marks.reaches > value) return;
      marks.reaches = value + 1;
      if (value == 0) rounds_to_win_[answered] = round;
      leaders_.for_each(answered, budget_, [&](Node node) {
        Marks& waiting = marks_[node];
        if (waiting.value != undecided || waiting.reaches > value || --waiting.round != 0) return;
        waiting.value = value;
        waiting.round = round;
        given.push_back(node);
      });
    });
  }
  std::erase_if(undecided_, [&](Node node) {
    Marks& marks = marks_[node];
    if (marks.value == undecided && marks.reaches <= value) marks.value = infinite;
    return marks.value != undecided;
  });
}

bool LoopyValues::decide(Node node, std::uint64_t most_ticks) {
  const std::uint64_t first_tick = budget_.ticks();
  while (marks_[node].value == undecided && budget_.ticks() - first_tick < most_ticks) {
    budget_.report("values", next_value_, 0);
    give_next_value();
  }
  return marks_[node].value != undecided;
}

std::optional<Value> LoopyValues::value(Node node) const {
  return marks_[node].value < infinite ? std::optional<Value>(marks_[node].value) : std::nullopt;
}

Outcome LoopyValues::outcome(Node node) const {
  if (marks_[node].value == 0) return Outcome::lose;
  return rounds_to_win_[node] != 0 ? Outcome::win : Outcome::draw;
}

std::optional<std::uint64_t> LoopyValues::remoteness(Node node) const {
  if (marks_[node].value == 0) return 2 * std::uint64_t{marks_[node].round};
  if (rounds_to_win_[node] == 0) return std::nullopt;
  return 2 * std::uint64_t{rounds_to_win_[node]} - 1;
}

}  // namespace nimber::detail
