#include "verify/proofs/sprouts_play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <unordered_set>

#include "nimber/errors.hpp"
#include "verify/proofs/sprouts_lands.hpp"

namespace nimber::detail::proofs {
namespace {

/// The letters of a land come before these.
constexpr char new_spot = static_cast<char>(253);
constexpr char first_end = static_cast<char>(254);
constexpr char second_end = static_cast<char>(255);
/// A spot that has just died. It is never written.
constexpr char dead_spot = static_cast<char>(252);
constexpr MoveCode most_lines = MoveCode{1} << 22;

/// Marks in place. A life takes at most two, and the ends of two boundaries and of a region.
class Marks {
 public:
  void clear() { size_ = 0; }
  void add(char mark) { marks_[size_++] = mark; }
  void add(std::string_view more) { size_ += more.copy(&marks_[size_], more.size()); }
  void cut_to(std::size_t size) { size_ = size; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] char& operator[](std::size_t at) { return marks_[at]; }
  [[nodiscard]] std::string_view from(std::size_t start) const { return {&marks_[start], size_ - start}; }

 private:
  std::array<char, 8 * most_lives_in_land> marks_{};
  std::size_t size_ = 0;
};

/// A line joins two marks of a region. Where they are on one boundary it cuts the region, and `sides` has a digit for
/// each run of equal other boundaries: how many go to the first side. Its code is `(sides * n + to) * n + from`, in a
/// land of n marks.
class SproutsPlay final : public TextPlay {
 public:
  explicit SproutsPlay(Budget& budget) : budget_(budget), memory_(budget, "the moves of a land") {}

  [[nodiscard]] std::unique_ptr<TextPlay> copy() const override {
    auto other = std::make_unique<SproutsPlay>(budget_);
    other->expected_ = expected_;
    return other;
  }
  [[nodiscard]] std::string spell(const Part& land) override { return glop_text(land); }
  [[nodiscard]] unsigned size(const Part& land) const override { return lives_in(land); }
  [[nodiscard]] bool has_short_tree(const Part& land) override {
    constexpr unsigned most_lives_of_tree = 7;
    return lives_in(land) <= most_lives_of_tree;
  }

  void read(std::string_view position, Parts<Part>& sum) override {
    for (const std::string& sketch : read_sketches(position)) {
      budget_.check();
      simplify(sketch, dead_spot, dead_spot);
      add_lands(sum);
      limit_terms(sum.list.size());
    }
  }

  void list_moves(const Part& land, std::vector<MoveCode>& moves) override {
    moves.clear();
    for (std::size_t start = 0; start < land.size(); start += region_.size()) {
      find_boundaries(land, start);
      for (std::size_t a = 0; a < boundaries_.size(); ++a) {
        if (a > 0 && boundaries_[a] == boundaries_[a - 1]) continue;
        for (std::size_t b = a; b < boundaries_.size(); ++b) {
          if (b <= a + 1 || boundaries_[b] != boundaries_[b - 1]) list_lines(land, a, b, moves);
        }
      }
    }
  }

  bool play(const Part& land, MoveCode move, Parts<Part>& sum) override {
    if (!draw(land, move)) return false;
    add_lands(sum);
    return true;
  }

  void expect(const Part& land) override {
    simplify(land, dead_spot, dead_spot);
    memory_.add(bytes_of_trait);
    for (const Region& region : regions_) expected_->insert(region.trait_of_land);
  }

  bool play_if_expected(const Part& land, MoveCode move, Parts<Part>& sum) override {
    draw(land, move);
    for (std::size_t first = 0; first < regions_.size(); ++first) {
      const std::uint64_t trait = regions_[first].trait_of_land;
      if (regions_[first].land != first || expected_->contains(trait)) continue;
      const auto is_other_like_it = [&](const Region& other) {
        return other.land != first && other.trait_of_land == trait;
      };
      if (std::none_of(regions_.begin(), regions_.end(), is_other_like_it)) return false;
    }
    add_lands(sum);
    return true;
  }

 private:
  static constexpr std::size_t bytes_of_trait = 48;

