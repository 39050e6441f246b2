#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "nimber/errors.hpp"
#include "nimber/game.hpp"
#include "nimber/limits.hpp"
#include "nimber/types.hpp"

namespace nimber {

/// A game for the search engine. Its functions are called on many threads at once, and play must always end.
///
/// - `Position`: at most 32 bytes, with no padding. Equal bytes mean equal games.
/// - `for_each_move(component, visit)` visits the position after each move from a canonical component.
/// - `for_each_component(position, visit)` visits independent parts whose values XOR to the position's.
/// - `canonical(component)` is one position for as many equal games as is cheap. It may be the component itself.
///
/// Two more functions are optional, and only change the speed.
///
/// - `weight(component)`: larger for harder components, by about 10 for each move, and below 2^20. Light options are
/// searched first.
/// - `value_bound(component)`: a number that the value cannot pass; 0 where a theorem says that it is lost.
template <class G>
concept SearchGame =
    std::has_unique_object_representations_v<typename G::Position> && sizeof(typename G::Position) <= 32 &&
    requires(const G& game, const typename G::Position& position, void (*visit)(const typename G::Position&)) {
      game.for_each_move(position, visit);
      game.for_each_component(position, visit);
      { game.canonical(position) } -> std::same_as<typename G::Position>;
    };

/// A component with a larger value ends the search with a `LimitError`.
inline constexpr Value largest_searched_value = 54;

struct SearchOptions {
  std::string checkpoint{};  ///< A file to save the table to, and to resume from.
  double checkpoint_seconds = 60;
  std::string name = "search";  ///< A checkpoint is refused unless it was saved under the same name.
};

struct SearchResult {
  Value value = 0;
  std::uint64_t nodes = 0;  ///< Components whose moves were listed. On one thread it is the same on every run.
};

namespace detail {

/// A position's bytes, padded with zeros.
using SearchKey = std::array<std::uint64_t, 4>;

/// Some sums of canonical components, as flat lists that keep their room from one use to the next.
struct SumList {
  std::vector<SearchKey> parts;
  std::vector<std::uint32_t> ends;  ///< Of each sum's parts.
};

struct OptionBatch;

struct SearchEstimate {
  std::uint32_t weight = 0;
  Value value_bound = UINT64_MAX;
};

/// What makes one option worth searching before another, in the units of `weight`. The defaults look at weights alone.
struct SearchOrder {
  std::int32_t open_small_value = 0;     ///< Added for each value up to 3 that the heaviest part may still have.
  std::int32_t never_searched = 0;       ///< Added if the table knows nothing of that part.
  std::int32_t lighter_part_share = 16;  ///< Sixteenths of its weight that each other part adds,
  std::int32_t lighter_part_bonus = 0;   ///< less this.
  std::int32_t seeks_zero = 0;           ///< Added if a lone part must have the value 0,
  std::int32_t seeks_each_unit = 0;      ///< or for each unit of any other value, up to 6.
  std::int32_t bounded_bonus = 0;        ///< Taken off if a lone part is known to be at most 5.
};

/// What the engine sees of a game.
class SearchRules {
 public:
  SearchRules() = default;
  SearchRules(const SearchRules&) = delete;
  SearchRules& operator=(const SearchRules&) = delete;
  virtual ~SearchRules() = default;

  [[nodiscard]] virtual std::size_t key_bytes() const = 0;
  /// Checkpoints record it. It must change whenever a key comes to stand for another component.
  [[nodiscard]] virtual std::uint64_t key_encoding() const { return 1; }
  [[nodiscard]] virtual SearchOrder order() const { return {}; }
  /// False if only the calling thread may use it.
  [[nodiscard]] virtual bool allows_threads() const { return true; }
  [[nodiscard]] virtual SearchKey key_for(const Component& component) const {
    return {component[0], component[1], component[2], component[3]};
  }
  /// The key that a component has now, if an earlier release may have saved it under another.
  [[nodiscard]] virtual SearchKey current_key(const SearchKey& saved) const { return saved; }
  virtual void add_moves(const void* component, std::vector<SearchKey>& positions) const = 0;
  virtual void add_sums(std::span<const SearchKey> positions, SumList& sums) const = 0;
  /// Adds the next few options of a canonical component. The default uses the two functions above.
  virtual void list_options(const void* component, OptionBatch& batch) const;
  [[nodiscard]] virtual SearchEstimate estimate(const void* component) const = 0;
};

template <SearchGame G>
class SearchRulesOf final : public SearchRules {
 public:
  using Position = typename G::Position;

