#include "verify/proofs/sprouts_lands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "core/text.hpp"
#include "verify/proofs/play.hpp"

namespace nimber::detail::proofs {
namespace {

constexpr std::size_t not_a_link = SIZE_MAX;

class SketchReader {
 public:
  explicit SketchReader(std::string_view text) : text_(text) {}

  std::vector<std::string> read() {
    if (text_.ends_with('!')) text_.remove_suffix(1);
    while (at_ < text_.size()) read_one(text_[at_++]);
    end_land();
    return std::move(lands_);
  }

 private:
  struct Letter {
    char mark;
    std::size_t region;
    unsigned visits;
  };
  using Letters = std::map<unsigned, Letter>;

  void read_one(char c) {
    if (c == '.') {
      end_boundary();
    } else if (c == '|' || c == '}') {
      end_region();
    } else if (c == '+' || c == ']') {
      end_land();
    } else if (c == '0') {
      read_fresh_spots();
    } else if (c == '1' || c == '2') {
      add(static_cast<char>(c - '0'), c == '1' ? 2 : 1);
    } else if ((c == 'm' || c == 'n' || c == 'Z') && skips('(')) {
      read_letter(c == 'm' ? small_ : capitals_, number());
      if (!skips(')')) throw Flaw("a bracket is not closed");
    } else if (c >= 'a' && c <= 'z') {
      read_letter(small_, static_cast<unsigned>(c - 'a' + 1));
    } else if (c >= 'A' && c <= 'Z') {
      read_letter(capitals_, static_cast<unsigned>(c - 'A' + 1));
    } else {
      throw Flaw(in_quotes(first_character(text_.substr(at_ - 1))) + " is not in the notation of Sprouts");
    }
  }

  bool skips(char c) {
    const bool is_next = at_ < text_.size() && text_[at_] == c;
    at_ += is_next ? 1 : 0;
    return is_next;
  }

  unsigned number() {
    const std::size_t start = at_;
    while (at_ < text_.size() && is_digit(text_[at_])) ++at_;
    return number_below(most_lives_in_land + 1, text_.substr(start, at_ - start), "count");
  }

  void add(char mark, unsigned lives) {
    lives_ += lives;
    if (lives_ > most_lives_in_land) throw Flaw(fmt::format("a land has over {} lives", most_lives_in_land));
    sketch_ += mark;
  }

  [[nodiscard]] bool is_in_boundary() const {
    return !sketch_.empty() && sketch_.back() != end_of_boundary && sketch_.back() != end_of_region;
  }

  void read_fresh_spots() {
    const unsigned count = skips('*') ? number() : 1;
    if (is_in_boundary() ||
        (at_ < text_.size() && std::string_view(".|}+]").find(text_[at_]) == std::string_view::npos))
      throw Flaw("a 0 is not a boundary by itself");
    for (unsigned spot = 0; spot < count; ++spot) {
      add(0, 3);
      end_boundary();
    }
  }

  void read_letter(Letters& letters, unsigned name) {
    const auto [entry, is_new] = letters.try_emplace(name, Letter{static_cast<char>(next_letter_), region_, 0});
    Letter& letter = entry->second;
    next_letter_ += is_new ? 1 : 0;
    ++letter.visits;
    if (letter.visits > 2) throw Flaw("a letter is written three times");
    if (!is_new && &letters == &capitals_ && letter.region == region_) throw Flaw("a capital is twice in one region");
    add(letter.mark, is_new ? 1 : 0);
  }

  static void close(Letters& letters) {
    for (const auto& [name, letter] : letters) {
      if (letter.visits != 2) throw Flaw("a letter is written only once");
    }
    letters.clear();
  }

