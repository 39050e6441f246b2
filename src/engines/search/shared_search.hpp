#pragma once

#include <fmt/format.h>

#include <atomic>
#include <bit>
#include <functional>
#include <memory>
#include <utility>

#include "core/budget.hpp"
#include "engines/search/option_list.hpp"
#include "engines/search/peer_link.hpp"
#include "engines/search/proof_table.hpp"
#include "engines/search/saved_table.hpp"
#include "engines/search/stand_ins.hpp"

namespace nimber::detail {

/// The components that threads are in, by their hashes. A clash only changes the order of work.
class BusyComponents {
 public:
  /// Before the threads start.
  void clear() { slots_ = std::vector<std::atomic<std::uint32_t>>(slot_count); }
  void enter(std::uint64_t hash) { slot(hash).store(mark_of(hash), std::memory_order_relaxed); }
  void leave(std::uint64_t hash) { slot(hash).store(0, std::memory_order_relaxed); }
  [[nodiscard]] bool contains(std::uint64_t hash) {
    return slot(hash).load(std::memory_order_relaxed) == mark_of(hash);
  }

 private:
  /// Many times the frames of all threads together.
  static constexpr std::size_t slot_count = 1U << 14;

  [[nodiscard]] static std::uint32_t mark_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32); }
  [[nodiscard]] std::atomic<std::uint32_t>& slot(std::uint64_t hash) { return slots_[hash % slot_count]; }

  std::vector<std::atomic<std::uint32_t>> slots_;
};

/// The value to ask about next, to learn which one a component has.
[[nodiscard]] inline Value checked_least_of(Possible possible) {
  if (least_of(possible) > largest_searched_value)
    throw LimitError(fmt::format("a component has a value above {}, the limit of the search", largest_searched_value));
  return least_of(possible);
}

/// What the threads of one search share.
template <class Table>
struct SharedSearch {
  SharedSearch(const AnySearchRules& search_rules, Budget& budget, bool has_threads)
      : rules(search_rules), table(budget, has_threads), stand_ins(budget) {
    if (rules.order().doubling_weight != 0) proofs = std::make_unique<ProofTable>(budget);
  }

  const AnySearchRules& rules;
  Table table;
  StandInTable stand_ins;              ///< Empty unless the rules know isomorphisms.
  std::unique_ptr<ProofTable> proofs;  ///< If the search goes by proof numbers.
  BusyComponents busy;
  bool threaded = false;  ///< Whether other threads or processes search too. Changes only while no thread searches.
  std::atomic<std::uint64_t> looks_between_polls = 32;  ///< A millisecond or two.
  /// A result that took so many is for other processes too.
  std::atomic<std::uint64_t> least_told_nodes = UINT64_MAX;
  /// Apart from what every lookup reads, so that counting does not take that from the other cores.
  alignas(64) std::atomic<std::uint64_t> nodes = 0;
  std::atomic<std::uint64_t> filled = 0;
  std::atomic<bool> pause = false;
};

/// One thread's search, in either order of work. It asks only whether a component has one given value: it has if no
/// option has that value, and it has no smaller value itself (Lemoine and Viennot). All threads search the same tree.
///
/// - Every `Possible`, in the table or in a part, holds the true value. It only narrows, and only by what is proved, so
///   the table may forget anything and threads may write in any order.
/// - A thread that is giving up unwinds to the question `give_up_above_`. On the way its results mean nothing, and no
///   `Possible` is narrowed by them.
template <class Table>
class alignas(128) AnySearcher {  // Its counters share no cache line with another thread's.
 public:
  /// `poll` is called now and then, and may set `pause` or throw.
  AnySearcher(SharedSearch<Table>& shared, Budget& budget, std::function<void()> poll)
      : shared_(shared), claim_(budget, "the options along a line of play"), poll_(std::move(poll)) {}
  AnySearcher(const AnySearcher&) = delete;
  AnySearcher& operator=(const AnySearcher&) = delete;
  virtual ~AnySearcher() = default;

  /// The XOR of the values of these estimated parts; or with `wanted`, whether it is that. Nothing if the search was
  /// paused.
  [[nodiscard]] std::optional<Value> answer(std::vector<OpenPart<Table>> parts, std::optional<Value> wanted) {
    depth_ = 0;
    give_up_above_ = none;
    const Value total = search_root(parts, wanted);
    share_counts();
    return giving_up() ? std::nullopt : std::optional(total);
  }

  /// What it has gathered for other processes, and where it is. On its own thread, or while none searches.
  void post_news(unsigned worker, PeerLink& link, bool is_searching) {
    news_.line.clear();
    for (std::size_t depth = 0; is_searching && depth < depth_; ++depth)
      add_entry_words<Table>({*line_[depth].key, every_value, 0}, news_.line);
    link.post(worker, news_);
  }

 protected:
  using Key = typename Table::Key;

