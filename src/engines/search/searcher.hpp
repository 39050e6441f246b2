#pragma once

#include <algorithm>
#include <memory>

#include "engines/search/move_order.hpp"
#include "engines/search/shared_search.hpp"

namespace nimber::detail {

/// Searches each option to its end before the next, and puts off those that another thread is in (ABDADA).
///
/// Frames never move, and a frame's parts are not touched by the frames below it, so they may be held across a call.
template <class Table>
class Searcher final : public AnySearcher<Table> {
 public:
  using AnySearcher<Table>::AnySearcher;

 private:
  using Part = OpenPart<Table>;
  using AnySearcher<Table>::shared;
  using AnySearcher<Table>::giving_up;

  /// Few options have such a value, so looking for one walks the whole tree. Finding a smaller value is quicker.
  static constexpr Value least_rare_value = 4;
  /// A frame with so many is announced at once, and not at the next look. Else the threads fall into step, and half of
  /// their nodes are searched twice. Smaller frames end before the news reaches another core.
  static constexpr std::size_t candidates_to_announce = 8;

  /// A question that is being searched.
  struct Frame {
    explicit Frame(const SharedSearch<Table>& shared) : options(shared.rules, shared.table) {}

    [[nodiscard]] const OpenSum<Table>& candidate(std::size_t rank) { return options.sums()[order[rank] & UINT32_MAX]; }

    Value wanted = 0;
    OptionList<Table> options;
    Buffer<std::uint64_t> order;  ///< An option's cost above its index.
  };

  [[nodiscard]] Value search_root(std::span<Part> parts, std::optional<Value> wanted) override {
    OpenSum<Table> sum;
    for (Part& part : parts) sum.add(part);
    return wanted ? sum_has_value(sum, *wanted) : sum.offset ^ value_of_chain(sum.heaviest);
  }

  [[nodiscard]] std::uint64_t bytes_of_lists() override {
    std::uint64_t bytes = 0;
    for (const auto& frame : frames_) bytes += frame->options.bytes() + frame->order.bytes();
    return bytes;
  }

  void refresh(Part& part) const { part.possible &= shared().table.find(part.key, part.hash); }

  Value value(Part& part) {
    while (!is_settled(part.possible) && !giving_up()) (void)has_value(part, checked_least_of(part.possible));
    return least_of(part.possible);
  }

  /// Lightest first, as what they leave in the table serves the heavier ones.
  Value value_of_chain(Part* heaviest) {
    if (heaviest == nullptr) return 0;
    const Value of_lighter = value_of_chain(heaviest->lighter);
    return of_lighter ^ value(*heaviest);
  }

  bool sum_has_value(const OpenSum<Table>& sum, Value wanted) {
    if (sum.heaviest == nullptr) return sum.offset == wanted;
    Part& heaviest = *sum.heaviest;
    const Value sought = wanted ^ sum.offset ^ value_of_chain(heaviest.lighter);
    if (giving_up()) return false;
    return sought > largest_searched_value ? value(heaviest) == sought : has_value(heaviest, sought);
  }

  /// Narrows `part.possible`.
  bool has_value(Part& part, Value wanted) {
    if (is_open(part.possible, wanted)) refresh(part);
    if (is_open(part.possible, wanted) && !ask_stand_in(part, wanted)) decide(part, wanted);
    return part.possible == only(wanted);
  }

  /// Puts the question to an isomorphic component, and returns whether there was one.
  bool ask_stand_in(Part& part, Value wanted) {
    if constexpr (Table::key_words != 0) {
      const auto prefetch = [&](std::uint64_t word) { shared().table.prefetch(Table::hash({{word}})); };
      if (const std::uint64_t word = stand_ins_.of(part.key.words, prefetch); word != 0) {
        const std::uint64_t nodes_before = this->nodes();
        Part earlier = Part::of({{word}});
        earlier.possible = part.possible;
        refresh(earlier);
        decide(earlier, wanted);
        part.possible = earlier.possible;
        this->store(part.key, part.hash, part.possible, this->nodes() - nodes_before + 1);
        return true;
      }
    }
    return false;
  }

  void decide(Part& part, Value wanted) {
    if (is_open(part.possible, wanted) && wanted < least_rare_value) search(part, wanted);
    // Every smaller value that is left must be ruled out, or be the value.
    while (is_open(part.possible, wanted) && !giving_up()) search(part, least_of(part.possible));
  }

  /// Rules out `wanted`, or every larger value.
  void search(Part& part, Value wanted) {
    if (part.possible < 2 * only(wanted)) return;
    const std::uint64_t nodes_before = this->nodes();
    Frame& frame = next_frame();
    this->enter(part.key, part.hash, wanted);
    frame.wanted = wanted;
    part.possible &= frame.options.narrow(part.key, wanted);
    this->count_nodes(frame.options.take_nodes_of_rules());
    this->count_work(frame.options.size());
    if (is_open(part.possible, wanted)) {
      const bool reached = some_option_has_value(frame);
      if (!giving_up()) part.possible &= reached ? ~only(wanted) : up_to(wanted);
    }
    this->store(part.key, part.hash, part.possible, this->nodes() - nodes_before);
    if (!this->leave()) return;
    refresh(part);
    // The table may have forgotten the other thread's answer since.
    if (is_open(part.possible, wanted)) search(part, wanted);
  }

  Frame& next_frame() {
    if (this->depth() == frames_.size()) frames_.push_back(std::make_unique<Frame>(shared()));
    return *frames_[this->depth()];
  }

  /// Leaves out those that cannot have the wanted value.
  void list_candidates(Frame& frame) const {
    Buffer<OpenSum<Table>>& sums = frame.options.sums();
    frame.order.clear();
    // The second half is for those that are put off.
    std::uint64_t* next = frame.order.room_for(2 * sums.size());
    for (std::size_t index = 0; index < sums.size(); ++index) {
      const Part& heaviest = *sums[index].heaviest;
      if (heaviest.lighter != nullptr || (heaviest.possible & only(sums[index].offset ^ frame.wanted)) != 0)
        *next++ = std::uint64_t{order_.cost(sums[index], frame.wanted)} << 32 | index;
    }
    frame.order.end_at(next);
  }

  bool some_option_has_value(Frame& frame) {
    list_candidates(frame);
    Buffer<std::uint64_t>& order = frame.order;
    const std::size_t listed = order.size();
    if (shared().threaded && listed >= candidates_to_announce) this->announce();
    // The first often settles it, so the others are sorted only then.
    if (listed > 0) std::iter_swap(order.begin(), std::min_element(order.begin(), order.end()));
    for (std::size_t next = 0; next < order.size() && !giving_up(); ++next) {
      if (next == 1) std::sort(order.begin() + 1, order.begin() + listed);
      const OpenSum<Table>& sum = frame.candidate(next);
      if (shared().threaded && next < listed && shared().busy.contains(sum.heaviest->hash)) {
        order.push_back(order[next]);
        continue;
      }
      // Once the first has failed, most others fail too.
      if (next > 0 && next + 1 < order.size())
        stand_ins_.expect(Table::words_of(frame.candidate(next + 1).heaviest->key));
      if (sum_has_value(sum, frame.wanted)) return true;
    }
    return false;
  }

  std::vector<std::unique_ptr<Frame>> frames_;
  StandIns stand_ins_{shared().rules.isomorphisms(), shared().stand_ins};
  MoveOrder order_{shared().rules.order()};
};

}  // namespace nimber::detail
