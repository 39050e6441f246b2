#include "games/sprouts/sprouts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "core/text.hpp"
#include "games/sprouts/land_search.hpp"
#include "games/sprouts/line_words.hpp"
#include "games/sprouts/notation.hpp"
#include "games/sprouts/region_moves.hpp"
#include "model/provable.hpp"

namespace nimber::detail {
namespace sprouts {
namespace {

std::vector<Copies> parts_of_lands(std::span<const Land> lands) {
  std::vector<Copies> parts;
  for (const Land& land : lands) parts.push_back({Component(land.key)});
  return parts;
}

std::vector<Copies> pieces_of(const std::vector<DrawnLand>& lands) {
  std::vector<Copies> pieces;
  for (const DrawnLand& land : lands) pieces.push_back({component_of(land)});
  return pieces;
}

/// The parts of an option are `LandKey`s. A position's own pieces stay as they are drawn, so that each of their options
/// is known to come from a line of that drawing: equal lands may have different keys.
class SproutsRules final : public Rules, public Provable {
 public:
  [[nodiscard]] Domain domain() const override { return {Domain::Kind::boards}; }
  [[nodiscard]] std::string identity() const override { return "sprouts"; }
  [[nodiscard]] std::string stated_rules(bool /*is_misere*/) const override { return "game sprouts;\n"; }
  [[nodiscard]] std::string text(const Component& component) const override {
    return is_drawn(component) ? land_text(drawn_land(component)) : land_text(component.numbers());
  }
  [[nodiscard]] std::unique_ptr<AnySearchRules> long_search_rules(Budget& budget) const override {
    return make_land_search(budget);
  }

  bool for_each_option(const Component& component, Budget& budget, OptionVisitor visit) const override {
    std::vector<std::vector<Copies>> options;
    Claim claim(budget, "the list of options");
    const auto keep = [&](std::vector<Copies> parts) {
      budget.tick(ticks_of_option);
      claim.add(bytes_of_list + bytes_of(parts));
      options.push_back(std::move(parts));
      return true;
    };
    if (is_drawn(component)) {
      for_each_drawn_option(drawn_land(component), [&](const Line&, const std::vector<Copies>& parts) { keep(parts); });
    } else {
      with_maker([&](LandMaker& maker) {
        maker.for_each_option(component.numbers(), 0,
                              [&](std::span<const Land> lands) { return keep(parts_of_lands(lands)); });
      });
    }
    return std::all_of(options.begin(), options.end(),
                       [&](const std::vector<Copies>& parts) { return visit({parts}); });
  }

  /// What it gives does not depend on the spots' numbers.
  void for_each_drawn_option(const DrawnLand& land,
                             FunctionRef<void(const Line&, const std::vector<Copies>&)> visit) const {
    with_maker([&](LandMaker& maker) {
      for (const Region& region : unnumbered(land)) check_count_of_moves(count_region_moves(region));
      const SpotNumber new_spot = visits_by_spot(land).rbegin()->first + 1;
      for_each_line(land, [&](const Line& line) {
        std::vector<Copies> parts;
        for (const DrawnLand& left : draw(land, line, new_spot)) parts.push_back({Component(maker.land_of(left).key)});
        visit(line, parts);
      });
    });
  }

 private:
  static constexpr std::uint64_t ticks_of_option = 64;
  static constexpr std::uint64_t bytes_of_list = 64;
  /// No budget counts them, as they outlive a call.
  static constexpr std::size_t most_bytes_of_shapes = 4U << 20;

  void with_maker(FunctionRef<void(LandMaker&)> work) const {
    const std::lock_guard lock(mutex_);
    if (maker_.bytes() > most_bytes_of_shapes) maker_.forget_shapes();
    work(maker_);
  }

  mutable std::mutex mutex_;
  mutable LandMaker maker_;
};

class SproutsTerm final : public Term {
 public:
  SproutsTerm(const std::shared_ptr<const SproutsRules>& rules, Drawing drawing, std::string spelling = {})
      : Term(rules, pieces_of(drawing.lands)),
        game_(rules),
        drawing_(std::move(drawing)),
        spelling_(std::move(spelling)) {}