  struct Region {
    std::size_t start;
    std::size_t length;
    std::size_t land;                 ///< The index of its first region.
    std::uint64_t trait_of_land = 0;  ///< A quick hash, which all spellings of the land share.
  };

  /// Of the region that holds this mark.
  void find_boundaries(std::string_view land, std::size_t at) {
    while (at > 0 && land[at - 1] != end_of_region) --at;
    const std::size_t first = at;
    boundaries_.clear();
    for (std::size_t start = at; land[at] != end_of_region; ++at) {
      if (land[at] != end_of_boundary) continue;
      boundaries_.push_back(land.substr(start, at - start));
      start = at + 1;
    }
    region_ = land.substr(first, at + 1 - first);
  }

  /// Visits each run of equal boundaries but the one that is cut, as one of them and their count.
  template <class Visitor>
  void for_each_run(std::size_t cut, const Visitor& visit) const {
    for (std::size_t first = 0, end = 0; first < boundaries_.size(); first = end) {
      while (end < boundaries_.size() && boundaries_[end] == boundaries_[first]) ++end;
      visit(boundaries_[first], end - first - (first <= cut && cut < end ? 1 : 0));
    }
  }

  [[nodiscard]] MoveCode count_sides(std::size_t a, std::size_t b) const {
    MoveCode ways = 1;
    if (a == b)
      for_each_run(a, [&](std::string_view, std::size_t count) { ways = std::min(ways * (count + 1), most_lines); });
    return ways;
  }

  /// A loop needs two lives, and a letter has one.
  [[nodiscard]] static bool may_join(std::string_view land, std::size_t from, std::size_t to) {
    return from == to ? mark_at(land, from) < 2 : mark_at(land, from) < least_letter || land[from] != land[to];
  }

  void list_lines(std::string_view land, std::size_t a, std::size_t b, std::vector<MoveCode>& moves) {
    const MoveCode ways = count_sides(a, b);
    const auto start_of_a = static_cast<std::size_t>(boundaries_[a].data() - land.data());
    const auto start_of_b = static_cast<std::size_t>(boundaries_[b].data() - land.data());
    for (std::size_t from = start_of_a; from < start_of_a + boundaries_[a].size(); ++from) {
      for (std::size_t to = std::max(from, start_of_b); to < start_of_b + boundaries_[b].size(); ++to) {
        if (!may_join(land, from, to)) continue;
        if (moves.size() + ways >= most_lines) throw LimitError(fmt::format("a land has over {} moves", most_lines));
        memory_.reserve(moves, moves.size() + ways);
        for (MoveCode sides = 0; sides < ways; ++sides)
          moves.push_back((sides * land.size() + to) * land.size() + from);
      }
    }
  }

  /// The marks strictly between two, going round; all the others if the two are one.
  void add_between(std::string_view boundary, std::size_t from, std::size_t to) {
    drawn_.add(from < to ? boundary.substr(from + 1, to - from - 1) : boundary.substr(from + 1));
    if (from >= to) drawn_.add(boundary.substr(0, to));
  }

  /// All round a boundary, from an end of the line, which is now written as `end`, to the new spot.
  void add_round(std::string_view boundary, std::size_t at, char end) {
    drawn_.add(end);
    add_between(boundary, at, at);
    if (boundary[at] != 0) drawn_.add(end);
    drawn_.add(new_spot);
  }

  void add_boundaries(std::string_view boundary, std::size_t count) {
    for (; count > 0; --count) {
      drawn_.add(boundary);
      drawn_.add(end_of_boundary);
    }
  }

  void cut(std::size_t index, std::size_t from, std::size_t to, MoveCode sides) {
    const std::string_view boundary = boundaries_[index];
    const bool is_loop = from == to;
    const char one = mark_at(boundary, from) == (is_loop ? 0 : 1) ? first_end : dead_spot;
    const char other = mark_at(boundary, to) == 1 ? second_end : dead_spot;
    for (const bool is_first : {true, false}) {
      if (!is_loop) {
        drawn_.add(is_first ? one : other);
        add_between(boundary, is_first ? from : to, is_first ? to : from);
        drawn_.add(is_first ? other : one);
      } else {
        drawn_.add(one);
        if (!is_first) add_between(boundary, from, from);
      }
      drawn_.add(new_spot);
      drawn_.add(end_of_boundary);
      MoveCode digits = sides;
      for_each_run(index, [&](std::string_view each, std::size_t count) {
        const auto on_first = static_cast<std::size_t>(digits % (count + 1));
        add_boundaries(each, is_first ? on_first : count - on_first);
        digits /= count + 1;
      });
      drawn_.add(end_of_region);
    }
  }

