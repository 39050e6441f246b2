#pragma once

#include "model/term.hpp"
#include "model/theorem.hpp"

namespace nimber::detail {

/// A whole position, as numbers whose meaning is the game's.
using State = std::vector<Heap>;
/// Takes the state after a move.
using StateVisitor = FunctionRef<bool(const State&)>;

/// What a game's theorem works out about one state, once for all questions about it.
class Analysis {
 public:
  Analysis() = default;
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;
  virtual ~Analysis() = default;

  /// It is 0 if the state is lost, so nothing means that it is won.
  [[nodiscard]] virtual std::optional<Value> value() const = 0;
  /// False if it knows only who wins.
  [[nodiscard]] virtual bool has_values() const { return true; }
  /// The target is not the state's own value, and it is 0 unless it `has_values`.
  virtual bool for_each_move_to(Value target, StateVisitor visit) = 0;
  [[nodiscard]] virtual Wide count_moves_to(Value target) = 0;
  /// The theorem at work on this state, in lines for people.
  [[nodiscard]] virtual std::string working() = 0;
};

/// The rules of positions that do not fall into parts. A component is a state.
class WholeRules : public Rules {
 public:
  /// The definition. Each move leads to another state.
  virtual bool for_each_move(const State& state, Budget& budget, StateVisitor visit) const = 0;
  /// At least roughly, and with no need to list them.
  [[nodiscard]] virtual double count_moves(const State& state) const = 0;
  /// In ticks, if making a move costs more than copying the state.
  [[nodiscard]] virtual std::uint64_t work_of_move() const { return 0; }
  /// The numbers in the state after a move, if a start is held in fewer.
  [[nodiscard]] virtual std::size_t size_of_option(const State& state) const { return state.size(); }
  /// Whether it is one of many starts, such as each vertex of a graph, that may all be asked about.
  [[nodiscard]] virtual bool is_one_of_many(const State& /*state*/) const { return false; }
  /// Null where no theorem applies. It may refer to both arguments.
  [[nodiscard]] virtual std::unique_ptr<Analysis> analyse(const State& state, Budget& budget) const = 0;
  /// As `Theorem::statement`.
  [[nodiscard]] virtual std::string statement() const = 0;

  /// By default this and the next are its numbers as they stand.
  [[nodiscard]] virtual std::string spelling(const State& state) const;
  [[nodiscard]] virtual PositionData data(const State& state) const;
  /// All of the move but its result, its piece and what it leaves.
  [[nodiscard]] virtual TermMove describe(const State& before, const State& after) const = 0;
  [[nodiscard]] virtual std::string move_notation() const = 0;
  /// Throws `InputError` with the reason why it is not a legal move.
  [[nodiscard]] virtual State read_move(const State& state, std::span<const std::string> words) const = 0;
  [[nodiscard]] virtual Board board(const State& /*state*/) const { return {}; }

  [[nodiscard]] Domain domain() const override { return {Domain::Kind::wholes}; }
  bool for_each_option(const Component& component, Budget& budget, OptionVisitor visit) const final;
  [[nodiscard]] std::unique_ptr<Theorem> theorem(const EvaluatorSettings& settings, Budget& budget) const final;
  [[nodiscard]] std::string text(const Component& component) const final { return spelling(state_of(component)); }

  [[nodiscard]] static State state_of(const Component& component) {
    return {component.numbers().begin(), component.numbers().end()};
  }
  /// Visits the option that a state is.
  bool visit_state(const State& state, Budget& budget, OptionVisitor visit) const;
  /// The ticks that it takes to list the options of a state.
  [[nodiscard]] double work_to_list(const State& state) const;

 private:
  [[nodiscard]] std::uint64_t ticks_of_option(const State& state) const;
};

[[nodiscard]] TermPtr make_whole_term(const std::shared_ptr<const WholeRules>& rules, const State& state);

/// Sets of vertices or edges within a state.
[[nodiscard]] inline bool has_bit(std::span<const Heap> words, std::size_t bit) {
  return (words[bit / 64] >> bit % 64 & 1U) != 0;
}
inline void flip_bit(std::span<Heap> words, std::size_t bit) { words[bit / 64] ^= Heap{1} << bit % 64; }

}  // namespace nimber::detail
