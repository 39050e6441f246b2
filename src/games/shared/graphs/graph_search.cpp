#include "games/shared/graphs/graph_search.hpp"

#include <algorithm>
#include <array>

#include "core/cpu_dispatch.hpp"
#include "games/shared/graphs/banded_flood.hpp"
#include "games/shared/graphs/banded_isomorphisms.hpp"
#include "games/shared/graphs/canonical_sets.hpp"
#include "games/shared/graphs/dense_endings.hpp"
#include "games/shared/graphs/move_index.hpp"
#include "games/shared/graphs/pairings.hpp"
#include "games/shared/graphs/small_graphs.hpp"
#include "model/narrow_start.hpp"

namespace nimber::detail {
namespace {

/// A game of taking vertices, on sets of bits. `add_moves` and `add_sums` only merge equal graphs, so they serve
/// misère play too; `list_options` is their fast twin.
///
/// Where moves are `listed`, the graph does not decide the game: `moves` then only tells that of a lone vertex.
template <std::size_t words>
class GraphSearch : public SearchRules {
 public:
  using Set = Bits<words>;

  GraphSearch(const BitGraph& graph, const VertexMoves& moves, const ListedMoves* listed, const SearchOrder& order)
      : moves_(moves),
        order_(order),
        sets_(graph, listed),
        pairings_(graph, listed, sets_.symmetries()),
        small_(graph, moves, listed != nullptr ? 1 : SmallGraphs::most_vertices),
        banded_(BandedFlood::of(graph, small_.reach())),
        all_(Set::from(graph.vertices())),
        dense_(graph.is_dense()),
        lone_value_(moves.takes_one ? 1 : 0) {
    for (const VertexSet& set : graph.neighbours) neighbours_.push_back(Set::from(set));
    neighbours_.resize(MemberList<words>::no_vertex + 1);
    for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
      later_neighbours_.push_back(neighbours_[vertex] >> vertex << vertex);
      usual_pairs_ = std::clamp<std::size_t>(later_neighbours_.back().count(), usual_pairs_, most_usual_pairs);
    }
    if (DenseEndings::is_fast && dense_ && moves.with_neighbours && small_.reach() == SmallGraphs::most_vertices)
      endings_.emplace(small_);
    if (listed != nullptr) listed_.emplace(*listed, graph.size());
    if (has_own_parts()) banded_.reset();
  }

  [[nodiscard]] std::size_t key_bytes() const final { return sizeof(Set); }
  [[nodiscard]] SearchOrder order() const final { return order_; }

  [[nodiscard]] SearchKey current_key(const SearchKey& saved) const final {
    const Set set = read(saved.data());
    return set.empty() || !(set - all_).empty() ? saved : key_of(sets_.canonical(set));
  }

  void add_moves(const void* component, std::vector<SearchKey>& positions) const final {
    const Set set = read(component);
    const auto add = [&](const Set& taken) { positions.push_back(key_of(set - taken)); };
    if (listed_) {
      listed_->for_each(set, sets_.without_later_twins(set), add);
    } else {
      for_each_move(set, add);
    }
  }

  void add_sums(std::span<const SearchKey> positions, SumList& sums) const final {
    const Set lone = Set::only(listed_ ? listed_->lone_vertex() : 0);
    const auto add = [&](const Set& part) {
      sums.parts.push_back(key_of(part.count() == 1 ? lone : sets_.canonical(part)));
    };
    for (const SearchKey& position : positions) {
      const Set set = read(position.data());
      if (has_own_parts()) {
        listed_->for_each_part(set, add);
      } else {
        for_each_connected(neighbours_, listed_ ? set & listed_->ever_needed() : set, add);
      }
      sums.ends.push_back(static_cast<std::uint32_t>(sums.parts.size()));
    }
  }

  void list_options(const void* component, OptionBatch& batch) const override {
    if (listed_) {
      list_some<false, true>(read(component), batch);
    } else {
      list_some<false, false>(read(component), batch);
    }
  }

  [[nodiscard]] SearchEstimate estimate(const void* component) const override {
    return estimate_of_set(read(component));
  }

  [[nodiscard]] const BitGraph* start() const { return sets_.start(); }

