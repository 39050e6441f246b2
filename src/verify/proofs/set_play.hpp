#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "core/text.hpp"
#include "verify/proofs/set_images.hpp"
#include "verify/proofs/small_parts.hpp"

namespace nimber::detail::proofs {

/// Cram, a graph game or a game on sets, with the members of a `TextPlay`. A part stays where it lies, so the code of a
/// move is the same in every position.
template <class Set>
class SetPlay {
 public:
  using Part = Set;
  using Key = std::array<std::uint32_t, sizeof(Set) / 4>;
  using Partners = std::array<std::uint8_t, most_elements>;

  /// `game` must outlive it.
  explicit SetPlay(const StatedSets& game) : game_(game), images_(game), small_(game), starts_(game.elements + 1) {
    for (const Widest& around : game.neighbours) neighbours_.push_back(narrowed<Set>(around));
    for (const auto& [needs, takes] : game.moves) {
      moves_.push_back({narrowed<Set>(needs), narrowed<Set>(takes)});
      needed_ |= moves_.back().needs;
      ++starts_[first_of(needs) + 1];
      has_own_parts_ = has_own_parts_ || (game.rule == StatedSets::Rule::listed && size_of(needs) > 1);
    }
    for (unsigned element = 0; element < game.elements; ++element) starts_[element + 1] += starts_[element];
    scratch_.resize(moves_.size() + 1);
    find_bands();
  }

  [[nodiscard]] std::unique_ptr<SetPlay> copy() const { return std::make_unique<SetPlay>(*this); }
  [[nodiscard]] const StatedSets& game() const { return game_; }
  [[nodiscard]] const SetImages<Set>& images() const { return images_; }
  [[nodiscard]] const StatedMove<Set>& move(MoveCode code) const { return moves_[static_cast<std::size_t>(code)]; }
  [[nodiscard]] static unsigned size(const Set& part) { return size_of(part); }

  void read(std::string_view position, Parts<Set>& sum) {
    for (std::size_t start = 0, terms = 1; start <= position.size(); ++terms) {
      const std::size_t end = std::min(position.find('+', start), position.size());
      add_parts(narrowed<Set>(game_.read_set(position.substr(start, end - start))), sum);
      limit_terms(std::max(terms, sum.list.size()));
      start = end + 1;
    }
  }

  [[nodiscard]] static std::string spell(const Set& part) {
    std::string text;
    for (unsigned digit = last_of(part) / 4 + 1; digit-- > 0;)
      text += "0123456789abcdef"[word_of(part, digit / 16) >> digit % 16 * 4 & 15];
    return text;
  }

  void list_moves(const Set& part, std::vector<MoveCode>& codes) {
    const std::span<const MoveCode> legal = legal_moves(part);
    codes.assign(legal.begin(), legal.end());
  }

  /// Until the next call.
  [[nodiscard]] std::span<const MoveCode> legal_moves(const Set& set) {
    MoveCode* end = scratch_.data();
    const auto try_moves = [&](unsigned first, unsigned last) {
      for (unsigned code = starts_[first], stop = starts_[last + 1]; code < stop; ++code) {
        *end = code;
        end += is_within(moves_[code].needs, set) ? 1 : 0;
      }
    };
    // Where elements have few moves each, one long loop is quicker than many short ones.
    if (!is_empty(set) && starts_[last_of(set) + 1] - starts_[first_of(set)] < 8 * size_of(set)) {
      try_moves(first_of(set), last_of(set));
    } else {
      for_each_element(set, [&](unsigned first) { try_moves(first, first); });
    }
    return {scratch_.data(), end};
  }

  [[nodiscard]] bool is_legal(const Set& set, MoveCode code) const {
    return code < moves_.size() && is_within(move(code).needs, set);
  }
  bool play(const Set& part, MoveCode code, Parts<Set>& sum) {
    if (!is_legal(part, code)) return false;
    add_parts(part & ~move(code).takes, sum);
    return true;
  }
  static void expect(const Set& /*part*/) {}
  bool play_if_expected(const Set& part, MoveCode code, Parts<Set>& sum) { return play(part, code, sum); }
  bool play_twice(const Set& part, MoveCode code, MoveCode reply, Parts<Set>& sum) {
    return is_legal(part, code) && play(part & ~move(code).takes, reply, sum);
  }
  [[nodiscard]] static MoveCode as_reply(MoveCode code, std::size_t /*index*/, std::size_t /*count*/) { return code; }

