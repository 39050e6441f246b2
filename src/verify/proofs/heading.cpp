#include "verify/proofs/heading.hpp"

#include "verify/proofs/misere_play.hpp"
#include "verify/proofs/set_play.hpp"
#include "verify/proofs/sprouts_play.hpp"

namespace nimber::detail::proofs {
namespace {

/// For misère play. A move leaves the bytes of chosen images, and no part is valued.
template <class Set>
class SetsAsText final : public TextPlay {
 public:
  explicit SetsAsText(const StatedSets& game) : play_(game) {}

  [[nodiscard]] std::unique_ptr<TextPlay> copy() const override { return std::make_unique<SetsAsText>(play_.game()); }
  [[nodiscard]] std::string spell(const Part& part) override { return play_.spell(set_of(part)); }
  [[nodiscard]] unsigned size(const Part& part) const override { return size_of(set_of(part)); }
  void list_moves(const Part& part, std::vector<MoveCode>& moves) override { play_.list_moves(set_of(part), moves); }

  void read(std::string_view position, Parts<Part>& sum) override {
    left_.clear();
    play_.read(position, left_);
    // As they are written, since the image of a chosen image need not be the same again.
    for (const Set& part : left_.list) sum.list.push_back(bytes_of_set(part));
  }
  bool play(const Part& part, MoveCode move, Parts<Part>& sum) override {
    left_.clear();
    if (!play_.play(set_of(part), move, left_)) return false;
    add_left(sum);
    return true;
  }
  [[nodiscard]] bool has_short_tree(const Part& part) override {
    constexpr std::size_t most_moves = 16;
    // The first test is the quick one, and few games have fewer moves than half their elements.
    return size(part) <= 2 * most_moves && play_.legal_moves(set_of(part)).size() <= most_moves;
  }

 private:
  [[nodiscard]] static Set set_of(const Part& part) {
    Set set;
    std::memcpy(static_cast<void*>(&set), part.data(), sizeof set);
    return set;
  }

  [[nodiscard]] static Part bytes_of_set(const Set& set) { return {reinterpret_cast<const char*>(&set), sizeof set}; }

  void add_left(Parts<Part>& sum) const {
    const Set all = narrowed<Set>(play_.game().all);
    for (const Set& part : left_.list) {
      Set image = play_.images().chosen(play_.trimmed(part)).set;
      // A shape that has slid off the board comes back.
      while (!is_within(image, all)) image = image << 1;
      sum.list.push_back(bytes_of_set(image));
    }
  }

  SetPlay<Set> play_;
  Parts<Set> left_;
};

}  // namespace

void Heading::read(std::string_view line) {
  constexpr std::size_t longest_statement = 4096;
  if (line.size() > longest_statement) throw Flaw("it is too long");
  const std::vector<std::string_view> words = words_of(line.substr(0, line.size() - 1));
  const std::string_view keyword = words.empty() ? ";" : words[0];
  ++lines_;
  if (lines_ == 1) {
    if (words.size() != 2 || keyword != "play" || (words[1] != "normal" && words[1] != "misere"))
      throw Flaw("'play normal;' or 'play misere;' must come first");
    is_misere = words[1] == "misere";
  } else if (lines_ == 2) {
    is_sprouts = words.size() == 2 && words[1] == "sprouts";
    if (keyword != "game" || (!is_sprouts && words.size() != 3)) throw Flaw("the game and its size must come second");
    if (!is_sprouts) sets.emplace(words[1], words[2]);
  } else if (sets && !words.empty() && !(is_misere && keyword == "small")) {
    sets->read(keyword, std::span(words).subspan(1));
  } else {
    throw Flaw(in_quotes(keyword) + " has no place here");
  }
}

void Heading::finish() {
  if (!sets && !is_sprouts) throw Flaw("no game has been stated");
  if (sets) sets->finish();
}

std::unique_ptr<TextPlay> Heading::text_play(Budget& budget) const {
  const auto as_text = [&](auto set) -> std::unique_ptr<TextPlay> {
    return std::make_unique<SetsAsText<decltype(set)>>(*sets);
  };
  std::unique_ptr<TextPlay> play = sets ? with_set_type(*sets, as_text) : make_sprouts_play(budget);
  return is_misere ? std::make_unique<MiserePlay>(std::move(play), budget) : std::move(play);
}

std::string Heading::describe(std::string_view position) const {
  return sets ? sets->describe(position) : "sprouts on " + printable(position);
}

}  // namespace nimber::detail::proofs
