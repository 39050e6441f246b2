#include "nimber/peers.hpp"

#include <fmt/format.h>

#include <sstream>

#include "core/kept_files.hpp"
#include "engines/misere/misere_engine.hpp"
#include "engines/search/engine.hpp"
#include "engines/search/peer_link.hpp"
#include "games/shared/rules/rule_search.hpp"
#include "model/sum.hpp"

namespace nimber {
namespace {

/// Texts that may hold any bytes, each after its length.
class PackedTexts {
 public:
  PackedTexts() = default;
  explicit PackedTexts(const std::string& packed) : stream_(packed) {}

  void put(const std::string& text) { stream_ << text.size() << ' ' << text; }
  void put_all(const std::vector<std::string>& texts) {
    stream_ << texts.size() << ' ';
    for (const std::string& text : texts) put(text);
  }
  [[nodiscard]] std::string packed() const { return stream_.str(); }

  std::string take() {
    std::string text(take_count(), '\0');
    stream_.read(text.data(), static_cast<std::streamsize>(text.size()));
    return text;
  }
  std::vector<std::string> take_all() {
    std::vector<std::string> texts(take_count());
    for (std::string& text : texts) text = take();
    return texts;
  }

 private:
  std::size_t take_count() {
    std::size_t count = 0;
    (stream_ >> count).ignore();
    return count;
  }

  std::stringstream stream_;
};

Position position_of_lead(const std::string& packed, const Limits& limits) {
  PackedTexts texts(packed);
  const std::vector<std::string> words = texts.take_all();
  const GameOptions options{texts.take(), static_cast<GraphFormat>(std::stoi(texts.take())), limits, texts.take_all(),
                            texts.take()};
  const std::string fingerprint = texts.take();
  std::optional<Position> position;
  detail::KeptFiles(texts.take()).serve_again(fingerprint, limits, [&] { position.emplace(words, options); });
  return std::move(*position);
}

/// Those that the game's evaluator would search by.
std::unique_ptr<detail::AnySearchRules> rules_to_help_with(const detail::Sum& sum, const std::string& game,
                                                           detail::Budget& budget) {
  for (const detail::Sum::Summand& summand : sum.summands) {
    const detail::Rules& rules = *summand.term->rules();
    if (rules.identity() != game) continue;
    if (const auto* own = dynamic_cast<const detail::RuleGame*>(&rules)) return make_search_rules_of(*own, budget);
    if (auto with_short_keys = rules.search_rules()) return with_short_keys;
    if (auto with_long_keys = rules.long_search_rules(budget)) return with_long_keys;
  }
  throw InputError("its position has no such game; all must run the same release");
}

}  // namespace

Position SearchPeers::read_position(const std::vector<std::string>& words, const GameOptions& options) {
  detail::KeptFiles files;
  std::optional<Position> read;
  const std::uint64_t fingerprint = files.serve(options.limits, [&] { read.emplace(words, options); });
  Position position = std::move(*read);
  PackedTexts texts;
  texts.put_all(words);
  texts.put(options.board);
  texts.put(std::to_string(static_cast<int>(options.graph_format)));
  texts.put_all(options.set);
  texts.put(options.pins);
  texts.put(std::to_string(fingerprint));
  texts.put(files.packed());
  position_ = texts.packed();
  games_ = {detail::MisereEngine::name_of_search(detail::Access::sum(position))};
  for (const detail::Sum::Summand& summand : detail::Access::sum(position).summands)
    games_.push_back(summand.term->rules()->identity());
  return position;
}

void SearchPeers::help(Limits limits) {
  limits.peers = this;
  detail::Budget budget(limits);
  while (const auto opening = detail::PeerLink::await_opening(*this)) {
    try {
      const Position position = position_of_lead(opening->position, limits);
      const detail::Sum& sum = detail::Access::sum(position);
      if (opening->game == detail::MisereEngine::name_of_search(sum)) {
        detail::MisereEngine(sum, UINT64_MAX, budget).search().help(opening->keys);
      } else {
        const auto rules = rules_to_help_with(sum, opening->game, budget);
        detail::SearchEngine::make(*rules, {}, budget)->help(opening->keys);
      }
    } catch (const std::exception& error) {
      // The lead has the same limit of time, and tells of it.
      if (!budget.must_stop()) budget.warn(fmt::format("process {} leaves the search: {}", index_, error.what()));
    }
  }
}

}  // namespace nimber