  explicit SearchRulesOf(G game) : game_(std::move(game)) {}

  [[nodiscard]] std::size_t key_bytes() const override { return sizeof(Position); }
  [[nodiscard]] SearchOrder order() const override {
    if constexpr (requires {
                    { G::search_order } -> std::convertible_to<SearchOrder>;
                  })
      return G::search_order;
    return {};
  }

  [[gnu::flatten]] void add_moves(const void* component, std::vector<SearchKey>& positions) const override {
    game_.for_each_move(read(component), [&](const Position& after) {
      std::memcpy(positions.emplace_back().data(), &after, sizeof after);
    });
  }

  [[gnu::flatten]] void add_sums(std::span<const SearchKey> positions, SumList& sums) const override {
    for (const SearchKey& position : positions) {
      game_.for_each_component(read(position.data()), [&](const Position& component) {
        const Position canonical = game_.canonical(component);
        std::memcpy(sums.parts.emplace_back().data(), &canonical, sizeof canonical);
      });
      sums.ends.push_back(static_cast<std::uint32_t>(sums.parts.size()));
    }
  }

  [[nodiscard]] SearchEstimate estimate(const void* component) const override {
    [[maybe_unused]] const Position position = read(component);
    SearchEstimate result;
    if constexpr (requires { game_.weight(position); })
      result.weight = static_cast<std::uint32_t>(game_.weight(position));
    if constexpr (requires { game_.value_bound(position); }) result.value_bound = game_.value_bound(position);
    return result;
  }

 private:
  static Position read(const void* bytes) {
    Position position;
    std::memcpy(static_cast<void*>(&position), bytes, sizeof position);
    return position;
  }

  G game_;
};

[[nodiscard]] SearchResult run_search(const SearchRules& rules, const void* position, const SearchOptions& options,
                                      const Limits& limits);

/// Lists the components of a position where they lie, and not in canonical form.
using SearchSplitter = std::function<void(const SearchKey& position, std::vector<SearchKey>& components)>;
using SearchRulesMaker = std::function<std::unique_ptr<SearchRules>()>;

[[nodiscard]] Game make_search_game(std::string name, SearchRulesMaker make_rules, SearchSplitter split);

}  // namespace detail

/// The Sprague-Grundy value of a position.
template <SearchGame G>
[[nodiscard]] SearchResult search_value(const G& game, const typename G::Position& position,
                                        const SearchOptions& options = {}, const Limits& limits = {}) {
  return detail::run_search(detail::SearchRulesOf<G>(game), &position, options, limits);
}

/// A position's bytes as numbers of 64 bits, for `Position::from_components`.
template <class P>
[[nodiscard]] Component to_component(const P& position) {
  static_assert(std::has_unique_object_representations_v<P> && sizeof(P) <= sizeof(detail::SearchKey));
  detail::SearchKey words{};
  std::memcpy(words.data(), &position, sizeof position);
  return Component(std::span<const Heap>(words).first((sizeof position + 7) / 8));
}

/// The way back, for the pieces of `Position::components`.
template <class P>
[[nodiscard]] P from_component(const Component& component) {
  const detail::SearchKey words = {component[0], component[1], component[2], component[3]};
  P position;
  std::memcpy(static_cast<void*>(&position), words.data(), sizeof position);
  return position;
}

/// A `Game` like any other, with winning moves, sums and misère play. It asks two things more of a `SearchGame`.
///
/// - `for_each_move` takes any component, canonical or not, so that moves are told where they are made.
/// - For misère play, `for_each_component` and `canonical` keep every move: they may not drop a part for having value
/// 0.
template <SearchGame G>
[[nodiscard]] Game as_game(std::string name, const G& game) {
  using P = typename G::Position;
  const auto split = [game](const detail::SearchKey& position, std::vector<detail::SearchKey>& components) {
    game.for_each_component(from_component<P>(Component(position)), [&](const P& component) {
      std::memcpy(components.emplace_back().data(), &component, sizeof component);
    });
  };
  return detail::make_search_game(
      std::move(name), [game] { return std::make_unique<detail::SearchRulesOf<G>>(game); }, split);
}

}  // namespace nimber
