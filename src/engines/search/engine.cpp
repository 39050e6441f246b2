#include "engines/search/engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <deque>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "engines/search/long_key_table.hpp"
#include "engines/search/peer_exchange.hpp"
#include "engines/search/position_table.hpp"
#include "engines/search/proof_searcher.hpp"
#include "engines/search/searcher.hpp"

namespace nimber::detail {
namespace {

/// Threads and other processes start only after this many nodes, since most questions need fewer.
constexpr std::uint64_t nodes_before_threads = 4096;
/// Or, where nodes are dear, after this long.
constexpr double seconds_before_peers = 0.02;

constexpr std::uint64_t ticks_of_question = 64;

unsigned threads_for(const AnySearchRules& rules, Budget& budget) {
  return rules.allows_threads() ? budget.workers().count() : 1;
}

/// To grow or save the table, the threads leave the tree and then start again from the root. The table takes them
/// back to where they were in a moment.
template <class Table>
class EngineOf final : public SearchEngine {
 public:
  using Part = OpenPart<Table>;

  EngineOf(const AnySearchRules& rules, const SearchOptions& options, Budget& budget, std::uint64_t max_nodes)
      : budget_(budget),
        name_(options.name),
        max_nodes_(max_nodes),
        shared_(rules, budget, threads_for(rules, budget) > 1) {
    for (unsigned worker = 0; worker < threads_for(rules, budget); ++worker) {
      const auto polling = [this, worker] { poll(worker); };
      if (shared_.proofs) {
        searchers_.push_back(std::make_unique<ProofSearcher<Table>>(shared_, budget, polling));
      } else {
        searchers_.push_back(std::make_unique<Searcher<Table>>(shared_, budget, polling));
      }
    }
    if (options.checkpoint.empty()) return;
    checkpoint_ = std::make_unique<Checkpoint>(
        options.checkpoint, Table::key_words == 0 ? long_search_checkpoint_format : search_checkpoint_format,
        options.name, options.checkpoint_seconds, budget);
    if (const auto saved = checkpoint_->take_saved()) {
      expect_key_encoding(*saved, rules.key_encoding());
      upkeep_.make_room_for(3 * saved->length("entries") / (Table::key_words + 1));
      for_each_saved_entry(*saved, Table::key_words, [&](auto... entry) { upkeep_.learn(entry...); });
    }
  }

  [[nodiscard]] Value value(std::span<const Component> sum) override { return ask(sum, std::nullopt); }
  [[nodiscard]] bool has_value(std::span<const Component> sum, Value value) override { return ask(sum, value) == 1; }
  [[nodiscard]] std::uint64_t nodes() const override { return shared_.nodes; }

  [[nodiscard]] bool has_proved(std::span<const Component> sum, Value value) const override {
    if (!shared_.proofs) return false;
    for (const Part& part : parts_of(sum, weighed_)) {
      const Possible possible = part.possible & shared_.table.find(part.key, part.hash);
      if (!is_settled(possible)) return false;
      value ^= least_of(possible);
    }
    return value == 0;
  }

  void look_up(std::span<const Component> positions, std::vector<Possible>& possible) const override {
    weighed_.restart();
    add_positions(shared_.rules, positions, weighed_);
    const auto key_at = Table::keys_of(weighed_);
    for (std::size_t i = 0; i < weighed_.owners.size(); ++i) shared_.table.prefetch(Table::hash(key_at(i)));
    possible.assign(positions.size(), only(0));
    for (std::size_t i = 0; i < weighed_.owners.size(); ++i) {
      const Possible part = shared_.table.find(key_at(i), Table::hash(key_at(i)));
      Possible& sum = possible[weighed_.owners[i]];
      const Possible of_both = is_settled(sum) && is_settled(part) ? only(least_of(sum) ^ least_of(part)) : every_value;
      sum = sum == only(0) ? part : of_both;
    }
  }

  [[nodiscard]] std::uint64_t weight(std::span<const Component> sum) const override {
    std::uint64_t all = 0;
    std::uint64_t heaviest = 0;
    for (const Part& part : parts_of(sum, weighed_)) {
      if (is_settled(part.possible)) continue;
      all += part.weight;
      heaviest = std::max<std::uint64_t>(heaviest, part.weight);
    }
    return all + 2 * heaviest;
  }

  void save() override {
    if (!checkpoint_ || nodes_saved_ == nodes()) return;
    checkpoint_->save([&](ArchiveWriter& writer) {
      writer.put_number("key_encoding", shared_.rules.key_encoding());
      save_table(shared_.table, writer);
    });
    nodes_saved_ = nodes();
  }