 protected:
  [[nodiscard]] SearchEstimate estimate_of_set(const Set& set) const {
    const unsigned count = set.count();
    const bool lost = count % 2 == 0 && count > least_paired_ && pairings_.has_one({key_of(set)});
    std::uint32_t weight = vertex_weight * count;
    if (moves_.takes_pair) {
      weight = paired_vertex_weight * count;
      set.for_each([&](std::size_t vertex) { weight += edge_weight * (later_neighbours_[vertex] & set).count(); });
    }
    return {.weight = weight, .value_bound = lost ? 0 : count};
  }

  /// Null where listed moves may tell isomorphic sets apart. Sets of a dense graph are seldom isomorphic.
  [[nodiscard]] std::unique_ptr<Isomorphisms> make_isomorphisms() const {
    if (!banded_ || listed_ || dense_) return nullptr;
    return banded_isomorphisms(banded_->bands(), all_.words[0]);
  }

  /// In a dense graph the small options are valued first, which often answers the question. Listed moves get code of
  /// their own, so that they cost the other games nothing.
  template <bool with_bit_kernels, bool is_listed>
  void list_some(const Set& set, OptionBatch& batch) const {
    if (batch.moves.size() == 0) {
      if (with_bit_kernels && endings_ && batch.may_decide && decide_ending(set, batch)) return;
      if constexpr (is_listed) {
        list_by_index(set, batch);
      } else {
        list_moves(set, batch);
        if (dense_ && !drop_small_options(batch)) return;
      }
    }
    const bool banded = with_bit_kernels && banded_ && set.highest() < BandedFlood::most_vertices;
    const std::size_t most = words * (banded ? BandedFlood::most_sets : options_at_once);
    const std::span<const std::uint64_t> options(batch.moves.begin() + batch.moves_done,
                                                 std::min(most, batch.moves.size() - batch.moves_done));
    if (banded) {
      add_banded_options(options, set.highest(), batch);
    } else {
      for (std::size_t at = 0; at < options.size(); at += words) add_option<is_listed>(read(&options[at]), batch);
    }
    batch.moves_done += options.size();
    batch.finished = batch.moves_done == batch.moves.size();
  }

  [[nodiscard]] static Set read(const void* key) {
    Set set;
    for (std::size_t i = 0; i < words; ++i) set.words[i] = static_cast<const std::uint64_t*>(key)[i];
    return set;
  }

 private:
  /// Each costs more than a wait for the memory, and one of the first may answer the question.
  static constexpr std::size_t options_at_once = 3;
  static constexpr std::uint32_t vertex_weight = 26;
  /// Where each edge is a move. They sum to the same on a tree, so that one `SearchOrder` serves both.
  static constexpr std::uint32_t edge_weight = 6;
  static constexpr std::uint32_t paired_vertex_weight = vertex_weight - edge_weight;
  /// As on boards with diagonals. A loop of a fixed length is predicted, and so repays a few idle steps.
  static constexpr std::size_t most_usual_pairs = 4;

  /// Word by word: a wider copy would wait for the narrow stores that made the set.
  static std::uint64_t* write(const Set& set, std::uint64_t* to) {
#pragma GCC unroll 4
    for (const std::uint64_t word : set.words) *to++ = word;
    return to;
  }
  [[nodiscard]] static SearchKey key_of(const Set& set) {
    SearchKey key{};
    std::copy(set.words.begin(), set.words.end(), key.begin());
    return key;
  }

  /// Visits what each move takes. Moves on twins leave equal graphs, so only the first is made.
  template <class Visitor>
  void for_each_move(const Set& set, const Visitor& visit) const {
    const Set firsts = sets_.without_later_twins(set);
    moves_.for_each_from(neighbours_, set, firsts, [&](std::size_t a, std::size_t b, const Set& taken) {
      if (firsts.contains(b) || sets_.without_later_twins(set - Set::only(a)).contains(b)) visit(taken);
    });
  }