  /// That of its first variant.
  [[nodiscard]] Key key(const Set& part) const { return key_of(images_.chosen(trimmed(part)).set); }
  [[nodiscard]] static Key key_of(const Set& image) {
    Key key;
    std::memcpy(key.data(), &image, sizeof image);
    return key;
  }

  /// In Cram, only one of the dead ends at a cell can ever be covered, and it does not matter which is kept.
  [[nodiscard]] Set trimmed(const Set& part) const {
    if (game_.stride == 0) return part;
    const unsigned down = game_.stride;
    const Set ends = dead_ends(part);
    const Set by_one = part & ends >> 1;
    const Set by_two = by_one | (part & ends << 1);
    const Set by_three = by_two | (part & ends >> down);
    return part & ~(ends & (by_one >> 1 | by_two << down | by_three >> down));
  }

  template <class Visitor>
  bool any_variant(const Set& part, const Visitor& visit) const {
    const Set first = trimmed(part);
    if (visit(first)) return true;
    unsigned tries_left = most_variants;
    return !(first == part) && any_other_variant(part, first, part & ~first, tries_left, visit);
  }

  /// Whether the second player can answer each move with its image, which gives the value 0.
  [[nodiscard]] bool is_pairing(const Set& part, const Partners& partners) {
    bool holds_all = true;
    for_each_element(part, [&](unsigned a) {
      const unsigned b = partners[a];
      holds_all = holds_all && b < game_.elements && b != a && holds(part, b) && partners[b] == a;
    });
    if (!holds_all) return false;
    const std::span<const MoveCode> codes = legal_moves(part);
    return std::all_of(codes.begin(), codes.end(), [&](MoveCode code) {
      const Set needs = image_of(move(code).needs, partners);
      const Set takes = image_of(move(code).takes & part, partners);
      const auto is_image = [&](const StatedMove<Set>& other) {
        return other.needs == needs && (other.takes & part) == takes;
      };
      const unsigned first = first_of(needs);
      return is_empty(needs & move(code).takes) &&
             std::any_of(moves_.data() + starts_[first], moves_.data() + starts_[first + 1], is_image);
    });
  }

  /// The text has the partner of each element in turn.
  [[nodiscard]] bool is_pairing(const Set& part, std::string_view text) {
    if (static_cast<std::size_t>(std::count(text.begin(), text.end(), ',')) + 1 != size_of(part)) return false;
    const std::vector<std::string_view> words = split(text, ',');
    Partners partners{};
    auto word = words.begin();
    for_each_element(part, [&](unsigned element) {
      partners[element] = static_cast<std::uint8_t>(number_below(game_.elements, *word++, "partner"));
    });
    return is_pairing(part, partners);
  }

 private:
  static constexpr unsigned most_variants = 64;

  /// The elements that are joined to those `step` above them.
  struct Band {
    unsigned step = 0;
    Set lower{};
  };

  /// On a grid, two shifts find all neighbours at once.
  void find_bands() {
    std::vector<Band> bands;
    for (unsigned step = 1; step < game_.elements; ++step) {
      Set lower{};
      for (unsigned a = 0; a + step < game_.elements; ++a) {
        if (holds(neighbours_[a], a + step)) lower |= singleton<Set>(a);
      }
      if (!is_empty(lower)) bands.push_back({step, lower});
    }
    is_banded_ = bands.size() <= bands_.size() && (bands.empty() || bands[0].step == 1);
    if (is_banded_) std::copy(bands.begin(), bands.end(), bands_.begin());
  }

  [[nodiscard]] Set beside_on_grid(const Set& set) const {
    const auto& [step, lower] = bands_[1];
    return (set & bands_[0].lower) << 1 | (set >> 1 & bands_[0].lower) | (set & lower) << step | (set >> step & lower);
  }

