#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "engines/search/possible.hpp"
#include "model/option_batch.hpp"

namespace nimber::detail {

// A `Table` is a `PositionTable` or a `LongKeyTable`.

/// A canonical component whose value is not known.
template <class Table>
struct OpenPart {
  typename Table::Key key;
  std::uint64_t hash;
  Possible possible = every_value;
  std::uint32_t weight = 0;
  OpenPart* lighter = nullptr;  ///< The next part of the same option.

  [[nodiscard]] static OpenPart of(const typename Table::Key& key) { return {key, Table::hash(key)}; }

  void estimate(const AnySearchRules& rules) {
    const SearchEstimate found = rules.estimate(Table::for_rules(key));
    possible &= up_to(found.value_bound);
    weight = found.weight;
  }
};

/// An option or a position: `offset` XOR the values of a chain of parts, heaviest first.
template <class Table>
struct OpenSum {
  OpenPart<Table>* heaviest = nullptr;
  Value offset = 0;

  /// Of a part that has been estimated. A settled one joins the offset, and two equal ones cancel.
  void add(OpenPart<Table>& part) {
    if (is_settled(part.possible)) {
      offset ^= least_of(part.possible);
      return;
    }
    OpenPart<Table>** link = &heaviest;
    for (; *link != nullptr && (*link)->weight >= part.weight; link = &(*link)->lighter) {
      if ((*link)->key != part.key) continue;
      *link = (*link)->lighter;
      return;
    }
    part.lighter = std::exchange(*link, &part);
  }
};

/// The options of one component, as far as the table knows them. They are listed only until one answers the question.
template <class Table>
class OptionList {
 public:
  using Part = OpenPart<Table>;

  OptionList(const AnySearchRules& rules, const Table& table) : rules_(rules), table_(table) {
    batch_.may_decide = true;
  }

  /// The values that the component's options leave possible for it. If that leaves `wanted` open, `sums` has all the
  /// options that may have it. The next question is often about the same component, and goes on with the same list.
  [[nodiscard]] Possible narrow(const typename Table::Key& component, Value wanted) {
    if (!started_ || !(component == component_.key())) start(component);
    const auto is_answered = [&] { return ((batch_.reached | batch_.missed) & only(wanted)) != 0; };
    batch_.wanted = wanted;
    sums_.clear();
    if (!is_answered() && codes_.size() > 0) look_up_again();
    while (!is_answered() && !batch_.finished) {
      const std::size_t options_before = batch_.known.size();
      rules_.list_options(Table::for_rules(component_.key()), batch_);
      look_up_new_parts();
      note_settled_options(options_before);
    }
    const Possible missed = is_answered() ? batch_.missed : link_sums();
    const Possible bound = up_to(least_of(missed | only(largest_searched_value + 1)));
    return bound & ~(batch_.reached & up_to(largest_searched_value));
  }

  [[nodiscard]] std::uint64_t take_nodes_of_rules() { return std::exchange(batch_.nodes, 0); }
  [[nodiscard]] Buffer<OpenSum<Table>>& sums() { return sums_; }
  /// Of the options listed so far.
  [[nodiscard]] std::size_t size() const { return batch_.known.size(); }
  [[nodiscard]] std::size_t bytes() const {
    return batch_.bytes() + hashes_.bytes() + codes_.bytes() + parts_.bytes() + sums_.bytes();
  }

 private:
  /// Added to an option's entry in `batch_.known` for each of its parts that is not settled. Values stay below it, so
  /// an entry that is less is the option's value.
  static constexpr std::uint32_t open_part = 64;

  void start(const typename Table::Key& component) {
    started_ = true;
    component_.keep(Table::words_of(component));
    batch_.restart();
    hashes_.clear();
    codes_.clear();
  }

  void note_settled_options(std::size_t first) {
    std::uint64_t reached = batch_.reached;
    for (const std::uint32_t* known = batch_.known.begin() + first; known != batch_.known.end(); ++known)
      reached |= std::uint64_t{*known < open_part ? 1U : 0U} << *known % open_part;
    batch_.reached = reached;
  }

  /// The memory fetches all their entries before the first is read.
  void look_up_new_parts() {
    const std::size_t first = hashes_.size();
    const std::size_t end = batch_.owners.size();
    const auto key_at = Table::keys_of(batch_);
    std::uint64_t* const hashes = hashes_.room_for(end - first) - first;
    std::uint16_t* const codes = codes_.room_for(end - first) - first;
    for (std::size_t i = first; i < end; ++i) table_.prefetch(hashes[i] = Table::hash(key_at(i)));
    const std::uint32_t* const owners = batch_.owners.begin();
    std::uint32_t* const known = batch_.known.begin();
    for (std::size_t i = first; i < end; ++i) {
      const unsigned code = table_.find_code(key_at(i), hashes[i]);
      codes[i] = static_cast<std::uint16_t>(code);
      const std::uint32_t if_settled = PossibleCode::settles(code) ? ~0U : 0U;
      known[owners[i]] = (known[owners[i]] ^ (PossibleCode::value_of(code) & if_settled)) + (open_part & ~if_settled);
    }
    hashes_.end_at(hashes + end);
    codes_.end_at(codes + end);
  }

  /// The search below may have settled some since they were listed.
  void look_up_again() {
    const auto key_at = Table::keys_of(batch_);
    for (std::size_t i = 0; i < codes_.size(); ++i) {
      if (PossibleCode::settles(codes_[i])) continue;
      codes_[i] = static_cast<std::uint16_t>(table_.find_code(key_at(i), hashes_[i]));
      std::uint32_t& known = batch_.known[batch_.owners[i]];
      if (PossibleCode::settles(codes_[i])) known = (known ^ PossibleCode::value_of(codes_[i])) - open_part;
    }
    note_settled_options(0);
  }

  /// Returns the values that no option can have.
  Possible link_sums() {
    OpenSum<Table>* const sums = sums_.room_for(batch_.known.size());
    for (std::size_t option = 0; option < batch_.known.size(); ++option)
      sums[option] = {nullptr, batch_.known[option] % open_part};
    const auto key_at = Table::keys_of(batch_);
    Part* next = parts_.room_for(codes_.size());
    for (std::size_t i = 0; i < codes_.size(); ++i) {
      if (PossibleCode::settles(codes_[i])) continue;
      *next = {key_at(i), hashes_[i], PossibleCode::decode(codes_[i])};
      next->estimate(rules_);
      sums[batch_.owners[i]].add(*next++);
    }
    OpenSum<Table>* kept = sums;
    Possible may_be_reached = 0;
    for (std::size_t option = 0; option < batch_.known.size(); ++option) {
      if (batch_.known[option] < open_part) continue;
      const OpenSum<Table> sum = sums[option];
      if (sum.heaviest == nullptr) {
        batch_.reached |= only(sum.offset);
        continue;
      }
      may_be_reached |= sum.heaviest->lighter == nullptr && sum.offset == 0 ? sum.heaviest->possible : every_value;
      *kept++ = sum;
    }
    sums_.end_at(kept);
    return ~(batch_.reached | may_be_reached);
  }

  const AnySearchRules& rules_;
  const Table& table_;
  bool started_ = false;
  typename Table::KeptKey component_;
  OptionBatch batch_;
  Buffer<std::uint64_t> hashes_;  ///< Of the parts in `batch_`,
  Buffer<std::uint16_t> codes_;   ///< and the `PossibleCode` that the table had for each.
  Buffer<Part> parts_;            ///< Room for those in `sums_`.
  Buffer<OpenSum<Table>> sums_;
};

}  // namespace nimber::detail