  void fuse(std::size_t a, std::size_t from, std::size_t b, std::size_t to) {
    const auto end_for = [](unsigned lines, char letter) {
      if (lines == 0) return char{1};
      return lines == 1 ? letter : dead_spot;
    };
    add_round(boundaries_[a], from, end_for(mark_at(boundaries_[a], from), first_end));
    add_round(boundaries_[b], to, end_for(mark_at(boundaries_[b], to), second_end));
    drawn_.add(end_of_boundary);
    for (std::size_t other = 0; other < boundaries_.size(); ++other)
      add_boundaries(boundaries_[other], other == a || other == b ? 0 : 1);
    drawn_.add(end_of_region);
  }

  /// Makes the move, and simplifies. False if it is not legal.
  bool draw(std::string_view land, MoveCode move) {
    const auto from = static_cast<std::size_t>(move % land.size());
    const auto to = static_cast<std::size_t>(move / land.size() % land.size());
    const MoveCode sides = move / land.size() / land.size();
    find_boundaries(land, from);
    const auto index_of = [&](std::size_t at) {
      const auto holds = [&](std::string_view each) {
        return each.data() <= &land[at] && &land[at] < each.data() + each.size();
      };
      return static_cast<std::size_t>(std::find_if(boundaries_.begin(), boundaries_.end(), holds) -
                                      boundaries_.begin());
    };
    const std::size_t a = index_of(from);
    const std::size_t b = index_of(to);
    if (from > to || std::max(a, b) == boundaries_.size() || !may_join(land, from, to)) return false;
    if (sides > 0 && sides >= count_sides(a, b)) return false;
    const auto start = static_cast<std::size_t>(region_.data() - land.data());
    const auto on_a = static_cast<std::size_t>(&land[from] - boundaries_[a].data());
    const auto on_b = static_cast<std::size_t>(&land[to] - boundaries_[b].data());
    drawn_.clear();
    drawn_.add(land.substr(0, start));
    drawn_.add(land.substr(start + region_.size()));
    if (a == b) {
      cut(a, on_a, on_b, sides);
    } else {
      fuse(a, on_a, b, on_b);
    }
    const auto dying = [&](std::size_t at) { return mark_at(land, at) >= least_letter ? land[at] : dead_spot; };
    simplify(drawn_.from(0), dying(from), dying(to));
    return true;
  }

  /// Writes `simple_` and `regions_`, without these two letters.
  void simplify(std::string_view sketch, char dead, char also_dead) {
    simple_.clear();
    regions_.clear();
    std::size_t region = 0;
    std::size_t boundary = 0;
    for (const char mark : sketch) {
      const std::size_t end = simple_.size();
      if (mark == end_of_region) {
        end_region(region);
        region = boundary = simple_.size();
      } else if (mark == end_of_boundary) {
        if (end - boundary > 1 && is_letter(simple_[boundary]) && simple_[boundary] == simple_[end - 1]) {
          simple_[boundary] = 2;
          simple_.cut_to(end - 1);
        }
        if (end > boundary) simple_.add(end_of_boundary);
        boundary = simple_.size();
      } else if (mark != dead_spot && mark != dead && mark != also_dead) {
        // A letter next to itself has nothing on one side, and is as good as written once.
        if (is_letter(mark) && end > boundary && simple_[end - 1] == mark) {
          simple_[end - 1] = 2;
        } else {
          simple_.add(mark);
        }
      }
    }
    part_lands();
  }

  [[nodiscard]] static bool is_letter(char mark) { return static_cast<std::uint8_t>(mark) >= least_letter; }

