#include "games/geography/matching.hpp"

#include <algorithm>
#include <utility>

namespace nimber::detail {

Matching::Matching(const Lists& neighbours, const std::vector<bool>& absent, Budget& budget)
    : neighbours_(neighbours), budget_(budget), claim_(budget, "the matching"), blossoms_(neighbours.owners()) {
  const std::size_t vertices = neighbours.owners();
  claim_.resize(Wide{vertices} * 40);
  mate_.assign(vertices, none);
  before_.resize(vertices);

  visited_.resize(vertices);
  for (const bool is_absent : absent) label_.push_back(is_absent ? Label::out_of_play : Label::unreached);
  match_greedily();
  for (std::uint32_t root = 0; root < vertices; ++root) {
    if (mate_[root] == none && label_[root] == Label::unreached) search_from(root);
  }
}

void Matching::match_greedily() {
  const auto is_free = [&](std::uint32_t vertex) {
    return mate_[vertex] == none && label_[vertex] == Label::unreached;
  };
  for (std::uint32_t vertex = 0; vertex < mate_.size(); ++vertex) {
    const auto around = neighbours_[vertex];
    budget_.tick(1 + around.size());
    const auto partner = is_free(vertex) ? std::find_if(around.begin(), around.end(), is_free) : around.end();
    if (partner == around.end()) continue;
    mate_[vertex] = *partner;
    mate_[*partner] = vertex;
    ++size_;
  }
}

void Matching::reach(std::uint32_t vertex, Label label) {
  label_[vertex] = label;
  blossoms_.hang(vertex, vertex);
  reached_.push_back(vertex);
  if (label == Label::even) waiting_.push_back(vertex);
}

void Matching::search_from(std::uint32_t root) {
  reached_.clear();
  waiting_.clear();
  reach(root, Label::even);
  bool augmented = false;
  for (std::size_t next = 0; next < waiting_.size() && !augmented; ++next) {
    const std::uint32_t from = waiting_[next];
    budget_.tick(1 + neighbours_[from].size());
    augmented = std::any_of(neighbours_[from].begin(), neighbours_[from].end(),
                            [&](std::uint32_t to) { return follow_edge(from, to); });
  }
  size_ += augmented ? 1 : 0;
  for (const std::uint32_t vertex : reached_) {
    const Label for_good = label_[vertex] == Label::even ? Label::even_for_good : Label::out_of_play;
    label_[vertex] = augmented ? Label::unreached : for_good;
  }
}

bool Matching::follow_edge(std::uint32_t from, std::uint32_t to) {
  if (label_[to] == Label::even && blossoms_.root_of(from) != blossoms_.root_of(to)) {
    const std::uint32_t base = common_base(from, to);
    shrink_side(from, to, base);
    shrink_side(to, from, base);
  }
  if (label_[to] != Label::unreached) return false;
  before_[to] = from;
  if (mate_[to] != none) {
    reach(to, Label::odd);
    reach(mate_[to], Label::even);
    return false;
  }
  while (to != none) {
    mate_[to] = before_[to];
    to = std::exchange(mate_[before_[to]], to);
  }
  return true;
}

std::uint32_t Matching::common_base(std::uint32_t a, std::uint32_t b) {
  // The two climb by turns, so neither goes far past the place where they meet.
  for (++calls_;; std::swap(a, b)) {
    if (a == none) continue;
    a = blossoms_.root_of(a);
    if (std::exchange(visited_[a], calls_) == calls_) return a;
    a = mate_[a] == none ? none : before_[mate_[a]];
  }
}

void Matching::shrink_side(std::uint32_t vertex, std::uint32_t across, std::uint32_t base) {
  // A blossom within is left through its base, and only then joins this one.
  while (blossoms_.root_of(vertex) != base) {
    budget_.tick();
    before_[vertex] = across;
    across = mate_[vertex];
    if (label_[across] == Label::odd) {
      label_[across] = Label::even;
      waiting_.push_back(across);
    }
    for (const std::uint32_t passed : {vertex, across}) {
      if (blossoms_.is_root(passed)) blossoms_.hang(passed, base);
    }
    vertex = before_[across];
  }
}

}  // namespace nimber::detail