  [[nodiscard]] std::string text() const override { return spelling_.empty() ? drawing_text(drawing_) : spelling_; }
  [[nodiscard]] PositionData data() const override { return data_of_drawing(drawing_); }
  [[nodiscard]] std::string label(std::size_t piece) const override {
    return "land " + land_text(drawing_.lands[piece]);
  }
  [[nodiscard]] std::string move_notation() const override { return std::string(line_notation); }

  [[nodiscard]] TermMove read_move(std::span<const std::string> words, Budget& /*budget*/) const override {
    const auto [land, line] = read_line(drawing_, words);
    return move_by(land, line);
  }

  /// Of all the lines that leave the option, it gives the first.
  bool for_each_move(std::size_t piece, const Option& option, MoveVisitor visit) const override {
    return visit(move_by(piece, lines_in(piece).at(sorted_lands(option.parts))));
  }

 private:
  using LinesByOption = std::map<std::vector<Component>, Line>;

  [[nodiscard]] static std::vector<Component> sorted_lands(std::span<const Copies> parts) {
    std::vector<Component> lands;
    for (const auto& [land, count] : parts) lands.insert(lands.end(), static_cast<std::size_t>(count), land);
    std::sort(lands.begin(), lands.end());
    return lands;
  }

  [[nodiscard]] const LinesByOption& lines_in(std::size_t piece) const {
    const std::lock_guard lock(mutex_);
    if (const auto known = lines_.find(piece); known != lines_.end()) return known->second;
    LinesByOption lines;
    game_->for_each_drawn_option(drawing_.lands[piece], [&](const Line& line, const std::vector<Copies>& parts) {
      lines.try_emplace(sorted_lands(parts), line);
    });
    return lines_[piece] = std::move(lines);
  }

  [[nodiscard]] TermMove move_by(std::size_t piece, const Line& line) const {
    const DrawnLand& land = drawing_.lands[piece];
    const std::vector<DrawnLand> left = draw(land, line, drawing_.next_spot);
    Drawing after{drawing_.lands, drawing_.next_spot + 1};
    after.lands.insert(after.lands.erase(after.lands.begin() + static_cast<std::ptrdiff_t>(piece)), left.begin(),
                       left.end());
    TermMove move{describe_line(land, line, drawing_.next_spot),
                  std::make_shared<SproutsTerm>(game_, std::move(after))};
    move.replaces(piece, pieces_of(left));
    return move;
  }

  std::shared_ptr<const SproutsRules> game_;
  Drawing drawing_;
  std::string spelling_;
  mutable std::mutex mutex_;
  mutable std::map<std::size_t, LinesByOption> lines_;
};

class Sprouts final : public GameKind {
 public:
  [[nodiscard]] std::shared_ptr<const Rules> rules() const override { return rules_; }
  [[nodiscard]] TermPtr parse_position(std::span<const std::string> words) const override {
    return std::make_shared<SproutsTerm>(rules_, read_drawing(words), join({words.begin(), words.end()}, " "));
  }
  [[nodiscard]] Shape shape() const override {
    return {.kind = Shape::Kind::sequence, .most_numbers = 1 + 4 * most_lives};
  }
  [[nodiscard]] TermPtr position_of(PositionData data) const override {
    return std::make_shared<SproutsTerm>(rules_, drawing_of_data(data));
  }
  [[nodiscard]] std::string_view notation_of(std::string_view spelling) const override {
    const std::string_view first_word = spelling.substr(0, spelling.find(' '));
    return std::all_of(first_word.begin(), first_word.end(), is_digit)
               ? "a count of spots (in Glop's notation, digits alone end with !)"
               : "in Glop's notation (where n fresh spots are 0*n)";
  }
  [[nodiscard]] std::string example() const override { return "5 or 0*2.AB|AB"; }
  [[nodiscard]] std::vector<std::string> samples() const override {
    return {"0", "2", "0.AB|AB", "1a2a+22", "1ABC|ABC"};
  }

 private:
  std::shared_ptr<const SproutsRules> rules_ = std::make_shared<SproutsRules>();
};

}  // namespace
}  // namespace sprouts

GameKindPtr make_sprouts(const GameRequest& /*request*/) { return std::make_shared<sprouts::Sprouts>(); }

}  // namespace nimber::detail
