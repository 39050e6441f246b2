#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engines/search/search_evaluator.hpp"
#include "games/shared/graphs/graph_table.hpp"
#include "games/shared/graphs/large_graph.hpp"

namespace nimber::detail {
namespace {

/// The pruning search of one component that fits a `BitGraph`.
struct ComponentSearch {
  ComponentSearch(Component of, const Lists& graph, const GraphPlay& play, Budget& budget)
      : component(std::move(of)),
        rules(bit_graph_of(graph), play, ""),
        whole(as_component(rules.graph().vertices())),
        evaluator(rules, rules.search_rules(), {}, budget) {}

  static BitGraph bit_graph_of(const Lists& graph) {
    BitGraph bits = BitGraph::numbered(graph.owners(), 0, "");
    for_each_take(graph, {.takes_pair = true}, [&](Take edge) { bits.join(edge.a, edge.b); });
    return bits;
  }

  Component component;
  GraphRules rules;
  Component whole;
  SearchEvaluator evaluator;
};

/// The table values a component that is too large for the search. Any other goes to the search, unless it is thin
/// enough for the table to be done in a moment.
class LargeGraphEvaluator final : public Evaluator, public Searching {
 public:
  LargeGraphEvaluator(const LargeGraphRules& game, Budget& budget)
      : Evaluator(game, budget), game_(game), table_(game.moves(), budget) {}

  [[nodiscard]] Value value(const Component& component) override {
    if (const auto known = searched_.find(component); known != searched_.end()) return known->second;
    return by_table_or_search(component, [&](ComponentSearch& search) {
      return searched_.emplace(component, search.evaluator.value(search.whole)).first->second;
    });
  }

  [[nodiscard]] bool has_value(const Component& component, Value wanted) override {
    if (wanted == 0 && take_to_pairing(game_.graph_of(component), game_.moves())) return false;
    return wanted == by_table_or_search(component, [&](ComponentSearch& search) {
             return search.evaluator.has_value(search.whole, wanted) ? wanted : wanted ^ 1U;
           });
  }
  [[nodiscard]] std::uint64_t weight(const Component& component) const override { return component.size(); }

  bool for_each_option_worth(const Component& component, Value target, OptionVisitor visit) override {
    const Lists graph = game_.graph_of(component);
    const std::optional<Take> pairing = target == 0 ? take_to_pairing(graph, game_.moves()) : std::nullopt;
    if (pairing && !game_.visit_option(component, graph, *pairing, budget(), visit)) return false;
    if (has_value(component, target)) return true;
    const auto visit_other = [&](Take take) {
      return take == pairing || game_.visit_option(component, graph, take, budget(), visit);
    };
    if (const auto takes = table_.takes_worth(graph, target, moment_for(graph)))
      return std::all_of(takes->begin(), takes->end(), visit_other);
    ComponentSearch& search = search_of(component, graph);
    return search.evaluator.for_each_option_worth(search.whole, target, [&](const Option& option) {
      return visit_other({static_cast<std::uint32_t>(option.move / BitGraph::most_vertices),
                          static_cast<std::uint32_t>(option.move % BitGraph::most_vertices)});
    });
  }

  [[nodiscard]] Searching* searching() override { return this; }
  [[nodiscard]] std::uint64_t nodes() const override {
    return table_.listed() + earlier_nodes_ + (search_ ? search_->evaluator.nodes() : 0);
  }

 private:
  /// In ticks. It suffices where each stretch of the graph is another shape.
  [[nodiscard]] static std::uint64_t moment_for(const Lists& graph) {
    const std::uint64_t size = graph.owners();
    return size > BitGraph::most_vertices ? UINT64_MAX : (1U << 16) + 8 * size * size * size;
  }

  Value by_table_or_search(const Component& component, FunctionRef<Value(ComponentSearch&)> ask) {
    const Lists graph = game_.graph_of(component);
    const bool is_searched = search_ && search_->component == component;
    if (const std::optional<Value> found = table_.value(graph, is_searched ? 0 : moment_for(graph))) return *found;
    try {
      return ask(search_of(component, graph));
    } catch (const LimitError& error) {
      // Such as its largest value.
      if (error.limit() != Limit::fixed) throw;
    }
    return table_.value(graph).value_or(0);
  }

  ComponentSearch& search_of(const Component& component, const Lists& graph) {
    if (search_ && search_->component == component) return *search_;
    if (search_) earlier_nodes_ += search_->evaluator.nodes();
    search_.reset();
    return search_.emplace(component, graph, game_.words().play, budget());
  }

  const LargeGraphRules& game_;
  GraphTable table_;
  std::optional<ComponentSearch> search_;
  std::map<Component, Value> searched_;
  std::uint64_t earlier_nodes_ = 0;
};

}  // namespace

std::unique_ptr<Evaluator> LargeGraphRules::evaluator(const EvaluatorSettings& settings, Budget& budget) const {
  if (!settings.checkpoint.empty())
    throw InputError(Input::checkpoint,
                     fmt::format("a graph of more than {} vertices saves no checkpoint", BitGraph::most_vertices));
  return std::make_unique<LargeGraphEvaluator>(*this, budget);
}

}  // namespace nimber::detail
