#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "engines/search/key_translator.hpp"
#include "nimber/peers.hpp"

namespace nimber::detail {

/// What a thread has to tell other processes.
struct SearchNews {
  std::vector<std::uint64_t> entries;  ///< As in a checkpoint.
  std::vector<std::uint64_t> guesses;  ///< Proof numbers, as `ProofTable::add_guess` writes them.
  std::vector<std::uint64_t> line;     ///< The components that it is in, as entries that say nothing.
};

/// One search's messages to and from the other processes.
///
/// They all search the same tree, as threads do. In place of one table, each sends the others what took it some work;
/// and in place of one set of busy components, where it is. News is either proved or advice, so no value depends on
/// when it comes, and no process waits for another during a question.
///
/// The lead *opens* a search, and sends its table. Then it *asks* each question that has proved long, and calls a
/// *rest* when it has the answer.
class PeerLink {
 public:
  /// What a helper needs to make the lead's engine.
  struct Opening {
    std::string position;  ///< From `SearchPeers::read_position`.
    std::string game;      ///< The name of the search.
    std::string keys;      ///< What they mean.
  };
  struct Question {
    std::vector<std::uint64_t> parts;  ///< As entries that say nothing.
    std::optional<Value> wanted;
  };
  /// What it must know of the engine.
  struct Keys {
    std::size_t words;  ///< 0 if they have any length.
    std::function<std::uint64_t(std::span<const std::uint64_t>)> hash;
    KeyTranslator* translator;  ///< Null if a key means the same in every process.
  };
  using Learn = FunctionRef<void(std::span<const std::uint64_t> entries, std::span<const std::uint64_t> guesses)>;

  /// For the latest search among the budget's peers.
  PeerLink(Keys keys, unsigned threads, Budget& budget);

  /// Whether this process leads others that can search that game.
  [[nodiscard]] static bool can_lead(const SearchPeers* peers, const std::string& game);
  /// For a helper between searches. Nothing when the lead has done.
  [[nodiscard]] static std::optional<Opening> await_opening(SearchPeers& peers);

  /// False once a later search has been opened.
  [[nodiscard]] bool is_open() const { return search_ == peers_.searches_; }
  /// Less work than this is as quickly done again as told to all.
  [[nodiscard]] std::uint64_t least_told_nodes() const;
  /// Of the calling thread at the other threads.
  [[nodiscard]] std::uint64_t looks_between_messages() const { return looks_; }

  // The lead's orders.
  static void open(SearchPeers& peers, const std::string& game, const std::string& meaning_of_keys);
  /// Takes the entries, once the others have made room for them.
  void send_table(std::vector<std::uint64_t>& entries);
  void ask(const Question& question);
  void rest();

  /// Takes a thread's news for the next message. On any thread.
  void post(unsigned worker, SearchNews& news);
  /// `nodes` is the count of this process so far.
  void send_news(std::uint64_t nodes);
  /// Reads one message. False if there is none, or an order has come.
  bool receive(Learn learn);
  /// Those that the helpers have told the lead of since the last call.
  [[nodiscard]] std::uint64_t take_nodes();
  /// Visits the hashes of the components that the others were in at the last call, and then of those they are in now.
  void update_lines(FunctionRef<void(std::uint64_t)> leave, FunctionRef<void(std::uint64_t)> enter);

  // For a helper.
  [[nodiscard]] bool has_order() const { return peers_.order_.has_value(); }
  /// Learns until the next question comes. Nothing if the search is over.
  [[nodiscard]] std::optional<Question> await_question(Learn learn);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] SearchPeers::Message start_message(std::uint64_t kind) const;
  /// Adds the list of what the keys of these entries need.
  void put_definitions(std::initializer_list<std::span<const std::uint64_t>> lists,
                       SearchPeers::Message& message) const;
  /// Leaves out those that have no key here. The result lasts until the next call.
  [[nodiscard]] std::span<const std::uint64_t> translated(std::size_t sender, std::span<const std::uint64_t> entries);

  SearchPeers& peers_;
  Keys keys_;
  Budget& budget_;
  std::uint64_t search_;
  std::uint64_t most_unsent_;
  std::uint64_t looks_;
  Clock::time_point last_sent_;
  bool is_congested_ = false;
  std::mutex posting_;
  SearchNews posted_;                                    ///< But for its line.
  std::vector<std::vector<std::uint64_t>> own_lines_;    ///< By thread.
  std::vector<std::vector<std::uint64_t>> other_lines_;  ///< By process, as hashes.
  std::vector<std::uint64_t> entered_;
  std::vector<std::uint64_t> translated_;
  std::uint64_t nodes_sent_ = 0;
  std::uint64_t nodes_received_ = 0;
};

}  // namespace nimber::detail
