#pragma once

#include "engines/search/proof_list.hpp"
#include "engines/search/shared_search.hpp"

namespace nimber::detail {

/// Depth-first proof-number search (Nagai), for values. It always works on the question that seems cheapest to settle,
/// and leaves that for another once it has grown dearer.
///
/// A component has a value if each option, and itself with each smaller value, says no. So its `yes` is made of their
/// `no`s, and its `no` is their least `yes`. The numbers only choose the order of work: no `Possible` depends on them.
template <class Table>
class ProofSearcher final : public AnySearcher<Table> {
 public:
  ProofSearcher(SharedSearch<Table>& search, Budget& budget, std::function<void()> poll)
      : AnySearcher<Table>(search, budget, std::move(poll)),
        proofs_(*search.proofs),
        lists_(search.rules, proofs_, budget) {}

 private:
  using List = ProofList<Table>;
  using Part = typename List::Part;
  using Sum = typename List::Sum;
  using AnySearcher<Table>::shared;
  using AnySearcher<Table>::giving_up;

  static constexpr float endless = ProofNumbers::endless;
  static constexpr ProofNumbers proved{0, endless};
  static constexpr ProofNumbers refuted{endless, 0};
  /// A limit within rounding of the number would end a visit before it had done anything.
  static constexpr float least_growth = 1.05F;
  /// Where the tables forget, numbers can fall as fast as they rise. After so many rounds, which sound numbers never
  /// take, each option is searched to its end.
  static constexpr std::size_t most_rounds_for_option = 200;
  /// Smaller questions end before the news reaches another core.
  static constexpr float size_to_announce = 30;

  /// The questions that one question rests on.
  struct Choice {
    ProofNumbers best = refuted;
    std::size_t index = 0;  ///< Of the best one's sum; or past the sums, by a smaller value.
    float second_yes = endless;
    float all_no = 0;
    float most_no = 0;

    void offer(ProofNumbers numbers, std::size_t at) {
      all_no += numbers.no;
      most_no = std::max(most_no, numbers.no);
      second_yes = std::min(second_yes, std::max(best.yes, numbers.yes));
      if (numbers.yes >= best.yes) return;
      best = numbers;
      index = at;
    }
    [[nodiscard]] ProofNumbers numbers() const {
      return {proof_guess::to_refute_all(most_no, all_no), std::min(best.yes, ProofNumbers::most)};
    }
  };

  [[nodiscard]] std::uint64_t bytes_of_lists() override { return lists_.trim(); }

  [[nodiscard]] Value search_root(std::span<OpenPart<Table>> parts, std::optional<Value> wanted) override {
    const std::unique_ptr<List> list = lists_.of_sum(parts);
    Sum& sum = list->sums[0];
    while (!giving_up()) {
      const ProofNumbers now = numbers_of(*list, sum, wanted.value_or(0));
      if (wanted ? now.yes == 0 || now.no == 0 : sum.count == 0)
        return wanted ? static_cast<Value>(now.yes == 0) : sum.offset;
      Part& part = list->parts[sum.first];
      visit(part, wanted && sum.count == 1 ? question_for(part, *wanted ^ sum.offset) : checked_least_of(part.possible),
            {endless, endless});
    }
    return 0;
  }

  /// A value too large to ask about is told by finding the one that the part has.
  [[nodiscard]] static Value question_for(const Part& part, Value sought) {
    return sought > largest_searched_value && is_open(part.possible, sought) ? checked_least_of(part.possible) : sought;
  }

  /// It asks the table of values only where the other says that there is news.
  [[nodiscard]] const ProofTable::Entry* refresh(Part& part) const {
    const ProofTable::Entry* const entry = proofs_.find(part.hash);
    if (entry != nullptr && (part.possible & ~entry->possible()) != 0)
      part.possible &= shared().table.find(part.key, part.hash);
    return entry;
  }

  [[nodiscard]] ProofNumbers numbers_of(const Part& part, const ProofTable::Entry* entry, Value value) const {
    if (!is_open(part.possible, value)) return part.possible == only(value) ? proved : refuted;
    if (const auto stored = entry != nullptr ? proofs_.numbers(*entry, part.hash, value) : std::nullopt) return *stored;
    if (part.visited_for == value) return part.visited;
    return proof_guess::of_new_question(part.size, value, entry != nullptr);
  }

  [[nodiscard]] float work_for_value(const Part& part, const ProofTable::Entry* entry) const {
    const ProofNumbers least = numbers_of(part, entry, least_of(part.possible));
    return std::min(least.yes, proof_guess::past_least_value(part.size, least));
  }

  /// Folds the settled parts into the offset. Of the others, all but the heaviest will need their values.
  [[nodiscard]] ProofNumbers numbers_of(List& list, Sum& sum, Value wanted) const {
    Part* const parts = list.parts.data() + sum.first;
    const ProofTable::Entry* last_entry = nullptr;
    float lighter = 0;
    std::uint16_t open = 0;
    for (Part& part : std::span(parts, sum.count)) {
      const ProofTable::Entry* const entry = is_settled(part.possible) ? nullptr : refresh(part);
      if (is_settled(part.possible)) {
        sum.offset ^= least_of(part.possible);
        continue;
      }
      if (open > 0) lighter += work_for_value(parts[open - 1], last_entry);
      if (&part != parts + open) parts[open] = part;
      ++open;
      last_entry = entry;
    }
    sum.count = open;
    if (open == 0) return sum.offset == wanted ? proved : refuted;
    const Part& heaviest = parts[open - 1];
    if (open == 1) return numbers_of(heaviest, last_entry, question_for(heaviest, wanted ^ sum.offset));
    return proof_guess::of_sum(lighter, work_for_value(heaviest, last_entry));
  }

