#include "engines/loopy/play_graph.hpp"

#include <fmt/format.h>

#include <utility>

namespace nimber::detail {

PlayGraph::PlayGraph(std::uint64_t max_nodes, Budget& budget)
    : max_nodes_(std::min<std::uint64_t>(max_nodes, INT32_MAX)),
      budget_(budget),
      claim_(budget, "the graph of positions") {
  followers_.end_set(1);
}

PlayGraph::Node PlayGraph::new_node(std::size_t bytes) {
  constexpr std::size_t bytes_claimed_at_once = 1U << 16;
  if (nodes_ > max_nodes_)
    throw LimitError(Limit::nodes,
                     fmt::format("play reaches more positions than the search's limit of {} nodes", max_nodes_));
  // Arrays double, and are there twice while they do.
  unclaimed_bytes_ += 3 * (bytes + sizeof(Node));
  if (unclaimed_bytes_ > bytes_claimed_at_once) claim_.add(std::exchange(unclaimed_bytes_, 0));
  return static_cast<Node>(nodes_++);
}

LoopyValues& PlayGraph::solved() {
  if (values_ && followers_.owners() == nodes_) return *values_;
  values_.reset();
  while (followers_.owners() < nodes_) {
    budget_.tick();
    if (followers_.owners() % 4096 == 0) budget_.report("positions", followers_.owners(), 0);
    list_followers(static_cast<Node>(followers_.owners()));
    followers_.end_set(nodes_);
  }
  return values_.emplace(followers_, budget_);
}

ComponentGraph::ComponentGraph(const Rules& rules, std::uint64_t max_nodes, Budget& budget)
    : PlayGraph(rules.domain().kind == Domain::Kind::nodes ? UINT64_MAX : max_nodes, budget),
      rules_(rules),
      is_numbered_(rules.domain().kind == Domain::Kind::nodes),
      nodes_(budget),
      options_(budget) {
  for (Heap left = is_numbered_ ? rules.domain().bounds.value_or(Extent{}).width : 0; left > 0; --left)
    (void)new_node(0);
}

PlayGraph::Node ComponentGraph::node_of(const Component& component) {
  if (is_numbered_) return static_cast<Node>(component[0] + 1);
  if (const Node known = nodes_.get(component.numbers())) return known;
  const Node node = new_node(sizeof(Component));
  components_.push_back(component);
  nodes_.set(component.numbers(), node);
  return node;
}

PlayGraph::Node ComponentGraph::node_of(std::span<const Copies> parts) {
  Node node = 0;
  for (const auto& [part, count] : parts) {
    if (count > (node == 0 ? 1 : 0)) throw OptionSplits();
    if (count == 1) node = node_of(part);
  }
  return node;
}

void ComponentGraph::list_followers(Node node) {
  const Component component = is_numbered_ ? Component(Heap{node - 1}) : components_[node - 1];
  rules_.list_options(component.numbers(), options_);
  budget().tick(options_.options());
  const std::uint64_t* const end = options_.end;
  for (const std::uint64_t* word = options_.words().data(); word != end;) {
    // Most options are one part that has its node in the box.
    const std::size_t axes = nodes_.sides().size();
    const std::uint64_t usual = axes * OptionSink::size_unit + OptionSink::last_part;
    for (; word != end && axes != 0 && *word == usual; word += 1 + axes) {
      const Node* const known = nodes_.in_box({word + 1, axes});
      if (known == nullptr || *known == 0) break;
      add_follower(*known);
    }
    if (word == end) break;
    word = read_option(word, parts_);
    add_follower(node_of(parts_));
  }
}

PositionGraph::PositionGraph(const Sum& root, bool misere, std::uint64_t max_nodes, Budget& budget)
    : PlayGraph(max_nodes, budget), misere_(misere), positions_(root, {}, budget) {}

PlayGraph::Node PositionGraph::node_of(const std::string& key) {
  constexpr std::size_t bytes_of_entry = 24;
  const Node node = keys_.add(key) + 1;
  return node < size() ? node : new_node(bytes_of_entry + key.size());
}

void PositionGraph::list_followers(Node node) {
  bool has_move = false;
  positions_.for_each_child(std::string(keys_[node - 1]), [&](std::string&& child) {
    budget().tick(16 + child.size());
    has_move = true;
    add_follower(node_of(child));
  });
  if (misere_ && !has_move) add_follower(0);
}

}  // namespace nimber::detail
