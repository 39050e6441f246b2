#pragma once

#include <string>
#include <vector>

#include "nimber/game.hpp"

namespace nimber::page {

/// Hackenbush as the page spells it, since it reads no files: edges like `0-1 1-2`, and then `ground` with its
/// vertices, unless that is 0 alone. A family of graphs is read as on the command line.
class Bush {
 public:
  Bush(const Game& game, const std::string& spelling);

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] const std::vector<std::string>& ground() const { return ground_; }
  /// Of the position, or of what play leaves of it.
  [[nodiscard]] std::string spelling_of(const Position& later) const;

 private:
  std::vector<std::string> ground_;
  Position position_;
};

}  // namespace nimber::page