  void inherit(const SearchEngine& earlier) override {
    upkeep_.make_room_for(earlier.entries() * 3 / 2);
    earlier.for_each_entry([&](auto... entry) {
      budget_.tick();
      upkeep_.learn(entry...);
    });
  }

  void translate_keys_by(KeyTranslator& translator) override { translator_ = &translator; }

  void help(const std::string& keys) override {
    if (keys != meaning_of_keys())
      throw InputError("its keys are not those of the lead; all must run the same release");
    link_peers();
    while (const std::optional<PeerLink::Question> question = peers_->await_question()) {
      std::deque<typename Table::KeptKey> kept;
      root_.clear();
      for_each_entry_in(question->parts, Table::key_words, [&](std::span<const std::uint64_t> key, Possible, unsigned) {
        kept.emplace_back().keep(key);
        root_.emplace_back(Part::of(kept.back().key())).estimate(shared_.rules);
      });
      shared_.threaded = true;
      do {
        upkeep_.make_room();
      } while (!run_round(question->wanted) && !peers_->link().has_order());
      peers_->send_all_news();
      root_.clear();
    }
  }

  void for_each_entry(SavedEntryVisitor visit) const override {
    shared_.table.for_each(
        [&](const typename Table::Entry& entry) { visit(Table::words_of(entry.key), entry.possible, entry.effort); });
  }
  [[nodiscard]] std::uint64_t entries() const override { return upkeep_.entries(); }

 private:
  [[nodiscard]] unsigned threads() const { return static_cast<unsigned>(searchers_.size()); }

  [[nodiscard]] std::string meaning_of_keys() const {
    return fmt::format("{} {}", shared_.rules.key_bytes(), shared_.rules.key_encoding());
  }

  void link_peers() {
    peers_.reset();
    peers_ = std::make_unique<PeerExchange<Table>>(shared_, upkeep_, searchers_, translator_, budget_);
  }

  [[nodiscard]] bool is_long() const { return nodes() > nodes_at_question_ + nodes_before_threads; }
  [[nodiscard]] bool wants_peers() const {
    return leads_peers_ && !has_asked_peers_ &&
           (is_long() || budget_.seconds() > seconds_at_question_ + seconds_before_peers);
  }

  void ask_peers(std::optional<Value> wanted) {
    if (!peers_) {
      PeerLink::open(*budget_.peers(), name_, meaning_of_keys());
      link_peers();
      peers_->send_table();
    }
    peers_->ask(root_, wanted);
    has_asked_peers_ = true;
  }

  void let_peers_rest() {
    if (std::exchange(has_asked_peers_, false)) peers_->call_rest();
  }

  /// Their keys are in `batch`.
  [[nodiscard]] std::vector<Part> parts_of(std::span<const Component> sum, OptionBatch& batch) const {
    batch.restart();
    for (const Component& position : sum) shared_.rules.add_position(position, batch);
    std::vector<Part> parts;
    for (std::size_t index = 0; index < batch.owners.size(); ++index) {
      Part part = Part::of(Table::keys_of(batch)(index));
      part.estimate(shared_.rules);
      const auto twin =
          std::find_if(parts.begin(), parts.end(), [&](const Part& other) { return other.key == part.key; });
      if (twin == parts.end()) {
        parts.push_back(part);
      } else {
        parts.erase(twin);
      }
    }
    return parts;
  }

  void check_nodes() const {
    if (nodes() > max_nodes_)
      throw LimitError(Limit::nodes, fmt::format("the search passed its limit of {} nodes", max_nodes_));
  }

  void poll(unsigned worker) {
    budget_.check();
    check_nodes();
    if (peers_) peers_->exchange_news(worker);
    if (worker != 0) return;
    budget_.report("positions", nodes(), 0, [&] { return ruled_out(); });
    const bool wants_threads = !shared_.threaded && threads() > 1 && is_long();
    if (upkeep_.is_crowded() || wants_threads || wants_peers() || (checkpoint_ && checkpoint_->due()))
      shared_.pause = true;
  }

  [[nodiscard]] std::string ruled_out() const {
    const auto heaviest =
        std::max_element(root_.begin(), root_.end(), [](const Part& a, const Part& b) { return a.weight < b.weight; });
    std::vector<std::string> values;
    const Possible possible = heaviest == root_.end() ? every_value : shared_.table.find(heaviest->key, heaviest->hash);
    for (Value value = 0; possible >> value != 0; ++value) {
      if ((possible >> value & 1U) == 0) values.push_back(std::to_string(value));
    }
    if (possible < every_value / 2) values.push_back(fmt::format("all above {}", 63 - std::countl_zero(possible)));
    return values.empty() ? "no value is ruled out yet" : "values ruled out: " + join_with_and(values);
  }

