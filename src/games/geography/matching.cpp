#include "games/geography/matching.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "core/disjoint_sets.hpp"

namespace nimber::detail {
namespace {

constexpr std::uint32_t no_mate = Matching::none;

/// A vertex with one free neighbour loses nothing by taking it (Karp and Sipser). Only where there is no such vertex is
/// a pair guessed, so little is left to mend.
std::vector<std::uint32_t> greedy_mates(const Lists& neighbours, const std::vector<bool>& absent, Budget& budget) {
  const auto vertices = static_cast<std::uint32_t>(neighbours.owners());
  std::vector<std::uint32_t> mates(vertices, no_mate);
  std::vector<std::uint32_t> choices(vertices);  // The free neighbours of a free vertex.
  std::vector<std::uint32_t> forced;
  for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
    if (absent[vertex]) continue;
    for (const std::uint32_t next : neighbours[vertex]) choices[vertex] += absent[next] ? 0 : 1;
    if (choices[vertex] == 1) forced.push_back(vertex);
  }
  const auto match = [&](std::uint32_t vertex) {
    const auto around = neighbours[vertex];
    // A count of 0 wraps round to the largest.
    const auto has_fewer = [&](std::uint32_t a, std::uint32_t b) { return choices[a] - 1 < choices[b] - 1; };
    const std::uint32_t partner = *std::min_element(around.begin(), around.end(), has_fewer);
    mates[vertex] = partner;
    mates[partner] = vertex;
    choices[vertex] = choices[partner] = 0;
    for (const std::uint32_t end : {vertex, partner}) {
      budget.tick(1 + neighbours[end].size());
      for (const std::uint32_t next : neighbours[end]) {
        if (choices[next] != 0) --choices[next];
        if (choices[next] == 1) forced.push_back(next);
      }
    }
  };
  for (std::size_t guessed = 0, taken = 0; guessed < vertices;) {
    const auto vertex = taken < forced.size() ? forced[taken++] : static_cast<std::uint32_t>(guessed++);
    if (choices[vertex] != 0) match(vertex);
  }
  return mates;
}

/// Edmonds's blossoms. A tree of alternating paths grows from every free vertex at once. Where two meet, the matching
/// gains an edge and those two are taken down; the others stay. In the end the even vertices are those that some
/// maximum matching misses (Gallai and Edmonds).
class AlternatingForest {
 public:
  AlternatingForest(const Lists& neighbours, const std::vector<bool>& absent, std::vector<std::uint32_t>& mates,
                    Budget& budget)
      : neighbours_(neighbours),
        budget_(budget),
        mate_(mates),
        label_(mates.size()),
        links_(mates.size()),
        is_waiting_(mates.size()),
        blossoms_(mates.size()) {
    for (std::uint32_t vertex = 0; vertex < mates.size(); ++vertex) {
      if (absent[vertex]) {
        label_[vertex] = Label::absent;
      } else if (mates[vertex] == no_mate) {
        reach(vertex, Label::even, vertex);
      }
    }
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const std::uint32_t from = waiting_.front();
      is_waiting_[from] = false;
      budget.tick(1 + neighbours[from].size());
      for (const std::uint32_t to : neighbours[from]) {
        if (is_even(from)) follow_edge(from, to);
      }
    }
  }

  [[nodiscard]] bool is_even(std::uint32_t vertex) const { return label_[vertex] == Label::even; }

 private:
  /// By the length of an alternating path from the root.
  enum class Label : std::uint8_t { unreached, even, odd, absent };

  struct Links {
    std::uint32_t before = 0;  ///< The vertex before it on a path from the root that ends with a free edge.
    std::uint32_t root = 0;
    std::uint32_t next_in_tree = 0;
    std::uint32_t visited = 0;  ///< By which call of `common_base`.
  };

  void wake(std::uint32_t vertex) {
    if (!is_waiting_[vertex]) waiting_.push_back(vertex);
    is_waiting_[vertex] = true;
  }

  void reach(std::uint32_t vertex, Label label, std::uint32_t root) {
    label_[vertex] = label;
    blossoms_.hang(vertex, vertex);
    links_[vertex].root = root;
    links_[vertex].next_in_tree = vertex == root ? no_mate : std::exchange(links_[root].next_in_tree, vertex);
    if (label == Label::even) wake(vertex);
  }

