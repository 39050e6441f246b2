#pragma once

#include <span>
#include <string>
#include <vector>

#include "verify/proofs/elements.hpp"
#include "verify/proofs/play.hpp"

namespace nimber::detail::proofs {

/// It is legal while all of `needs` are left, and takes what is left of `takes`, which holds those.
template <class Set>
struct StatedMove {
  Set needs;
  Set takes;

  bool operator==(const StatedMove& b) const { return needs == b.needs && takes == b.takes; }
  bool operator<(const StatedMove& b) const { return needs == b.needs ? takes < b.takes : needs < b.needs; }
};

/// The rules that a certificate's heading states for Cram, a graph game or a game on sets, all as moves on sets. Its
/// members throw `Flaw`.
class StatedSets {
 public:
  enum class Rule : std::uint8_t { listed, node_kayles, arc_kayles, graph_kayles };
  /// It turns the game on each subset of its domain into the game on that subset's image.
  struct Symmetry {
    Widest domain;
    std::vector<std::uint8_t> to;
  };

  /// From the words after `game`.
  StatedSets(std::string_view name, std::string_view size);
  /// Takes one more line of the heading. The moves come before the symmetries.
  void read(std::string_view keyword, std::span<const std::string_view> words);
  /// After the last.
  void finish();

  [[nodiscard]] Widest read_set(std::string_view hexadecimal) const;
  /// Such as "Cram on ..#/...", for a sum of sets.
  [[nodiscard]] std::string describe(std::string_view position) const;

  Rule rule = Rule::listed;
  unsigned elements = 0;
  Widest all;
  /// Of Cram, 1 more than the width, as each line is followed by a number that is no cell; else 0.
  unsigned stride = 0;
  unsigned small = 0;  ///< Parts of up to so many vertices are valued from the rule, and need no claim.
  /// Joins each element that a move needs to all else that it takes.
  std::vector<Widest> neighbours;
  std::vector<StatedMove<Widest>> moves;  ///< By the first element that they need. An index is a `MoveCode`.
  std::vector<Widest> twins;              ///< Classes whose members may be exchanged at will.
  std::vector<unsigned> slides;           ///< For each element, how far down a set that starts there may be shifted.
  std::vector<Symmetry> symmetries;

 private:
  void lay_out_board(std::string_view size);
  void add_board_symmetries();
  void join(unsigned a, unsigned b);
  void read_move(std::span<const std::string_view> words);
  void read_twins(std::span<const std::string_view> words);
  void add_shift(unsigned by);
  void add_symmetry(Symmetry symmetry);
  void close_moves();
  void check(const Symmetry& symmetry) const;
  [[nodiscard]] unsigned element(std::string_view word) const { return number_below(elements, word, "element"); }
  [[nodiscard]] Symmetry identity() const;

  std::string name_;
  bool has_all_moves_ = false;
};

}  // namespace nimber::detail::proofs