  /// The sets that `for_each_move` leaves, in another order, and with few branches that depend on the set.
  void list_moves(const Set& set, OptionBatch& batch) const {
    const std::size_t count = set.count();
    const std::size_t most = moves_.takes_pair ? count * (count + 1) / 2 : count;
    std::uint64_t* end = batch.moves.room_for(words * (most + 1));
    const auto list_from = [&](std::size_t vertex) {
      const Set others = set - Set::only(vertex);
      if (moves_.takes_one) end = write(moves_.with_neighbours ? others - neighbours_[vertex] : others, end);
      if (!moves_.takes_pair) return;
      Set partners = later_neighbours_[vertex] & sets_.without_later_twins(others);
      for (std::size_t step = 0; step < usual_pairs_ || !partners.empty(); ++step) {
        const Set rest = partners.without_lowest();
        (void)write((others - partners) | rest, end);
        end += partners.empty() ? 0 : words;
        partners = rest;
      }
    };
    const Set firsts = sets_.without_later_twins(set);
    const std::size_t start = first_place_to_try(set.lowest(), set.highest());
    const Set upper = firsts >> start << start;
    upper.for_each(list_from);
    (firsts - upper).for_each(list_from);
    batch.moves.end_at(end);
  }

  void list_by_index(const Set& set, OptionBatch& batch) const {
    const auto list = [&](const Set& taken) { batch.moves.end_at(write(set - taken, batch.moves.room_for(words))); };
    const Set firsts = sets_.without_later_twins(set);
    const std::size_t start = first_place_to_try(set.lowest(), set.highest());
    const Set upper = firsts >> start << start;
    listed_->for_each(set, upper, list);
    listed_->for_each(set, firsts - upper, list);
  }

  /// Returns false, with nothing listed, if one has the wanted value.
  bool drop_small_options(OptionBatch& batch) const {
    const std::uint64_t* const end = batch.moves.end();
    std::uint64_t* kept = batch.moves.begin();
    batch.moves.clear();
    for (const std::uint64_t* option = kept; option != end; option += words) {
      const Set left = read(option);
      if (left.count() > small_.reach()) {
        kept = write(left, kept);
      } else if (batch.reach(small_.value(left))) {
        return false;
      }
    }
    batch.moves.end_at(kept);
    return true;
  }

  /// Returns whether it could.
  bool decide_ending(const Set& set, OptionBatch& batch) const {
    const auto [found, nodes] = endings_->has_option(neighbours_, set, static_cast<unsigned>(batch.wanted));
    batch.nodes += nodes;
    if (found) (*found ? batch.reached : batch.missed) |= std::uint64_t{1} << batch.wanted;
    return found.has_value();
  }

  void add_banded_options(std::span<const std::uint64_t> options, std::size_t highest, OptionBatch& batch) const {
    BandedFlood::Parts parts;
    banded_->split(options, words, highest, parts);
    const auto set_of = [&](std::size_t part) {
      return Set::from(Bits<4>{{parts.low_words[part], parts.high_words[part]}});
    };
    const std::size_t count = options.size() / words;
    std::uint32_t* const known = batch.known.room_for(count);
    for (std::size_t i = 0; i < count; ++i) known[i] = parts.lone_vertices[i] % 2 * lone_value_;
    for (const std::size_t part : std::span(parts.small).first(parts.small_count))
      known[part % BandedFlood::most_sets] ^= small_.value(set_of(part));
    std::uint64_t* keys = batch.keys.room_for(parts.large_count * words);
    std::uint32_t* owners = batch.owners.room_for(parts.large_count);
    for (const std::size_t part : std::span(parts.large).first(parts.large_count)) {
      keys = write(sets_.canonical(set_of(part)), keys);
      *owners++ = static_cast<std::uint32_t>(batch.known.size() + part % BandedFlood::most_sets);
    }
    batch.keys.end_at(keys);
    batch.owners.end_at(owners);
    batch.known.end_at(known + count);
  }

  template <bool is_listed>
  void add_option(Set left, OptionBatch& batch) const {
    std::uint32_t known = 0;
    const auto add = [&](const Set& part) {
      if (part.count() <= small_.reach()) {
        known ^= small_.value(part);
      } else {
        batch.add_part(sets_.canonical(part).words);
      }
    };
    if (is_listed && has_own_parts()) {
      listed_->for_each_part(left, add);
    } else {
      while (!left.empty()) {
        const Set part = connected_part(left);
        left = left - part;
        add(part);
      }
    }
    batch.known.push_back(known);
  }

  /// Whether the graph may join what no move that is left does.
  [[nodiscard]] bool has_own_parts() const { return listed_ && !listed_->moves_need_one(); }

