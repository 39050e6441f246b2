#pragma once

#include <algorithm>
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

namespace detail {

template <class P>
concept PlainPosition = std::has_unique_object_representations_v<P>;
template <class P>
concept ListPosition = PlainPosition<typename P::value_type> && requires(P list) {
  list.resize(list.size());
  { list.data() } -> std::same_as<typename P::value_type*>;
};

}  // namespace detail

/// A game for the search engine. Its functions are called on many threads at once, and play must always end.
///
/// - `Position`: plain bytes with no padding, or a `std::vector` or `std::string` of such. Equal bytes mean equal
/// games. Up to 32 plain bytes are fastest.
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
    (detail::PlainPosition<typename G::Position> || detail::ListPosition<typename G::Position>) &&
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
class Isomorphisms;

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

  /// If not 0, proof numbers choose in place of all those. A component that is heavier by this much is then guessed to
  /// take twice the work.
  std::int32_t doubling_weight = 0;
};

/// What the engine sees of a game.
class AnySearchRules {
 public:
  AnySearchRules() = default;
  AnySearchRules(const AnySearchRules&) = delete;
  AnySearchRules& operator=(const AnySearchRules&) = delete;
  virtual ~AnySearchRules() = default;

  /// At most 32; or 0 if keys have any length, and are passed as `counted_words`.
  [[nodiscard]] virtual std::size_t key_bytes() const = 0;
  /// Checkpoints record it. It must change whenever a key comes to stand for another component.
  [[nodiscard]] virtual std::uint64_t key_encoding() const { return 1; }
  [[nodiscard]] virtual SearchOrder order() const { return {}; }
  /// False if only the calling thread may use it.
  [[nodiscard]] virtual bool allows_threads() const { return true; }
  /// The short key that a component has now, if an earlier release may have saved it under another.
  [[nodiscard]] virtual SearchKey current_key(const SearchKey& saved) const { return saved; }
  /// Null if the rules know no equal games beyond their canonical forms.
  [[nodiscard]] virtual const Isomorphisms* isomorphisms() const { return nullptr; }
  /// Adds the canonical parts of any position, as one option.
  virtual void add_position(const Component& position, OptionBatch& batch) const = 0;
  /// Adds the next few options of a canonical component.
  virtual void list_options(const void* component, OptionBatch& batch) const = 0;
  [[nodiscard]] virtual SearchEstimate estimate(const void* component) const = 0;
};

/// A game whose positions fit a `SearchKey`.
class SearchRules : public AnySearchRules {
 public:
  virtual void add_moves(const void* component, std::vector<SearchKey>& positions) const = 0;
  virtual void add_sums(std::span<const SearchKey> positions, SumList& sums) const = 0;

  void add_position(const Component& position, OptionBatch& batch) const final;
  void list_options(const void* component, OptionBatch& batch) const override;
};

/// A game whose positions have any length. Its lists are runs of `counted_words`.
class LongSearchRules : public AnySearchRules {
 public:
  virtual void add_moves(std::span<const std::uint64_t> component, std::vector<std::uint64_t>& positions) const = 0;
  virtual void add_canonical_parts(std::span<const std::uint64_t> position,
                                   std::vector<std::uint64_t>& parts) const = 0;

  [[nodiscard]] std::size_t key_bytes() const final { return 0; }
  void add_position(const Component& position, OptionBatch& batch) const final;
  void list_options(const void* component, OptionBatch& batch) const final;
};

/// The words that follow their own count.
[[nodiscard]] inline std::span<const std::uint64_t> counted_words(const void* count) {
  const auto* const first = static_cast<const std::uint64_t*>(count);
  return {first + 1, static_cast<std::size_t>(*first)};
}

/// Adds a position as `counted_words`: its bytes, padded with zeros, and before those of a list, its length.
template <class P>
void add_counted_words(const P& position, std::vector<std::uint64_t>& words) {
  const std::size_t first = words.size();
  if constexpr (ListPosition<P>) {
    const std::size_t bytes = position.size() * sizeof(typename P::value_type);
    words.resize(first + 2 + (bytes + 7) / 8);
    words[first + 1] = position.size();
    if (bytes > 0) std::memcpy(&words[first + 2], position.data(), bytes);
  } else {
    words.resize(first + 1 + (sizeof position + 7) / 8);
    std::memcpy(&words[first + 1], &position, sizeof position);
  }
  words[first] = words.size() - first - 1;
}

/// Bytes that the words lack are 0, and a list takes no more elements than they hold.
template <class P>
[[nodiscard]] P position_in(std::span<const std::uint64_t> words) {
  P position{};
  if constexpr (ListPosition<P>) {
    constexpr std::size_t each = sizeof(typename P::value_type);
    position.resize(static_cast<std::size_t>(std::min<std::uint64_t>(words[0], (words.size() - 1) * 8 / each)));
    if (position.size() > 0) std::memcpy(static_cast<void*>(position.data()), &words[1], position.size() * each);
  } else {
    std::memcpy(static_cast<void*>(&position), words.data(), std::min(sizeof position, words.size_bytes()));
  }
  return position;
}