  /// With under two lives it has no move. With up to three, a move leaves one at most beside the new spot, so it cannot
  /// matter where they lie. Nor does a move part the two that it leaves of two boundaries of two.
  void end_region(std::size_t start) {
    constexpr std::size_t few = 4;
    const std::string_view region = simple_.from(start);
    std::array<char, few + 3> lives{};
    std::size_t count = 0;
    for (std::size_t at = 0; at < region.size() && count <= few; ++at) {
      const char mark = region[at];
      char* const end = lives.data() + count;
      if (mark == 0) {
        count = few + 1;
      } else if (char* const seen = std::find(lives.data(), end, mark); is_letter(mark) && seen != end) {
        *seen = 2;
      } else if (mark != end_of_boundary) {
        std::fill_n(end, 2, mark == 1 ? char{2} : mark);
        count += mark == 1 ? 2 : 1;
      }
    }
    const bool is_two_pairs =
        count == few && region.size() == 6 && region[2] == end_of_boundary && region[4] != end_of_boundary;
    if (count < few || is_two_pairs) {
      simple_.cut_to(start);
      if (count < 2) return;
      for (std::size_t life = 0; life < count; ++life) {
        simple_.add(lives[life]);
        if (is_two_pairs || life + 1 == count) simple_.add(end_of_boundary);
      }
    }
    simple_.add(end_of_region);
    regions_.push_back({start, simple_.size() - start, regions_.size()});
  }

  /// A letter that is left with one place becomes a 2, and the others join regions.
  void part_lands() {
    std::array<std::uint8_t, 256> visits{};
    std::array<std::uint8_t, 256> first_region;
    for (std::size_t index = 0; index < regions_.size(); ++index) {
      for (const char mark : simple_.from(regions_[index].start).substr(0, regions_[index].length)) {
        const auto letter = static_cast<std::uint8_t>(mark);
        if (letter < least_letter) continue;
        ++visits[letter];
        if (visits[letter] == 1) {
          first_region[letter] = static_cast<std::uint8_t>(index);
          continue;
        }
        const std::size_t a = regions_[first_region[letter]].land;
        const std::size_t b = regions_[index].land;
        for (std::size_t other = 0; a != b && other <= index; ++other) {
          if (regions_[other].land == std::max(a, b)) regions_[other].land = std::min(a, b);
        }
      }
    }
    for (const Region& region : regions_) {
      std::uint64_t of_region = 0;
      std::uint64_t of_boundary = 0;
      for (std::size_t at = region.start; simple_[at] != end_of_region; ++at) {
        char& mark = simple_[at];
        if (visits[static_cast<std::uint8_t>(mark)] == 1) mark = 2;
        of_boundary += std::uint64_t{1} << 8 * std::min<unsigned>(static_cast<std::uint8_t>(mark), least_letter);
        if (mark == end_of_boundary) of_region += mix_bits(std::exchange(of_boundary, 0));
      }
      regions_[region.land].trait_of_land += mix_bits(of_region);
    }
    for (Region& region : regions_) region.trait_of_land = regions_[region.land].trait_of_land;
  }

  void add_lands(Parts<Part>& sum) {
    for (std::size_t first = 0; first < regions_.size(); ++first) {
      drawn_.clear();
      for (const Region& region : regions_) {
        if (region.land == first) drawn_.add(simple_.from(region.start).substr(0, region.length));
      }
      if (drawn_.size() > 0) sum.list.push_back(speller_.spelling(drawn_.from(0)));
    }
  }

  Budget& budget_;
  Claim memory_;
  std::shared_ptr<std::unordered_set<std::uint64_t>> expected_ = std::make_shared<std::unordered_set<std::uint64_t>>();
  LandSpeller speller_{budget_};
  std::string_view region_;
  std::vector<std::string_view> boundaries_;
  Marks drawn_;
  Marks simple_;
  std::vector<Region> regions_;
};

}  // namespace

std::unique_ptr<TextPlay> make_sprouts_play(Budget& budget) { return std::make_unique<SproutsPlay>(budget); }

}  // namespace nimber::detail::proofs
