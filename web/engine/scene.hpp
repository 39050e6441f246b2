#pragma once

#include <nlohmann/json.hpp>

#include "bush.hpp"
#include "nimber/solve.hpp"

namespace nimber::page {

/// A position as the page shows it. Nothing here solves a position, so all of it is quick.
class Scene {
 public:
  Scene(const Game& game, const std::string& spelling);

  [[nodiscard]] const Position& position() const { return position_; }
  /// Its cells and every legal move, as `Scene` in src/protocol.ts.
  [[nodiscard]] nlohmann::json drawn(bool misere, const Limits& limits) const;
  /// The same for any game on heaps, with a cell for each option.
  [[nodiscard]] nlohmann::json listed(const Limits& limits) const;
  /// Why no move starts with these cells.
  [[nodiscard]] std::string refusal(const std::vector<std::string>& picks) const;

 private:
  [[nodiscard]] std::string spelling_of(const Position& later) const;

  std::optional<Bush> bush_;
  Position position_;
};

}  // namespace nimber::page