template <SearchGame G>
[[nodiscard]] SearchEstimate estimate_of([[maybe_unused]] const G& game,
                                         [[maybe_unused]] const typename G::Position& component) {
  SearchEstimate result;
  if constexpr (requires { game.weight(component); })
    result.weight = static_cast<std::uint32_t>(game.weight(component));
  if constexpr (requires { game.value_bound(component); }) result.value_bound = game.value_bound(component);
  return result;
}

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
    return estimate_of(game_, read(component));
  }

 private:
  static Position read(const void* bytes) {
    Position position;
    std::memcpy(static_cast<void*>(&position), bytes, sizeof position);
    return position;
  }

  G game_;
};

template <SearchGame G>
class LongSearchRulesOf final : public LongSearchRules {
 public:
  using Position = typename G::Position;

  explicit LongSearchRulesOf(G game) : game_(std::move(game)) {}

  void add_moves(std::span<const std::uint64_t> component, std::vector<std::uint64_t>& positions) const override {
    game_.for_each_move(position_in<Position>(component),
                        [&](const Position& after) { add_counted_words(after, positions); });
  }
  void add_canonical_parts(std::span<const std::uint64_t> position, std::vector<std::uint64_t>& parts) const override {
    game_.for_each_component(position_in<Position>(position),
                             [&](const Position& part) { add_counted_words(game_.canonical(part), parts); });
  }
  [[nodiscard]] SearchEstimate estimate(const void* component) const override {
    return estimate_of(game_, position_in<Position>(counted_words(component)));
  }

 private:
  G game_;
};

template <SearchGame G>
using AnySearchRulesOf =
    std::conditional_t<ListPosition<typename G::Position> || (sizeof(typename G::Position) > sizeof(SearchKey)),
                       LongSearchRulesOf<G>, SearchRulesOf<G>>;

[[nodiscard]] SearchResult run_search(const AnySearchRules& rules, const Component& position,
                                      const SearchOptions& options, const Limits& limits);

/// A `SearchGame` on the components of `to_component`, where they lie, and not in canonical form.
struct ErasedSearchGame {
  using Lister = std::function<std::vector<Component>(const Component&)>;

  std::size_t bytes;  ///< Of a position, or of each element of a list.
  bool is_list;
  Lister moves;
  Lister parts;
  std::function<std::unique_ptr<AnySearchRules>()> make_rules;
};

[[nodiscard]] Game make_search_game(std::string name, ErasedSearchGame game);

}  // namespace detail

/// A position's bytes as numbers of 64 bits, for `Position::from_components`. A list has its length first.
template <class P>
[[nodiscard]] Component to_component(const P& position) {
  static_assert(detail::PlainPosition<P> || detail::ListPosition<P>);
  std::vector<std::uint64_t> words;
  detail::add_counted_words(position, words);
  return Component(detail::counted_words(words.data()));
}

/// The way back, for the pieces of `Position::components`.
template <class P>
[[nodiscard]] P from_component(const Component& component) {
  return detail::position_in<P>(component.numbers());
}

/// The Sprague-Grundy value of a position.
template <SearchGame G>
[[nodiscard]] SearchResult search_value(const G& game, const typename G::Position& position,
                                        const SearchOptions& options = {}, const Limits& limits = {}) {
  return detail::run_search(detail::AnySearchRulesOf<G>(game), to_component(position), options, limits);
}

/// A `Game` like any other, with winning moves, sums and misère play. It asks two things more of a `SearchGame`.
///
/// - `for_each_move` takes any component, canonical or not, so that moves are told where they are made.
/// - For misère play, `for_each_component` and `canonical` keep every move: they may not drop a part for having value
/// 0.
template <SearchGame G>
[[nodiscard]] Game as_game(std::string name, const G& game) {
  using P = typename G::Position;
  detail::ErasedSearchGame erased{sizeof(P), detail::ListPosition<P>, {}, {}, {}};
  if constexpr (detail::ListPosition<P>) erased.bytes = sizeof(typename P::value_type);
  erased.moves = [game](const Component& component) {
    std::vector<Component> all;
    game.for_each_move(from_component<P>(component), [&](const P& after) { all.push_back(to_component(after)); });
    return all;
  };
  erased.parts = [game](const Component& position) {
    std::vector<Component> all;
    game.for_each_component(from_component<P>(position), [&](const P& part) { all.push_back(to_component(part)); });
    return all;
  };
  erased.make_rules = [game] { return std::make_unique<detail::AnySearchRulesOf<G>>(game); };
  return detail::make_search_game(std::move(name), std::move(erased));
}

}  // namespace nimber
