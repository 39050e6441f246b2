#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>

#include "nimber/errors.hpp"
#include "nimber/types.hpp"

namespace nimber {

/// One independent part of a position: a heap, or a tuple such as the square of a piece.
class Component {
 public:
  static constexpr std::size_t max_size = 4;

  Component() = default;
  Component(Heap heap) : numbers_{heap} {}  // NOLINT(google-explicit-constructor): a heap is a component
  Component(std::initializer_list<Heap> numbers) : Component(std::span(numbers.begin(), numbers.size())) {}
  explicit Component(std::span<const Heap> numbers) : size_(numbers.size()) {
    if (numbers.empty() || numbers.size() > max_size) throw InputError("a tuple holds one to four numbers");
    for (std::size_t i = 0; i < max_size; ++i) numbers_[i] = i < numbers.size() ? numbers[i] : 0;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  /// The number at `index`, which is below `max_size`; 0 past the end of the tuple.
  [[nodiscard]] Heap operator[](std::size_t index) const { return numbers_[index]; }

  friend bool operator==(const Component& a, const Component& b) {
    return a.size_ == b.size_ && a.numbers_ == b.numbers_;
  }
  friend bool operator<(const Component& a, const Component& b) {
    return a.size_ != b.size_ ? a.size_ < b.size_ : a.numbers_ < b.numbers_;
  }

 private:
  std::array<Heap, max_size> numbers_{};
  std::size_t size_ = 1;
};

/// Some equal components.
struct Copies {
  Component component{};
  std::uint64_t count = 1;
};

[[nodiscard]] inline Copies copies(std::uint64_t count, const Component& component) { return {component, count}; }

/// A rule calls this once for each option, with the components that the option leaves.
class Moves {
 public:
  Moves() = default;
  Moves(const Moves&) = delete;
  Moves& operator=(const Moves&) = delete;
  virtual ~Moves() = default;

  /// `move()`, `move(a, b)`, `move(Component{x - 1, y})` or `move(copies(k, a))`.
  template <class... Parts>
  void operator()(const Parts&... parts) {
    const std::array<Copies, sizeof...(Parts)> all = {as_copies(parts)...};
    leave(all);
  }
  /// The same for a list that is built at run time.
  virtual void leave(std::span<const Copies> parts) = 0;

 private:
  static Copies as_copies(const Component& component) { return {component}; }
  static Copies as_copies(const Copies& parts) { return parts; }
};

/// A rule gives the same options whenever it is asked, and lets every exception from `move` pass.
using HeapRule = std::function<void(Heap heap, Moves& move)>;
using TupleRule = std::function<void(const Component& component, Moves& move)>;

/// What a rule may declare beside its moves.
struct RuleOptions {
  /// From 2 to 4 if every component is a tuple of that many numbers. A game over pairs is then a grid game.
  std::size_t tuple_size = 0;
  /// A component's value, where a theorem of yours gives it. It is trusted, and the moves give all other values.
  std::function<std::optional<Value>(const Component&)> closed_form{};
  /// How a component is shown in moves, explanations and errors, in place of its numbers. It does not read back.
  std::function<std::string(const Component&)> text{};
  /// Larger for harder components, by about 10 for each move. With it, normal play is solved by the pruning search,
  /// which visits far fewer components where options fall into parts.
  std::function<std::uint32_t(const Component&)> weight{};
};

}  // namespace nimber