  std::optional<Value> run_round(std::optional<Value> wanted) {
    constexpr Value unanswered = UINT64_MAX;
    std::atomic<Value> answer = unanswered;
    shared_.pause = false;
    if (shared_.threaded) shared_.busy.clear();
    const auto search = [&](unsigned worker) {
      try {
        if (const auto found = searchers_[worker]->answer(root_, wanted)) answer = *found;
      } catch (...) {
        shared_.pause = true;
        throw;
      }
      shared_.pause = true;
    };
    if (shared_.threaded && threads() > 1) {
      budget_.workers().run(search);
    } else {
      search(0);
    }
    return answer == unanswered ? std::nullopt : std::optional(answer.load());
  }

  Value ask(std::span<const Component> sum, std::optional<Value> wanted) {
    // Many questions in a row may need no node, and so no poll.
    budget_.tick(ticks_of_question);
    root_ = parts_of(sum, root_batch_);
    nodes_at_question_ = nodes();
    shared_.threaded = false;
    if (peers_ && !peers_->link().is_open()) peers_.reset();
    has_asked_peers_ = false;
    if (leads_peers_) seconds_at_question_ = budget_.seconds();
    try {
      for (;; shared_.threaded = threads() > 1 || has_asked_peers_) {
        upkeep_.make_room();
        const std::optional<Value> answer = run_round(wanted);
        check_nodes();
        if (answer) {
          let_peers_rest();
          return *answer;
        }
        if (wants_peers()) ask_peers(wanted);
        if (checkpoint_ && checkpoint_->due()) save();
      }
    } catch (const Interrupted&) {
      save();
      throw;
    } catch (const LimitError& error) {
      let_peers_rest();
      save();
      throw reworded(error, fmt::format("{}. After {} positions, for the largest component, {}", error.what(), nodes(),
                                        ruled_out()));
    }
  }

  Budget& budget_;
  std::string name_;
  std::uint64_t max_nodes_;
  SharedSearch<Table> shared_;
  TableUpkeep<Table> upkeep_{shared_};
  std::vector<std::unique_ptr<AnySearcher<Table>>> searchers_;
  std::unique_ptr<Checkpoint> checkpoint_;
  KeyTranslator* translator_ = nullptr;
  bool leads_peers_ = PeerLink::can_lead(budget_.peers(), name_);
  std::unique_ptr<PeerExchange<Table>> peers_;  ///< From the first question that other processes are asked.
  bool has_asked_peers_ = false;                ///< The question at hand.
  OptionBatch root_batch_;                      ///< It holds the keys of `root_`.
  std::vector<Part> root_;
  mutable OptionBatch weighed_;
  std::uint64_t nodes_at_question_ = 0;
  double seconds_at_question_ = 0;
  std::uint64_t nodes_saved_ = UINT64_MAX;
};

}  // namespace

std::uint64_t key_encoding_of(const Archive& saved) {
  return saved.has("key_encoding") ? saved.number("key_encoding") : 1;
}

void expect_key_encoding(const Archive& saved, std::uint64_t encoding) {
  const std::uint64_t found = key_encoding_of(saved);
  if (found == encoding) return;
  throw InputError(Input::checkpoint,
                   fmt::format("its keys have encoding {}, and this program reads {} for this game; use a newer nimber",
                               found, encoding));
}

std::unique_ptr<SearchEngine> SearchEngine::make(const AnySearchRules& rules, const SearchOptions& options,
                                                 Budget& budget, std::uint64_t max_nodes) {
  if (rules.key_bytes() == 0) return std::make_unique<EngineOf<LongKeyTable>>(rules, options, budget, max_nodes);
  if (rules.key_bytes() <= 8) return std::make_unique<EngineOf<PositionTable<1>>>(rules, options, budget, max_nodes);
  if (rules.key_bytes() <= 16) return std::make_unique<EngineOf<PositionTable<2>>>(rules, options, budget, max_nodes);
  return std::make_unique<EngineOf<PositionTable<4>>>(rules, options, budget, max_nodes);
}

SearchResult run_search(const AnySearchRules& rules, const Component& position, const SearchOptions& options,
                        const Limits& limits) {
  Budget budget(limits);
  const auto engine = SearchEngine::make(rules, options, budget);
  const Value value = engine->value({&position, 1});
  engine->save();
  return {value, engine->nodes()};
}

}  // namespace nimber::detail