  /// That of the lowest vertex.
  [[nodiscard]] Set connected_part(const Set& set) const {
    Set newest = neighbours_[set.lowest()] & set;
    Set part = newest | Set::only(set.lowest());
    while (!newest.empty() && part != set) {
      Set met;
      if (dense_) {
        MemberList(newest).for_each_padded([&](std::size_t vertex) { met = met | neighbours_[vertex]; });
      } else {
        newest.for_each([&](std::size_t vertex) { met = met | neighbours_[vertex]; });
      }
      newest = (met & set) - part;
      part = part | newest;
    }
    return part;
  }

  VertexMoves moves_;
  SearchOrder order_;
  CanonicalSets<words> sets_;
  Pairings pairings_;
  SmallGraphs small_;
  std::optional<BandedFlood> banded_;
  std::optional<DenseEndings> endings_;
  Set all_;
  unsigned least_paired_ = all_.count() * 3 / 4;  ///< Smaller sets are seldom paired, and soon searched.
  bool dense_;
  std::uint32_t lone_value_;
  std::vector<Set> neighbours_;  ///< With none for the padding of a `MemberList`.
  std::vector<Set> later_neighbours_;
  std::size_t usual_pairs_ = 0;
  std::optional<MoveIndex<words>> listed_;
};

/// The same code, inlined whole and compiled with the instructions that count and find bits.
template <std::size_t words, bool is_listed>
class FastGraphSearch final : public GraphSearch<words> {
 public:
  using GraphSearch<words>::GraphSearch;

  NIMBER_BIT_KERNEL void list_options(const void* component, OptionBatch& batch) const override {
    this->template list_some<true, is_listed>(this->read(component), batch);
  }
  [[nodiscard]] NIMBER_BIT_KERNEL SearchEstimate estimate(const void* component) const override {
    return this->estimate_of_set(this->read(component));
  }
  [[nodiscard]] const Isomorphisms* isomorphisms() const override { return isomorphisms_.get(); }

 private:
  std::unique_ptr<Isomorphisms> isomorphisms_ = this->make_isomorphisms();
};

template <std::size_t words>
std::unique_ptr<GraphSearch<words>> fast_graph_search(const BitGraph& graph, const VertexMoves& moves,
                                                      const ListedMoves* listed, const SearchOrder& order) {
  if (listed != nullptr) return std::make_unique<FastGraphSearch<words, true>>(graph, moves, listed, order);
  return std::make_unique<FastGraphSearch<words, false>>(graph, moves, listed, order);
}

template <std::size_t words>
std::unique_ptr<SearchRules> on_words(const BitGraph& graph, const VertexMoves& moves, const ListedMoves* listed,
                                      const SearchOrder& order, bool portable) {
  if (portable || !processor_runs_bit_kernels())
    return std::make_unique<GraphSearch<words>>(graph, moves, listed, order);
  auto whole = fast_graph_search<words>(graph, moves, listed, order);
  const BitGraph* const start = whole->start();
  if (start == nullptr) return whole;
  const auto within = listed != nullptr ? std::optional(listed->within(start->vertices())) : std::nullopt;
  auto of_start = fast_graph_search<1>(*start, moves, within ? &*within : nullptr, order);
  return std::make_unique<NarrowStart>(std::move(whole), std::move(of_start), start->vertices().words[0]);
}

std::unique_ptr<SearchRules> on_fewest_words(const BitGraph& graph, const VertexMoves& moves, const ListedMoves* listed,
                                             const SearchOrder& order, bool portable) {
  if (graph.size() <= 64) return on_words<1>(graph, moves, listed, order, portable);
  return graph.size() <= 128 ? on_words<2>(graph, moves, listed, order, portable)
                             : on_words<4>(graph, moves, listed, order, portable);
}

}  // namespace

std::unique_ptr<SearchRules> make_graph_search(const BitGraph& graph, const VertexMoves& moves,
                                               const SearchOrder& order, bool portable) {
  return on_fewest_words(graph, moves, nullptr, order, portable);
}

std::unique_ptr<SearchRules> make_graph_search(const BitGraph& graph, const ListedMoves& listed, bool portable) {
  return on_fewest_words(graph, {.takes_one = true}, &listed, graph_order, portable);
}

}  // namespace nimber::detail
