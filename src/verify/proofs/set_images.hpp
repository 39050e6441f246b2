#pragma once

#include <algorithm>
#include <vector>

#include "verify/proofs/stated_sets.hpp"

namespace nimber::detail::proofs {

/// Chooses among the images of a set under a certificate's twins, shifts and symmetries. Whichever it takes is the same
/// game, so a poor choice could only refuse a true certificate.
template <class Set>
class SetImages {
 public:
  /// An image, and the steps to it.
  struct Image {
    Set set;
    unsigned first_slide;
    unsigned symmetry;  ///< The identity is 0.
    unsigned last_slide;
  };

  explicit SetImages(const StatedSets& game) : slides_(game.slides), is_board_(game.stride != 0) {
    for (const Widest& members : game.twins) {
      std::vector<Set>& firsts = first_twins_.emplace_back(1);
      for_each_element(members, [&](unsigned twin) { firsts.push_back(firsts.back() | singleton<Set>(twin)); });
    }
    maps_.resize(1 + game.symmetries.size());
    for (unsigned element = 0; element < game.elements; ++element)
      maps_[0].to[element] = static_cast<std::uint8_t>(element);
    for (std::size_t i = 1; i < maps_.size(); ++i) {
      maps_[i].domain = narrowed<Set>(game.symmetries[i - 1].domain);
      std::copy(game.symmetries[i - 1].to.begin(), game.symmetries[i - 1].to.end(), maps_[i].to.begin());
    }
    const bool slides = std::any_of(slides_.begin(), slides_.end(), [](unsigned by) { return by > 0; });
    if (is_board_ || maps_.size() <= (slides ? 8 : 1)) {
      for (std::size_t i = 1; i < maps_.size(); ++i) tabulate_bytes(maps_[i]);
    } else {
      tabulate_scores(game.elements);
    }
  }

  /// Of a set that is not empty.
  [[nodiscard]] Image chosen(Set set) const {
    for (const std::vector<Set>& firsts : first_twins_)
      set = (set & ~firsts.back()) | firsts[size_of(set & firsts.back())];
    const unsigned first_slide = slides_[first_of(set)];
    set = set >> first_slide;
    Image least = scores_.empty() ? least_image(set) : image_of_least_score(set);
    least.first_slide = first_slide;
    return least;
  }

  /// Where these steps take an element that is no twin.
  [[nodiscard]] unsigned place(const Image& image, unsigned element) const {
    return maps_[image.symmetry].to[(element - image.first_slide) % most_elements] - image.last_slide;
  }

 private:
  static constexpr unsigned lanes = 8;
  struct Map {
    Set domain{};
    std::array<std::uint8_t, most_elements> to{};
    std::vector<std::array<Set, 256>> of_bytes{};
  };
  using Scores [[gnu::vector_size(2 * lanes)]] = std::uint16_t;
  struct ScoreRow {
    Scores of{};
  };

  static void tabulate_bytes(Map& map) {
    map.of_bytes.resize(sizeof(Set));
    for (unsigned place = 0; place < sizeof(Set); ++place) {
      for (unsigned byte = 1; byte < 256; ++byte) {
        const unsigned element = 8 * place + first_of(std::uint64_t{byte});
        map.of_bytes[place][byte] = map.of_bytes[place][byte & (byte - 1)] | singleton<Set>(map.to[element]);
      }
    }
  }

  /// Cells are neighbours just if they are 1 or a stride apart, wherever a shape lies, so it may slide off the board.
  [[nodiscard]] Image slid(const Set& set, std::size_t symmetry) const {
    const unsigned by = is_board_ ? first_of(set) : slides_[first_of(set)];
    return {set >> by, 0, static_cast<unsigned>(symmetry), by};
  }

  [[nodiscard]] Image least_image(const Set& set) const {
    Image least = slid(set, 0);
    for (std::size_t i = 1; i < maps_.size(); ++i) {
      if (!is_within(set, maps_[i].domain)) continue;
      Set image{};
      for (unsigned word = 0; word < words_in<Set> && (word == 0 || !is_empty(set >> 64 * word)); ++word) {
        const std::uint64_t bits = word_of(set, word);
        for (unsigned byte = 0; byte < 8; ++byte) image |= maps_[i].of_bytes[8 * word + byte][bits >> 8 * byte & 255];
      }
      const Image other = slid(image, i);
      if (other.set < least.set) least = other;
    }
    return least;
  }

  // With many symmetries, which are then all total, only those images are made whose elements have the least sum of
  // random scores.

  void tabulate_scores(unsigned elements) {
    scores_.resize(round_up(maps_.size(), lanes) / lanes * most_elements);
    for (std::size_t i = 0; i < maps_.size(); ++i) {
      for (unsigned element = 0; element < elements; ++element) {
        scores_[i / lanes * most_elements + element].of[i % lanes] =
            static_cast<std::uint16_t>(mix_bits(~std::uint64_t{maps_[i].to[element]}));
      }
    }
  }

  [[nodiscard]] Image image_of_least_score(const Set& set) const {
    std::array<std::uint8_t, most_elements> members;
    unsigned count = 0;
    for_each_element(set, [&](unsigned element) { members[count++] = static_cast<std::uint8_t>(element); });
    std::array<std::uint16_t, most_elements + lanes> sums;
    for (std::size_t first = 0; first < maps_.size(); first += lanes) {
      const ScoreRow* const rows = &scores_[first / lanes * most_elements];
      Scores sum{};
      for (unsigned i = 0; i < count; ++i) sum += rows[members[i]].of;
      for (unsigned lane = 0; lane < lanes; ++lane) sums[first + lane] = sum[lane];
    }
    std::uint16_t lowest = sums[0];
    for (std::size_t i = 1; i < maps_.size(); ++i) lowest = std::min(lowest, sums[i]);
    std::optional<Image> least;
    for (std::size_t i = 0; i < maps_.size(); ++i) {
      if (sums[i] != lowest) continue;
      Set image{};
      for (unsigned k = 0; k < count; ++k) image |= singletons_[maps_[i].to[members[k]]];
      const Image other = slid(image, i);
      if (!least || other.set < least->set) least = other;
    }
    return *least;
  }

  [[nodiscard]] static std::vector<Set> all_singletons() {
    std::vector<Set> sets;
    for (unsigned element = 0; element < 8 * sizeof(Set); ++element) sets.push_back(singleton<Set>(element));
    return sets;
  }

  std::vector<unsigned> slides_;
  bool is_board_;
  std::vector<std::vector<Set>> first_twins_;  ///< For each class, its first k members, for every k.
  std::vector<Map> maps_;
  std::vector<ScoreRow> scores_;  ///< By group of symmetries, and element.
  std::vector<Set> singletons_ = all_singletons();
};

}  // namespace nimber::detail::proofs