  /// That of the first element.
  [[nodiscard]] Set connected_part(const Set& set) const {
    Set part = singleton<Set>(first_of(set));
    if (is_banded_) {
      // A test after each step would take longer than a few idle ones.
      for (Set before{}; !(part == before) && !(part == set);) {
        for (int step = 0; step < 6; ++step) {
          before = part;
          part |= beside_on_grid(part) & set;
        }
      }
      return part;
    }
    for (Set newest = part; !is_empty(newest) && !(part == set); part |= newest) {
      Set met{};
      for_each_element(newest, [&](unsigned element) { met |= neighbours_[element]; });
      newest = met & set & ~part;
    }
    return part;
  }

  [[nodiscard]] Set dead_ends(const Set& cells) const {
    const unsigned down = game_.stride;
    const Set across = cells >> 1 | cells << 1;
    const Set along = cells >> down | cells << down;
    return cells & ~((cells >> 1 & cells << 1) | (cells >> down & cells << down) | (across & along));
  }

  /// Each spare dead end may take the place of the one that the variant has at its cell.
  template <class Visitor>
  bool any_other_variant(const Set& part, const Set& variant, Set spare, unsigned& tries_left,
                         const Visitor& visit) const {
    while (!is_empty(spare) && tries_left > 0) {
      const unsigned end = first_of(spare);
      const Set rivals = neighbours_[first_of(neighbours_[end] & part)] & dead_ends(part);
      const Set other = (variant & ~rivals) | singleton<Set>(end);
      spare &= ~singleton<Set>(end);
      --tries_left;
      if (visit(other) || any_other_variant(part, other, spare & ~rivals, tries_left, visit)) return true;
    }
    return false;
  }

  void add_part(const Set& part, Parts<Set>& sum) {
    if (game_.rule == StatedSets::Rule::arc_kayles && size_of(part) == 1) return;
    const Set kept = trimmed(part);
    if (size_of(kept) <= game_.small) {
      sum.known ^= small_.value(kept);
    } else {
      sum.list.push_back(part);
    }
  }

  /// An element that no legal move needs is dropped, since no move becomes legal later.
  void add_parts(Set left, Parts<Set>& sum) {
    if (has_own_parts_) {
      add_parts_by_moves(left, sum);
      return;
    }
    left &= is_banded_ && game_.rule == StatedSets::Rule::arc_kayles ? beside_on_grid(left) : needed_;
    while (!is_empty(left)) {
      const Set part = connected_part(left);
      left &= ~part;
      add_part(part, sum);
    }
  }

  void add_parts_by_moves(const Set& left, Parts<Set>& sum) {
    const std::span<const MoveCode> legal = legal_moves(left);
    Set live{};
    for (const MoveCode code : legal) live |= move(code).needs;
    std::vector<Set>& parts = sum.list;
    const std::size_t first = parts.size();
    for (const MoveCode code : legal) {
      Set joined = move(code).takes & live;
      for (std::size_t i = parts.size(); i-- > first;) {
        if (is_empty(parts[i] & joined)) continue;
        joined |= parts[i];
        parts[i] = parts.back();
        parts.pop_back();
      }
      parts.push_back(joined);
      if (joined == live) break;
    }
  }

  const StatedSets& game_;
  SetImages<Set> images_;
  SmallParts small_;
  std::vector<StatedMove<Set>> moves_;
  std::vector<unsigned> starts_;  ///< Of the moves whose first need is each element.
  std::vector<Set> neighbours_;
  Set needed_{};
  bool has_own_parts_ = false;  ///< Whether neighbours may be joined by no move that is legal.
  bool is_banded_ = false;
  std::array<Band, 2> bands_{};
  std::vector<MoveCode> scratch_;
};

/// Calls `use` with a set of the narrowest type that holds the game's elements.
template <class Use>
auto with_set_type(const StatedSets& game, const Use& use) {
  if (game.elements <= 64) return use(std::uint64_t{});
  return game.elements <= 128 ? use(Wide{}) : use(Widest{});
}

}  // namespace nimber::detail::proofs