  void end_boundary() {
    close(small_);
    if (is_in_boundary()) sketch_ += end_of_boundary;
  }
  void end_region() {
    end_boundary();
    if (!sketch_.empty() && sketch_.back() != end_of_region) sketch_ += end_of_region;
    ++region_;
  }
  void end_land() {
    end_region();
    close(capitals_);
    limit_terms(lands_.size());
    if (!sketch_.empty()) lands_.push_back(std::exchange(sketch_, {}));
    lives_ = 0;
    next_letter_ = least_letter;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<std::string> lands_;
  std::string sketch_;
  Letters small_;
  Letters capitals_;
  std::size_t region_ = 0;
  unsigned lives_ = 0;
  unsigned next_letter_ = least_letter;
};

std::string letter_text(char first, char past, unsigned& name, unsigned& names) {
  if (name == 0) name = ++names;
  return name <= static_cast<unsigned>(past - first) ? std::string(1, static_cast<char>(first + name - 1))
                                                     : fmt::format("{}({})", past, name);
}

}  // namespace

unsigned lives_in(std::string_view land) {
  unsigned halves = 0;
  for (std::size_t at = 0; at < land.size(); ++at) {
    const unsigned mark = mark_at(land, at);
    halves += mark >= least_letter ? 1 : 2 * (3 - std::min(mark, 3U));
  }
  return halves / 2;
}

std::vector<std::string> read_sketches(std::string_view position) { return SketchReader(position).read(); }

std::string glop_text(std::string_view land) {
  std::array<unsigned, 256> names{};
  unsigned capitals = 0;
  std::vector<std::string> regions;
  for (const std::string_view region : split(land.substr(0, land.size() - 1), end_of_region)) {
    const auto fresh = std::count(region.begin(), region.end(), 0);
    std::vector<std::string> boundaries;
    if (fresh > 0) boundaries.push_back(fresh == 1 ? "0" : fmt::format("0*{}", fresh));
    for (const std::string_view boundary : split(region, end_of_boundary)) {
      if (boundary.empty() || boundary[0] == 0) continue;
      std::string& text = boundaries.emplace_back();
      unsigned small = 0;
      for (std::size_t at = 0; at < boundary.size(); ++at) {
        const unsigned mark = mark_at(boundary, at);
        if (mark < least_letter) {
          text += std::to_string(mark);
        } else if (std::count(boundary.begin(), boundary.end(), boundary[at]) == 2) {
          text += letter_text('a', 'm', names[mark], small);
        } else {
          text += letter_text('A', 'Z', names[mark], capitals);
        }
      }
    }
    regions.push_back(join(boundaries, "."));
  }
  return join(regions, "|");
}

void LandSpeller::survey(std::string_view land) {
  kinds_.resize(land.size());
  walks_.resize(land.size());
  links_.assign(land.size(), not_a_link);
  boundaries_.clear();
  regions_.clear();
  link_count_ = 0;
  std::array<std::uint16_t, 256> after_first{};
  for (std::size_t start = 0, at = 0; at < land.size(); ++at) {
    if (land[at] == end_of_region) {
      regions_.emplace_back();
      start = at + 1;
    }
    if (land[at] != end_of_boundary) continue;
    boundaries_.push_back({start, at - start, regions_.size(), {}});
    for (std::size_t place = start; place < at; ++place) {
      const unsigned mark = mark_at(land, place);
      kinds_[place].fill(mix_bits(1 + mark));
      if (mark < least_letter) continue;
      const std::size_t other = std::exchange(after_first[mark], static_cast<std::uint16_t>(place + 1));
      if (other > start) {
        // A letter that is met twice is known by the steps to its other visit.
        const std::size_t steps = place + 1 - other;
        kinds_[other - 1] = {mix_bits(4 + steps), mix_bits(4 + at - start - steps)};
        kinds_[place] = {kinds_[other - 1][1], kinds_[other - 1][0]};
      } else if (other > 0) {
        links_[place] = links_[other - 1] = link_count_++;
      }
    }
    start = at + 1;
  }
}

void LandSpeller::look(const Colours& colours) {
  constexpr std::uint64_t base = 0x9E3779B97F4A7C15;
  std::fill(regions_.begin(), regions_.end(), std::array<std::uint64_t, 2>{});
  for (Boundary& boundary : boundaries_) {
    for (std::size_t way = 0; way < 2; ++way) {
      const auto place = [&](std::size_t step) {
        return boundary.start + (way == 0 ? step : boundary.length - 1 - step);
      };
      const auto colour = [&](std::size_t at) {
        return links_[at] == not_a_link ? kinds_[at][way] : colours[links_[at]];
      };
      std::uint64_t walk = 0;
      std::uint64_t power = 1;
      for (std::size_t step = 0; step < boundary.length; ++step, power *= base)
        walk = walk * base + colour(place(step));
      boundary.hash[way] = 0;
      for (std::size_t step = 0; step < boundary.length; ++step) {
        boundary.hash[way] += walks_[place(step)][way] = mix_bits(walk);
        walk = walk * base + colour(place(step)) * (1 - power);
      }
      regions_[boundary.region][way] += mix_bits(boundary.hash[way]);
    }
  }
}

LandSpeller::Colours LandSpeller::refine(Colours& colours) {
  Colours sorted;
  for (std::size_t kinds_before = 0;;) {
    look(colours);
    for (std::uint64_t& colour : colours) colour = mix_bits(colour);
    for (const Boundary& boundary : boundaries_) {
      const auto [forward, backward] = regions_[boundary.region];
      for (std::size_t at = boundary.start; at < boundary.start + boundary.length; ++at) {
        if (links_[at] != not_a_link)
          colours[links_[at]] += mix_bits(mix_bits(walks_[at][0] + forward) + mix_bits(walks_[at][1] + backward));
      }
    }
    sorted = colours;
    std::sort(sorted.begin(), sorted.end());
    std::size_t kinds = 1;
    for (std::size_t i = 1; i < sorted.size(); ++i) kinds += sorted[i] != sorted[i - 1] ? 1 : 0;
    if (kinds >= sorted.size() || kinds <= std::exchange(kinds_before, kinds)) return sorted;
  }
}

std::string LandSpeller::spelling(std::string_view land) {
  survey(land);
  Colours colours(link_count_, 1);
  Colours sorted = link_count_ > 1 ? refine(colours) : colours;
  // Of links that still look alike, each is singled out in turn, and the least result is kept.
  for (std::size_t round = 0; round < link_count_; ++round) {
    const auto tie = std::adjacent_find(sorted.begin(), sorted.end());
    if (tie == sorted.end()) break;
    const std::uint64_t tied = *tie;
    const Colours before = colours;
    sorted.clear();
    for (std::size_t link = 0; link < link_count_; ++link) {
      if (before[link] != tied) continue;
      budget_.check();
      Colours tried = before;
      tried[link] = mix_bits(~tied);
      Colours result = refine(tried);
      if (!sorted.empty() && sorted <= result) continue;
      sorted = std::move(result);
      colours = std::move(tried);
    }
  }
  look(colours);
  return written(land);
}

std::string LandSpeller::written(std::string_view land) const {
  const auto way_of = [&](const Boundary& boundary) -> std::size_t {
    return regions_[boundary.region][1] < regions_[boundary.region][0] ? 1 : 0;
  };
  const auto rank_of = [&](const Boundary& boundary) {
    return std::tuple(regions_[boundary.region][way_of(boundary)], boundary.region, boundary.hash[way_of(boundary)]);
  };
  std::vector<Boundary> order = boundaries_;
  std::sort(order.begin(), order.end(), [&](const Boundary& a, const Boundary& b) { return rank_of(a) < rank_of(b); });
  std::string sketch;
  sketch.reserve(land.size());
  std::array<std::uint8_t, 256> names{0, 1, 2};
  unsigned next_letter = least_letter;
  for (std::size_t index = 0; index < order.size(); ++index) {
    const Boundary& boundary = order[index];
    const std::size_t way = way_of(boundary);
    std::size_t at = 0;
    for (std::size_t other = 1; other < boundary.length; ++other) {
      if (walks_[boundary.start + other][way] < walks_[boundary.start + at][way]) at = other;
    }
    for (std::size_t step = 0; step < boundary.length; ++step) {
      const unsigned mark = mark_at(land, boundary.start + at);
      if (mark >= least_letter && names[mark] == 0) names[mark] = static_cast<std::uint8_t>(next_letter++);
      sketch += static_cast<char>(names[mark]);
      at = (at + (way == 0 ? 1 : boundary.length - 1)) % boundary.length;
    }
    sketch += end_of_boundary;
    if (index + 1 == order.size() || order[index + 1].region != boundary.region) sketch += end_of_region;
  }
  return sketch;
}

}  // namespace nimber::detail::proofs
