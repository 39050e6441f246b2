#pragma once

#include <memory>

#include "core/checkpoint.hpp"
#include "engines/search/key_translator.hpp"
#include "engines/search/saved_table.hpp"
#include "nimber/search.hpp"

namespace nimber::detail {

inline constexpr Format search_checkpoint_format{"search-checkpoint", 2};
/// For keys of any length. It is the latest version, so a reader that expects it takes any.
inline constexpr Format long_search_checkpoint_format{"search-checkpoint", 3};

/// What the keys of a saved search mean. Version 1 has encoding 1.
[[nodiscard]] std::uint64_t key_encoding_of(const Archive& saved);
/// Throws `InputError` unless it is this one.
void expect_key_encoding(const Archive& saved, std::uint64_t encoding);

/// The search for values, on all threads, with a table that lasts from one question to the next.
class SearchEngine {
 public:
  SearchEngine() = default;
  SearchEngine(const SearchEngine&) = delete;
  SearchEngine& operator=(const SearchEngine&) = delete;
  virtual ~SearchEngine() = default;

  /// `rules` must outlive it.
  [[nodiscard]] static std::unique_ptr<SearchEngine> make(const AnySearchRules& rules, const SearchOptions& options,
                                                          Budget& budget, std::uint64_t max_nodes = UINT64_MAX);

  /// Of a sum of positions. A `LimitError` says which values have been ruled out.
  [[nodiscard]] virtual Value value(std::span<const Component> sum) = 0;
  [[nodiscard]] virtual bool has_value(std::span<const Component> sum, Value value) = 0;
  /// Whether proof numbers have led to this answer already. Their order of work is not that of the weights, so the
  /// option that won a search has to be told this way.
  [[nodiscard]] virtual bool has_proved(std::span<const Component> sum, Value value) const = 0;
  /// For each position, a bit for each value that the table leaves possible. It searches nothing.
  virtual void look_up(std::span<const Component> positions, std::vector<std::uint64_t>& possible) const = 0;
  /// Rises with the work that a position is likely to take.
  [[nodiscard]] virtual std::uint64_t weight(std::span<const Component> sum) const = 0;
  [[nodiscard]] virtual std::uint64_t nodes() const = 0;
  /// Writes the checkpoint, if there is one and it is behind.
  virtual void save() = 0;
  /// Takes over what another engine knows, as far as the memory allows. Its keys must be the same games here.
  virtual void inherit(const SearchEngine& earlier) = 0;
  /// Before any question. It must outlive the engine.
  virtual void translate_keys_by(KeyTranslator& translator) = 0;
  /// Searches with the other processes until their lead leaves this game. `keys` says what the lead's keys mean.
  virtual void help(const std::string& keys) = 0;

  virtual void for_each_entry(SavedEntryVisitor visit) const = 0;
  [[nodiscard]] virtual std::uint64_t entries() const = 0;
};

}  // namespace nimber::detail
