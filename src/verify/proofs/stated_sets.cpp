#include "verify/proofs/stated_sets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "verify/proofs/small_parts.hpp"

namespace nimber::detail::proofs {
namespace {

constexpr std::size_t most_stated_moves = std::size_t{1} << 16;
constexpr std::size_t most_stated_symmetries = 256;

/// The game on a set, each move once.
std::vector<StatedMove<Widest>> moves_within(const std::vector<StatedMove<Widest>>& moves, const Widest& set,
                                             const std::vector<std::uint8_t>& renamed) {
  std::vector<StatedMove<Widest>> legal;
  for (const auto& [needs, takes] : moves) {
    if (is_within(needs, set)) legal.push_back({image_of(needs, renamed), image_of(takes & set, renamed)});
  }
  std::sort(legal.begin(), legal.end());
  legal.erase(std::unique(legal.begin(), legal.end()), legal.end());
  return legal;
}

}  // namespace

StatedSets::StatedSets(std::string_view name, std::string_view size) : name_(name) {
  if (name == "cram") {
    lay_out_board(size);
    return;
  }
  if (name == "node-kayles") {
    rule = Rule::node_kayles;
  } else if (name == "arc-kayles") {
    rule = Rule::arc_kayles;
  } else if (name == "graph-kayles") {
    rule = Rule::graph_kayles;
  } else if (name != "sets") {
    throw Flaw("the game " + in_quotes(name) + " is unknown");
  }
  elements = number_below(most_elements + 1, size, "size");
  neighbours.resize(elements);
  slides.resize(elements);
  for (unsigned each = 0; each < elements; ++each) all |= singleton<Widest>(each);
}

void StatedSets::lay_out_board(std::string_view size) {
  const std::vector<std::string_view> sides = split(size, 'x');
  if (sides.size() != 2) throw Flaw("the board " + in_quotes(size) + " is not like 5x9");
  stride = 1 + number_below(most_elements, sides[0], "width");
  const unsigned lines = number_below(most_elements, sides[1], "length");
  if (stride == 1 || lines + 1 < stride || lines * stride > most_elements + 1)
    throw Flaw("the board is empty, too large, or wider than it is long");
  rule = Rule::arc_kayles;
  elements = lines * stride - 1;
  neighbours.resize(elements);
  for (unsigned cell = 0; cell < elements; ++cell) {
    slides.push_back(cell - cell % stride);
    if (cell % stride == stride - 1) continue;
    all |= singleton<Widest>(cell);
    if (cell % stride > 0) join(cell, cell - 1);
    if (cell >= stride) join(cell, cell - stride);
  }
  close_moves();
  add_board_symmetries();
}

/// Three reflections, and four that turn the square at the start of the board.
void StatedSets::add_board_symmetries() {
  const unsigned width = stride - 1;
  for (unsigned way = 1; way < 8; ++way) {
    const unsigned lines = way < 4 ? (elements + 1) / stride : width;
    Symmetry symmetry{{}, std::vector<std::uint8_t>(elements)};
    for_each_element(all, [&](unsigned cell) {
      if (cell / stride >= lines) return;
      const unsigned line = way / 2 % 2 == 0 ? cell / stride : lines - 1 - cell / stride;
      const unsigned across = way % 2 == 0 ? cell % stride : width - 1 - cell % stride;
      symmetry.domain |= singleton<Widest>(cell);
      symmetry.to[cell] = static_cast<std::uint8_t>(way < 4 ? line * stride + across : across * stride + line);
    });
    add_symmetry(std::move(symmetry));
  }
}

void StatedSets::join(unsigned a, unsigned b) {
  if (a == b) throw Flaw("it joins a vertex to itself");
  neighbours[a] |= singleton<Widest>(b);
  neighbours[b] |= singleton<Widest>(a);
}

void StatedSets::read(std::string_view keyword, std::span<const std::string_view> words) {
  const bool is_listed = rule == Rule::listed;
  if (keyword == "small" && words.size() == 1 && !is_listed) {
    small = number_below(SmallParts::reach(rule) + 1, words[0], "size");
  } else if (keyword == "join" && !words.empty() && !is_listed && !has_all_moves_) {
    for (const std::string_view other : words.subspan(1)) join(element(words[0]), element(other));
  } else if (keyword == "move" && is_listed && !has_all_moves_) {
    read_move(words);
  } else if (keyword == "twins" && stride == 0) {
    read_twins(words);
  } else if (keyword == "shift" && words.size() == 1 && stride == 0) {
    add_shift(element(words[0]));
  } else if (keyword == "symmetry" && words.size() == elements && stride == 0) {
    Symmetry symmetry{all, {}};
    for (const std::string_view word : words) symmetry.to.push_back(static_cast<std::uint8_t>(element(word)));
    add_symmetry(std::move(symmetry));
  } else {
    throw Flaw(fmt::format("{} with {} has no place here", in_quotes(keyword), counted(words.size(), "word")));
  }
}

void StatedSets::read_move(std::span<const std::string_view> words) {
  StatedMove<Widest> move{};
  bool is_needed = true;
  for (const std::string_view word : words) {
    if (word == "->" && std::exchange(is_needed, false)) continue;
    move.takes |= singleton<Widest>(element(word));
    if (is_needed) move.needs = move.takes;
  }
  if (is_empty(move.needs)) throw Flaw("the move needs nothing");
  if (moves.size() == most_stated_moves) throw Flaw(fmt::format("there are over {} moves", most_stated_moves));
  if (!moves.empty() && first_of(move.needs) < first_of(moves.back().needs))
    throw Flaw("the moves are not in the order of the first element that they need");
  moves.push_back(move);
  for_each_element(move.needs, [&](unsigned a) { neighbours[a] |= move.takes & ~singleton<Widest>(a); });
  for_each_element(move.takes, [&](unsigned b) { neighbours[b] |= move.needs & ~singleton<Widest>(b); });
}

void StatedSets::close_moves() {
  if (std::exchange(has_all_moves_, true) || rule == Rule::listed) return;
  for_each_element(all, [&](unsigned a) {
    const auto one = singleton<Widest>(a);
    if (rule != Rule::arc_kayles) moves.push_back({one, rule == Rule::node_kayles ? one | neighbours[a] : one});
    for_each_element(neighbours[a], [&](unsigned b) {
      const Widest pair = one | singleton<Widest>(b);
      if (rule != Rule::node_kayles && b > a) moves.push_back({pair, pair});
    });
  });
}

void StatedSets::finish() { close_moves(); }

StatedSets::Symmetry StatedSets::identity() const {
  Symmetry same{all, std::vector<std::uint8_t>(elements)};
  std::iota(same.to.begin(), same.to.end(), 0);
  return same;
}

void StatedSets::check(const Symmetry& symmetry) const {
  const Widest image = image_of(symmetry.domain, symmetry.to);
  if (size_of(image) != size_of(symmetry.domain)) throw Flaw("it takes two elements to one");
  if (moves_within(moves, symmetry.domain, symmetry.to) != moves_within(moves, image, identity().to))
    throw Flaw("it does not take the moves to the moves");
}

/// One exchange and one cycle give every order of them.
void StatedSets::read_twins(std::span<const std::string_view> words) {
  close_moves();
  Widest members;
  for (const std::string_view word : words) members |= singleton<Widest>(element(word));
  const auto overlaps = [&](const Widest& other) { return !is_empty(other & members); };
  if (words.size() < 2 || size_of(members) != words.size() || std::any_of(twins.begin(), twins.end(), overlaps))
    throw Flaw("twins are two or more elements, each named once");
  for (const std::size_t length : {std::size_t{2}, words.size()}) {
    Symmetry cycle = identity();
    for (std::size_t i = 0; i < length; ++i)
      cycle.to[element(words[i])] = static_cast<std::uint8_t>(element(words[(i + 1) % length]));
    check(cycle);
  }
  twins.push_back(members);
}

void StatedSets::add_shift(unsigned by) {
  close_moves();
  Symmetry shift{all >> by << by, std::vector<std::uint8_t>(elements)};
  std::iota(shift.to.begin() + by, shift.to.end(), 0);
  check(shift);
  for (unsigned first = by; first < elements; ++first) slides[first] = std::max(slides[first], by + slides[first - by]);
}

void StatedSets::add_symmetry(Symmetry symmetry) {
  close_moves();
  if (symmetries.size() == most_stated_symmetries)
    throw Flaw(fmt::format("there are over {} symmetries", most_stated_symmetries));
  check(symmetry);
  symmetries.push_back(std::move(symmetry));
}

Widest StatedSets::read_set(std::string_view hexadecimal) const {
  Widest set;
  bool fits = !hexadecimal.empty() && hexadecimal.size() <= most_elements / 4;
  for (const char digit : hexadecimal.substr(0, most_elements / 4)) {
    fits = fits && (is_digit(digit) || (digit >= 'a' && digit <= 'f'));
    set = set << 4 | Widest{static_cast<unsigned>(is_digit(digit) ? digit - '0' : digit - 'a' + 10)};
  }
  if (!fits || !is_within(set, all)) throw Flaw(in_quotes(hexadecimal) + " is not a position of this game");
  return set;
}

std::string StatedSets::describe(std::string_view position) const {
  std::vector<std::string> terms;
  for (const std::string_view term : split(position, '+')) {
    const Widest set = read_set(term);
    std::string& text = terms.emplace_back();
    if (stride == 0) {
      text = set == all ? "all" : fmt::format("the set {}", term);
    } else if (set == all) {
      text = fmt::format("{}x{}", stride - 1, (elements + 1) / stride);
    } else {
      for (unsigned cell = 0; cell < elements; ++cell) text += holds(all, cell) ? "#."[holds(set, cell) ? 1 : 0] : '/';
    }
  }
  const std::string sum = detail::join(terms, " + ");
  if (stride != 0) return "cram on " + sum;
  if (rule == Rule::listed)
    return fmt::format("the game of the file's {} on {} of its {}", counted(moves.size(), "move"), sum,
                       counted(elements, "element"));
  std::size_t ends = 0;
  for (const Widest& around : neighbours) ends += size_of(around);
  return fmt::format("{} on {} of the file's graph ({} vertices, {})", name_, sum, elements, counted(ends / 2, "edge"));
}

}  // namespace nimber::detail::proofs
