#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "core/extent.hpp"
#include "core/function_ref.hpp"
#include "model/ranges.hpp"
#include "nimber/rule.hpp"

namespace nimber::detail {

/// What one move leaves of a component.
struct Option {
  std::span<const Copies> parts;
  std::uint64_t move = 0;  ///< Names the move where the parts do not, such as the place of a domino.
};

/// Visitors return false to stop, and so does the function that calls them when it was stopped.
using OptionVisitor = FunctionRef<bool(const Option&)>;

/// What a game's components are.
struct Domain {
  enum class Kind : std::uint8_t {
    heaps,    ///< Heap 0 is nothing, and every move leaves smaller heaps.
    numbers,  ///< Any other game with a component for each whole number.
    nodes,    ///< The same, with a last one.
    tuples,
    boards,  ///< Sets of cells or vertices, which have no order.
    mixed,   ///< Heaps beside something else, such as rings.
    wholes,  ///< Whole positions, numbered as they are met.
  };
  enum class Cycles : std::uint8_t {
    never,
    possible,  ///< One is an error, unless the caller allows them.
    allowed,
  };

  Kind kind;
  /// Of tuples, their length; twice as many numbers are a block of them. A game of `numbers` that also takes pairs
  /// has 2.
  std::size_t tuple_size = 0;
  std::optional<Extent> bounds{};  ///< Of a board of squares. For nodes, `width` is their count.
  bool has_names = false;          ///< `Rules::name` gives more than the number.
  Cycles cycles = Cycles::never;

  [[nodiscard]] bool has_sequence() const {
    return kind == Kind::heaps || kind == Kind::numbers || kind == Kind::nodes;
  }
  [[nodiscard]] bool has_draws(bool asked_for) const {
    return cycles == Cycles::allowed || (asked_for && cycles == Cycles::possible);
  }
  [[nodiscard]] bool is_grid() const { return kind == Kind::tuples && tuple_size == 2; }
};

class Evaluator;
class HeapStructure;
class SearchRules;
class ValueSource;
struct EvaluatorSettings;
struct SourceSettings;

/// A game's components and their moves. Threads may share it.
///
/// `for_each_option` is the definition. The hooks after it are optional: every question uses those that are offered,
/// and else the definition, and the conformance test holds each of them to it. What a hook makes may refer to the
/// rules.
class Rules {
 public:
  Rules() = default;
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;
  virtual ~Rules() = default;

  [[nodiscard]] virtual Domain domain() const = 0;
  virtual bool for_each_option(const Component& component, Budget& budget, OptionVisitor visit) const = 0;
  /// False for a number that a graph skips.
  [[nodiscard]] virtual bool has(const Component& /*component*/) const { return true; }
  /// One text for all spellings of these rules. Checkpoints hold it.
  [[nodiscard]] virtual std::string identity() const = 0;
  /// Equal only for rules with the same options, which then share their tables. For where `identity` is a mere name or
  /// a fingerprint.
  [[nodiscard]] virtual std::string exact_identity() const { return identity(); }
  /// Whether every component of the earlier rules is the same game here, as on a board that has grown longer.
  [[nodiscard]] virtual bool extends(const Rules& /*earlier*/) const { return false; }

  /// The value by a theorem, where there is one.
  [[nodiscard]] virtual std::optional<Value> closed_form(const Component& /*component*/) const { return std::nullopt; }
  /// The moves of a heap game as arithmetic, which proofs of periods and moves in huge heaps need.
  [[nodiscard]] virtual const HeapStructure* heap_structure() const { return nullptr; }
  /// A faster way to the values of 0, 1, 2 and so on.
  [[nodiscard]] virtual std::unique_ptr<ValueSource> source(const SourceSettings& settings, Budget& budget) const;
  /// The game for the search engine, with a component's four numbers as its key.
  [[nodiscard]] virtual std::unique_ptr<SearchRules> search_rules() const;
  /// Any other way to values and to the options that have them.
  [[nodiscard]] virtual std::unique_ptr<Evaluator> evaluator(const EvaluatorSettings& settings, Budget& budget) const;

  /// Visits the lost tuples whose coordinates lie in a range, and perhaps some below it, in rising order, if it needs
  /// no values for that. Returns whether it did.
  virtual bool for_each_lost(Range /*coordinates*/, Budget& /*budget*/,
                             FunctionRef<void(const Component&)> /*visit*/) const {
    return false;
  }
  /// Whether a component plays as a heap of Nim in misère play too. A pair stands for several, of which at least two
  /// are above 1.
  [[nodiscard]] virtual bool plays_as_nim() const;
  /// The game's own theorem, in lines for people; else empty. `Evaluator::law_at` applies it.
  [[nodiscard]] virtual std::string law() const { return {}; }

  /// As a user would type it.
  [[nodiscard]] virtual std::string text(const Component& component) const;
  /// The same without quotes, for a list of values.
  [[nodiscard]] virtual std::string name(const Component& component) const { return text(component); }
  /// Tells a move from others whose parts read alike; usually empty.
  [[nodiscard]] virtual std::string move_text(const Option& /*option*/) const { return {}; }
  /// "3 + 4", or "nothing".
  [[nodiscard]] std::string parts_text(std::span<const Copies> parts) const;

 protected:
  /// An `exact_identity` that no other rules have while these live.
  [[nodiscard]] std::string address() const;
};

/// Each option that is `wanted` once, with its parts in order, even if the rules list it twice. The visitor may use the
/// rules itself.
bool for_each_distinct_option(const Rules& rules, const Component& component, Budget& budget,
                              FunctionRef<bool(std::span<const Copies>)> wanted, OptionVisitor visit);
bool for_each_distinct_option(const Rules& rules, const Component& component, Budget& budget, OptionVisitor visit);

/// The message for play that returns to where it was. The last component is the first again.
[[nodiscard]] std::string describe_cycle(const Rules& rules, const std::vector<Component>& cycle);

/// Visits the option that leaves one heap, or nothing if `heap` is 0.
inline bool visit_heap(Heap heap, OptionVisitor visit) {
  const Copies part{heap};
  return visit({std::span(&part, heap == 0 ? 0 : 1)});
}

/// A component's numbers, padded with zeros.
[[nodiscard]] inline std::array<std::uint64_t, Component::max_size> key_of(const Component& component) {
  return {component[0], component[1], component[2], component[3]};
}

/// Sorts the components and joins the equal ones.
void normalise(std::vector<Copies>& parts);

}  // namespace nimber::detail
