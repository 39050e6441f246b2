#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"

// A *play* is a game as the checker knows it, on one thread: a `SetPlay` or a `TextPlay`, which have the same members.
// Its positions are sums of *parts*, whose values add by XOR. A move leaves only parts that are smaller than the one
// that it is made in, so claims cannot rest on each other in a circle.

namespace nimber::detail::proofs {

/// A line is unreadable, false or unsupported. Whoever catches it knows which line.
class Flaw : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Names a move of a part.
using MoveCode = std::uint64_t;

/// The number that this word spells. Throws `Flaw` unless it is below `end`.
[[nodiscard]] unsigned number_below(unsigned end, std::string_view word, std::string_view what);

/// For a position that is being read, since equal parts are found by comparing each pair.
void limit_terms(std::size_t count);

template <class Part>
struct Parts {
  unsigned known = 0;  ///< The XOR of the values of those that the play has valued itself, and left out.
  std::vector<Part> list;

  void clear() {
    known = 0;
    list.clear();
  }
};

/// A play whose parts are strings of bytes. Equal strings are equal games.
class TextPlay {
 public:
  using Part = std::string;
  using Key = std::string_view;

  TextPlay() = default;
  TextPlay(const TextPlay&) = delete;
  TextPlay& operator=(const TextPlay&) = delete;
  virtual ~TextPlay() = default;

  /// The same game for another thread.
  [[nodiscard]] virtual std::unique_ptr<TextPlay> copy() const = 0;
  /// Adds the parts of a position. Throws `Flaw`.
  virtual void read(std::string_view position, Parts<Part>& sum) = 0;
  [[nodiscard]] virtual std::string spell(const Part& part) = 0;
  [[nodiscard]] virtual unsigned size(const Part& part) const = 0;
  /// In the order of a claim's hints.
  virtual void list_moves(const Part& part, std::vector<MoveCode>& moves) = 0;
  /// Adds what the move leaves. False if it is not legal.
  virtual bool play(const Part& part, MoveCode move, Parts<Part>& sum) = 0;
  /// Tells it of a part that has a claim, before any thread plays.
  virtual void expect(const Part& /*part*/) {}
  /// A legal move. It may return false at once if that leaves a part which is not expected, and has no equal beside it.
  virtual bool play_if_expected(const Part& part, MoveCode move, Parts<Part>& sum) { return play(part, move, sum); }
  /// Whether misère play can afford its whole tree. Then so it can for all that it leads to.
  [[nodiscard]] virtual bool has_short_tree(const Part& /*part*/) { return false; }

  /// The reply is a move in one of the n parts that the first leaves: n times its code, plus the index of that part.
  bool play_twice(const Part& part, MoveCode move, MoveCode reply, Parts<Part>& sum);
  [[nodiscard]] static MoveCode as_reply(MoveCode move, std::size_t index, std::size_t count) {
    return move * count + index;
  }

  [[nodiscard]] static Key key(const Part& part) { return part; }
  /// Visits ways to write the part that may have different keys, until the visitor returns true.
  template <class Visitor>
  static bool any_variant(const Part& part, const Visitor& visit) {
    return visit(part);
  }
  [[nodiscard]] static bool is_pairing(const Part& /*part*/, std::string_view /*partners*/) { return false; }
};

}  // namespace nimber::detail::proofs