  void follow_edge(std::uint32_t from, std::uint32_t to) {
    const std::uint32_t root = links_[from].root;
    if (label_[to] == Label::unreached) {
      links_[to].before = from;
      reach(to, Label::odd, root);
      reach(mate_[to], Label::even, root);
    } else if (is_even(to) && links_[to].root != root) {
      augment(from, to);
    } else if (is_even(to) && blossoms_.root_of(from) != blossoms_.root_of(to)) {
      const std::uint32_t base = common_base(from, to);
      shrink_side(from, to, base);
      shrink_side(to, from, base);
    }
  }

  void augment(std::uint32_t a, std::uint32_t b) {
    for (const auto& [end, other] : {std::pair(a, b), std::pair(b, a)}) {
      for (std::uint32_t odd = std::exchange(mate_[end], other); odd != no_mate;) {
        mate_[odd] = links_[odd].before;
        odd = std::exchange(mate_[links_[odd].before], odd);
      }
      for (std::uint32_t vertex = links_[end].root; vertex != no_mate; vertex = links_[vertex].next_in_tree)
        label_[vertex] = Label::unreached;
    }
    // The trees next to these may now grow into them.
    for (const std::uint32_t end : {a, b}) {
      for (std::uint32_t vertex = links_[end].root; vertex != no_mate; vertex = links_[vertex].next_in_tree) {
        budget_.tick(1 + neighbours_[vertex].size());
        for (const std::uint32_t next : neighbours_[vertex]) {
          if (is_even(next)) wake(next);
        }
      }
    }
  }

  [[nodiscard]] std::uint32_t common_base(std::uint32_t a, std::uint32_t b) {
    if (++calls_ == 0) {
      for (Links& links : links_) links.visited = 0;
      calls_ = 1;
    }
    // The two climb by turns, so neither goes far past the place where they meet.
    for (;; std::swap(a, b)) {
      if (a == no_mate) continue;
      a = blossoms_.root_of(a);
      if (std::exchange(links_[a].visited, calls_) == calls_) return a;
      a = mate_[a] == no_mate ? no_mate : links_[mate_[a]].before;
    }
  }

  void shrink_side(std::uint32_t vertex, std::uint32_t across, std::uint32_t base) {
    // A blossom within is left through its base, and only then joins this one.
    while (blossoms_.root_of(vertex) != base) {
      budget_.tick();
      links_[vertex].before = across;
      across = mate_[vertex];
      if (label_[across] == Label::odd) {
        label_[across] = Label::even;
        wake(across);
      }
      for (const std::uint32_t passed : {vertex, across}) {
        if (blossoms_.is_root(passed)) blossoms_.hang(passed, base);
      }
      vertex = links_[across].before;
    }
  }

  const Lists& neighbours_;
  Budget& budget_;
  std::vector<std::uint32_t>& mate_;
  std::vector<Label> label_;
  std::vector<Links> links_;
  std::vector<bool> is_waiting_;
  DisjointSets blossoms_;  ///< The root of each is its base.
  std::uint32_t calls_ = 0;
  std::deque<std::uint32_t> waiting_;  ///< Even vertices whose edges are to be followed.
};

}  // namespace

Matching::Matching(const Lists& neighbours, const std::vector<bool>& absent, Budget& budget, const Matching* start) {
  const std::size_t vertices = neighbours.owners();
  Claim claim(budget, "the matching");
  claim.resize(Wide{vertices} * 40);
  mate_ = start != nullptr ? start->mate_ : greedy_mates(neighbours, absent, budget);
  for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
    if (absent[vertex] && mate_[vertex] != none) mate_[std::exchange(mate_[vertex], none)] = none;
  }
  const AlternatingForest forest(neighbours, absent, mate_, budget);
  can_be_missed_.resize(vertices);
  for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
    can_be_missed_[vertex] = forest.is_even(vertex);
    size_ += mate_[vertex] < vertex ? 1 : 0;
  }
}

}  // namespace nimber::detail
