#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engines/search/table_upkeep.hpp"

namespace nimber::detail {

/// Carries what one process's threads and table know to and from a `PeerLink`, while it lives.
template <class Table>
class PeerExchange {
 public:
  using Searchers = std::span<const std::unique_ptr<AnySearcher<Table>>>;

  /// `translator` may be null.
  PeerExchange(SharedSearch<Table>& shared, TableUpkeep<Table>& upkeep, Searchers searchers, KeyTranslator* translator,
               Budget& budget)
      : shared_(shared),
        upkeep_(upkeep),
        searchers_(searchers),
        budget_(budget),
        link_(PeerLink::Keys{Table::key_words,
                             [&upkeep](std::span<const std::uint64_t> key) { return upkeep.hash_of(key); }, translator},
              static_cast<unsigned>(searchers.size()), budget) {
    keep_pace();
  }
  PeerExchange(const PeerExchange&) = delete;
  PeerExchange& operator=(const PeerExchange&) = delete;
  ~PeerExchange() { shared_.least_told_nodes = UINT64_MAX; }

  [[nodiscard]] const PeerLink& link() const { return link_; }

  // For the lead, while no thread searches.

  void send_table() {
    constexpr std::size_t words_in_message = 1U << 14;
    const unsigned least_effort = effort_of_nodes(shared_.least_told_nodes);
    std::vector<std::uint64_t> words;
    shared_.table.for_each([&](const typename Table::Entry& entry) {
      if (entry.effort >= least_effort || is_settled(entry.possible)) add_entry_words<Table>(entry, words);
      if (words.size() >= words_in_message) link_.send_table(words);
    });
    link_.send_table(words);
  }

  void ask(std::span<const OpenPart<Table>> parts, std::optional<Value> wanted) {
    send_all_news();
    PeerLink::Question question{{}, wanted};
    for (const OpenPart<Table>& part : parts) add_entry_words<Table>({part.key, every_value, 0}, question.parts);
    link_.ask(question);
  }

  void call_rest() {
    link_.rest();
    send_all_news();
  }

  /// For a helper. Nothing if the search is over.
  [[nodiscard]] std::optional<PeerLink::Question> await_question() {
    return link_.await_question([&](auto entries, auto guesses) {
      upkeep_.make_room();
      upkeep_.learn_news(entries, guesses);
    });
  }

  /// While no thread searches.
  void send_all_news() {
    for (unsigned worker = 0; worker < searchers_.size(); ++worker) searchers_[worker]->post_news(worker, link_, false);
    link_.send_news(shared_.nodes);
  }

  /// On each thread, now and then. The calling thread speaks for all.
  void exchange_news(unsigned worker) {
    searchers_[worker]->post_news(worker, link_, true);
    if (worker != 0) return;
    link_.send_news(shared_.nodes);
    keep_pace();
    const auto learn = [&](auto entries, auto guesses) { upkeep_.learn_news(entries, guesses); };
    while (!upkeep_.is_crowded() && link_.receive(learn)) budget_.check();
    shared_.nodes += link_.take_nodes();
    if (link_.has_order()) shared_.pause = true;
    if (!shared_.threaded) return;
    link_.update_lines([&](std::uint64_t hash) { shared_.busy.leave(hash); },
                       [&](std::uint64_t hash) { shared_.busy.enter(hash); });
  }

 private:
  /// It writes only what has changed, as every thread reads these.
  void keep_pace() {
    if (shared_.least_told_nodes != link_.least_told_nodes()) shared_.least_told_nodes = link_.least_told_nodes();
    if (shared_.looks_between_polls != link_.looks_between_messages())
      shared_.looks_between_polls = link_.looks_between_messages();
  }

  SharedSearch<Table>& shared_;
  TableUpkeep<Table>& upkeep_;
  Searchers searchers_;
  Budget& budget_;
  PeerLink link_;
};

}  // namespace nimber::detail
