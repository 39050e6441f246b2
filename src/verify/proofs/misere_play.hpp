#pragma once

#include <map>
#include <unordered_map>

#include "verify/proofs/play.hpp"

namespace nimber::detail::proofs {

/// Misère play of another play. A whole position is one part, and the end of the game is worth 1, so a value is the Nim
/// heap beside which the position is lost.
///
/// A position is a sorted list of *atoms*. One is a part of the other play, or for a short game its *tree* of options,
/// simplified by Conway's rule. A Nim heap of 1 is no atom: two cancel, and one flips the last bit of a value.
/// The code of a move is n times its code in one of the n atoms, plus the index of that.
class MiserePlay final : public TextPlay {
 public:
  MiserePlay(std::unique_ptr<TextPlay> pieces, Budget& budget);

  [[nodiscard]] std::unique_ptr<TextPlay> copy() const override;
  void read(std::string_view position, Parts<Part>& sum) override;
  [[nodiscard]] std::string spell(const Part& whole) override;
  [[nodiscard]] unsigned size(const Part& whole) const override;
  void list_moves(const Part& whole, std::vector<MoveCode>& moves) override;
  bool play(const Part& whole, MoveCode move, Parts<Part>& sum) override;

  [[nodiscard]] TextPlay& pieces() const { return *pieces_; }
  /// For each atom, a part of the other play that equals it.
  static void for_each_piece(const Part& whole, FunctionRef<void(const Part&)> visit);

 private:
  struct Tree;
  struct Forest;
  /// Atoms, perhaps beside a heap of 1.
  struct Position {
    std::string atoms{};
    unsigned star = 0;

    bool operator==(const Position&) const = default;
    bool operator<(const Position& b) const { return atoms == b.atoms ? star < b.star : atoms < b.atoms; }
  };

  [[nodiscard]] static const Tree* tree_of(std::string_view atom);
  [[nodiscard]] static unsigned length_of(const Position& trees);
  [[nodiscard]] static std::vector<Position> options_of(const Position& trees);
  [[nodiscard]] bool is_lost(const Position& trees);
  [[nodiscard]] bool simplifies(const std::vector<Position>& options, const Position& simpler);
  [[nodiscard]] std::optional<Position> simplified(const std::vector<Position>& options);

  static void add_whole(Position whole, Parts<Part>& sum);
  void add_pieces(const std::vector<Part>& pieces, Position& position);
  [[nodiscard]] const Position& form_of(const Part& piece);
  [[nodiscard]] Position planted(const std::vector<Position>& options, const Part& piece);

  std::unique_ptr<TextPlay> pieces_;
  Budget& budget_;
  Claim memory_;
  std::shared_ptr<Forest> forest_;
  std::unordered_map<Part, Position> forms_;  ///< Of the short pieces.
  std::map<std::vector<Position>, Position> by_options_;
  std::map<Position, bool> lost_;
  Parts<Part> left_;
  std::vector<MoveCode> moves_;
  std::vector<std::string_view> atoms_;
  std::string atom_;
};

}  // namespace nimber::detail::proofs
