#pragma once

#include <span>
#include <vector>

#include "engines/search/engine.hpp"
#include "engines/search/possible.hpp"

namespace nimber::detail {

/// What the search says of the parts of a proof. It need not be right, for the proof is checked.
template <class Part>
class Oracle {
 public:
  /// A part's value is `offset` XOR that of `position`, if there is one.
  struct Searched {
    std::optional<Component> position;
    unsigned offset = 0;  ///< 0 or 1.
  };
  using Translation = std::function<Searched(const Part&)>;

  Oracle(SearchEngine& engine, Translation translate) : engine_(engine), translate_(std::move(translate)) {}

  /// What the table has of each, with no search.
  void look_up(std::span<const Part> parts, std::vector<Possible>& found) {
    positions_.clear();
    offsets_.clear();
    for (const Part& part : parts) {
      Searched searched = translate_(part);
      offsets_.push_back(searched.offset + (searched.position ? 2 : 0));
      if (searched.position) positions_.push_back(std::move(*searched.position));
    }
    engine_.look_up(positions_, of_positions_);
    found.clear();
    auto next = of_positions_.begin();
    for (const unsigned offset : offsets_) {
      constexpr Possible even = every_value / 3;
      const Possible possible = offset >= 2 ? *next++ : only(0);
      found.push_back(offset % 2 == 0 ? possible : (possible & even) << 1 | (possible >> 1 & even));
    }
  }

  // These search if they must.
  [[nodiscard]] bool has_value(std::span<const Part> sum, unsigned value) {
    const unsigned offset = translate_all(sum);
    return engine_.has_value(positions_, value ^ offset);
  }
  [[nodiscard]] unsigned value(const Part& part) {
    const unsigned offset = translate_all({&part, 1});
    return static_cast<unsigned>(engine_.value(positions_)) ^ offset;
  }

  [[nodiscard]] std::uint64_t weight(std::span<const Part> sum) {
    translate_all(sum);
    return engine_.weight(positions_);
  }

 private:
  unsigned translate_all(std::span<const Part> sum) {
    positions_.clear();
    unsigned offset = 0;
    for (const Part& part : sum) {
      Searched searched = translate_(part);
      offset ^= searched.offset;
      if (searched.position) positions_.push_back(std::move(*searched.position));
    }
    return offset;
  }

  SearchEngine& engine_;
  Translation translate_;
  std::vector<Component> positions_;
  std::vector<unsigned> offsets_;  ///< With 2 added for those that have a position.
  std::vector<Possible> of_positions_;
};

}  // namespace nimber::detail