  [[nodiscard]] SharedSearch<Table>& shared() const { return shared_; }
  [[nodiscard]] bool giving_up() const { return give_up_above_ != none; }
  [[nodiscard]] std::size_t depth() const { return depth_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] SearchNews& news() { return news_; }
  [[nodiscard]] bool is_worth_telling(std::uint64_t nodes) const {
    return nodes >= shared_.least_told_nodes.load(std::memory_order_relaxed);
  }

  /// Begins a question. The key stays in its place until the question is left.
  void enter(const Key& key, std::uint64_t hash, Value wanted) {
    if (depth_ == line_.size()) lengthen_line();
    line_[depth_++] = {&key, hash, wanted};
    ++nodes_;
  }
  /// Tells the other threads of the last question at once, and not at the next look.
  void announce() { announce(line_[depth_ - 1]); }
  /// Ends the last question. Returns whether that was given up because another thread had answered it.
  bool leave() {
    if (line_[depth_ - 1].announced) shared_.busy.leave(line_[depth_ - 1].hash);
    if (give_up_above_ != depth_--) return false;
    give_up_above_ = none;
    return true;
  }

  /// Work is counted in options, as a node may have ten or ten thousand.
  void count_work(std::size_t options) {
    work_ += work_of_node + options;
    if (work_ >= next_look_) look_around();
  }

  /// Of those that the rules searched themselves.
  void count_nodes(std::uint64_t nodes) {
    nodes_ += nodes;
    work_ += nodes;
  }

  /// What so many nodes have shown.
  void store(const Key& key, std::uint64_t hash, Possible possible, std::uint64_t nodes) {
    if (possible == 0) throw InputError("the game contradicts itself: a canonical form or a bound on a value is wrong");
    const typename Table::Entry entry{key, possible, effort_of_nodes(nodes)};
    filled_ += shared_.table.narrow(entry, hash) ? 1 : 0;
    if (is_worth_telling(is_settled(possible) ? worth_of_exact * nodes : nodes))
      add_entry_words<Table>(entry, news_.entries);
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;
  /// A move takes a few hundred bytes of a thread's stack, and the smallest stacks have some megabytes.
  static constexpr std::size_t deepest = 4000;
  /// A node itself costs about this many options.
  static constexpr std::uint64_t work_of_node = 16;
  /// A look at the other threads costs a lookup for each question, which is about one node.
  static constexpr std::uint64_t work_between_looks = 1024;
  /// An exact value serves so many times as often as one that is ruled out.
  static constexpr std::uint64_t worth_of_exact = 4;

  struct Question {
    const Key* key;
    std::uint64_t hash;
    Value wanted;
    bool announced = false;  ///< Whether it is among the busy components.
  };

  [[nodiscard]] virtual Value search_root(std::span<OpenPart<Table>> parts, std::optional<Value> wanted) = 0;
  /// What its lists of options take.
  [[nodiscard]] virtual std::uint64_t bytes_of_lists() = 0;

  void lengthen_line() {
    if (depth_ == deepest)
      throw LimitError(fmt::format("play goes on past the search's limit of {} moves, and may never end", deepest));
    line_.emplace_back();
  }

  void share_counts() {
    shared_.nodes += nodes_ - std::exchange(nodes_shared_, nodes_);
    shared_.filled += std::exchange(filled_, 0);
  }

  void announce(Question& question) {
    if (!std::exchange(question.announced, true)) shared_.busy.enter(question.hash);
  }

  /// Tells the other threads where this one is, and leaves any question that they have answered.
  void look_around() {
    next_look_ = work_ + work_between_looks;
    if (work_ >= next_poll_) {
      next_poll_ = work_ + shared_.looks_between_polls * work_between_looks;
      share_counts();
      // Lists count only past what ordinary games take, so that a table that has filled the memory stops no such
      // search.
      constexpr std::uint64_t ordinary_bytes = 4U << 20;
      claim_.resize(excess(bytes_of_lists(), ordinary_bytes));
      poll_();
    }
    if (shared_.pause.load(std::memory_order_relaxed)) give_up_above_ = 0;
    for (std::size_t depth = 0; shared_.threaded && depth < depth_ && !giving_up(); ++depth) {
      Question& question = line_[depth];
      announce(question);
      if (!is_open(shared_.table.find(*question.key, question.hash), question.wanted)) give_up_above_ = depth + 1;
    }
  }

  SharedSearch<Table>& shared_;
  Claim claim_;
  std::function<void()> poll_;
  std::vector<Question> line_;
  std::size_t depth_ = 0;
  std::size_t give_up_above_ = none;  ///< The count of questions to keep; 0 leaves the whole search.
  std::uint64_t nodes_ = 0;
  std::uint64_t nodes_shared_ = 0;
  std::uint64_t filled_ = 0;
  std::uint64_t work_ = 0;
  std::uint64_t next_look_ = work_between_looks;
  std::uint64_t next_poll_ = shared_.looks_between_polls * work_between_looks;
  SearchNews news_;
};

}  // namespace nimber::detail