  /// Of the options from `first` on. Those that are settled leave the list.
  void look_over(List& list, std::size_t first, Value wanted, Choice& choice) {
    std::vector<Sum>& sums = list.sums;
    std::size_t index = first;
    while (index < sums.size() && (list.batch.reached & only(wanted)) == 0) {
      ProofNumbers numbers = numbers_of(list, sums[index], wanted);
      if (sums[index].count == 0) {
        list.batch.reached |= only(sums[index].offset);
        sums[index] = sums.back();
        sums.pop_back();
        continue;
      }
      if (shared().threaded && shared().busy.contains(list.parts[sums[index].first].hash))
        numbers.yes *= proof_guess::busy_factor;
      if (numbers.no != 0) choice.offer(numbers, index);
      ++index;
    }
    this->count_work(index - first);
  }

  /// Lists options until one has the wanted value, and narrows `part.possible` by what they show.
  Choice choose(List& list, Part& part, Value wanted) {
    Choice choice;
    look_over(list, 0, wanted, choice);
    while ((list.batch.reached & only(wanted)) == 0 && !list.batch.finished) {
      const std::size_t first = list.sums.size();
      lists_.extend(list, wanted);
      look_over(list, first, wanted, choice);
    }
    part.possible &= ~(list.batch.reached & up_to(largest_searched_value));
    if (is_open(part.possible, wanted) && choice.all_no == 0) part.possible &= up_to(wanted);
    if (!is_open(part.possible, wanted)) return choice;
    const ProofTable::Entry* const entry = proofs_.find(part.hash);
    for (Possible smaller = part.possible & (only(wanted) - 1); smaller != 0; smaller &= smaller - 1)
      choice.offer(numbers_of(part, entry, least_of(smaller)),
                   list.sums.size() + static_cast<std::size_t>(least_of(smaller)));
    return choice;
  }

  void visit_sum(List& list, const Sum& sum, Value wanted, ProofNumbers now, ProofNumbers limits) {
    Part& part = list.parts[sum.first];
    if (sum.count == 1) {
      visit(part, question_for(part, wanted ^ sum.offset), limits);
      return;
    }
    const Value least = checked_least_of(part.possible);
    const ProofNumbers own = numbers_of(part, proofs_.find(part.hash), least);
    const float slack = std::min((limits.yes - now.yes) / proof_guess::share_of_lighter.yes,
                                 (limits.no - now.no) / proof_guess::share_of_lighter.no);
    if (own.yes < proof_guess::past_least_value(part.size, own)) {
      visit(part, least, {own.yes + slack, endless});
    } else {
      visit(part, least, {endless, own.no + slack / proof_guess::share_of_no});
    }
  }

  /// Works on a question until it is settled, or one of its numbers has reached its limit.
  void visit(Part& part, Value wanted, ProofNumbers limits) {
    part.possible &= shared().table.find(part.key, part.hash);
    if (!is_open(part.possible, wanted)) return;
    ProofNumbers own = numbers_of(part, proofs_.find(part.hash), wanted);
    limits = {std::max(limits.yes, own.yes * least_growth), std::max(limits.no, own.no * least_growth)};
    const Possible before = part.possible;
    const std::uint64_t nodes_before = this->nodes();
    this->enter(part.key, part.hash, wanted);
    if (shared().threaded && part.size > size_to_announce) this->announce();
    std::unique_ptr<List> list = lists_.take(part.key, part.hash);
    for (std::size_t round = 0; is_open(part.possible, wanted) && !giving_up(); ++round) {
      const Choice choice = choose(*list, part, wanted);
      own = choice.numbers();
      if (!is_open(part.possible, wanted) || own.yes >= limits.yes || own.no >= limits.no || giving_up()) break;
      ProofNumbers below{std::min(limits.no, proof_guess::limit_beside(choice.second_yes)),
                         limits.yes - own.yes + choice.best.no};
      if (round > most_rounds_for_option * (list->options_done + 1)) below = {endless, endless};
      if (choice.index < list->sums.size()) {
        visit_sum(*list, list->sums[choice.index], wanted, choice.best, below);
      } else {
        const Value smaller = choice.index - list->sums.size();
        lists_.keep(std::move(list));
        visit(part, smaller, below);
        list = lists_.take(part.key, part.hash);
      }
    }
    if (this->leave()) part.possible &= shared().table.find(part.key, part.hash);
    ProofTable::Entry& entry = proofs_.entry(part.hash);
    entry.add_work(this->nodes() - nodes_before);
    if (part.possible != before) this->store(part.key, part.hash, part.possible, entry.work());
    entry.set_possible(part.possible);
    if (is_open(part.possible, wanted)) {
      proofs_.set_numbers(entry, part.hash, wanted, own);
      if (const std::uint64_t nodes = this->nodes() - nodes_before; this->is_worth_telling(nodes))
        ProofTable::add_guess(part.hash, wanted, own, nodes, this->news().guesses);
      part.visited_for = static_cast<std::uint32_t>(wanted);
      part.visited = own;
    }
    lists_.keep(std::move(list), !is_settled(part.possible));
  }

  ProofTable& proofs_;
  ProofLists<Table> lists_;
};

}  // namespace nimber::detail
