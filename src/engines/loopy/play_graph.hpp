#pragma once

#include "core/name_table.hpp"
#include "engines/game_tree/whole_position.hpp"
#include "engines/loopy/loopy_values.hpp"
#include "engines/memo/component_map.hpp"
#include "model/option_buffer.hpp"

namespace nimber::detail {

/// All that play can reach from some positions, as a graph. Node 0 is the end: it has no move.
class PlayGraph {
 public:
  using Node = LoopyValues::Node;

  PlayGraph(const PlayGraph&) = delete;
  PlayGraph& operator=(const PlayGraph&) = delete;
  virtual ~PlayGraph() = default;

  /// Lists the moves of every node so far and of all that they reach. After an error the graph is of no more use.
  [[nodiscard]] LoopyValues& solved();
  [[nodiscard]] std::size_t size() const { return nodes_; }

 protected:
  PlayGraph(std::uint64_t max_nodes, Budget& budget);

  /// Throws `LimitError` past the limit. `bytes` is what the subclass keeps for it.
  [[nodiscard]] Node new_node(std::size_t bytes);
  void add_follower(Node next) { followers_.add(next); }
  /// Calls `add_follower` for each move.
  virtual void list_followers(Node node) = 0;
  [[nodiscard]] Budget& budget() const { return budget_; }

 private:
  std::uint64_t max_nodes_;
  Budget& budget_;
  Claim claim_;
  std::size_t nodes_ = 1;
  std::size_t unclaimed_bytes_ = 0;
  NodeSets followers_{claim_};
  std::optional<LoopyValues> values_;
};

/// An option has several parts, which a `ComponentGraph` cannot hold.
struct OptionSplits : std::exception {};

/// A node for each component of one game.
class ComponentGraph final : public PlayGraph {
 public:
  ComponentGraph(const Rules& rules, std::uint64_t max_nodes, Budget& budget);

  [[nodiscard]] Node node_of(const Component& component);
  /// Of an option. Throws `OptionSplits`.
  [[nodiscard]] Node node_of(std::span<const Copies> parts);

 private:
  void list_followers(Node node) override;

  const Rules& rules_;
  bool is_numbered_;  ///< The rules have a last node, so all are taken at once, and node n + 1 is their n.
  ComponentMap nodes_;
  std::vector<Component> components_;
  OptionBuffer options_;
  std::vector<Copies> parts_;
};

/// A node for each position of a whole sum.
class PositionGraph final : public PlayGraph {
 public:
  /// In misère play a player with no move gets one to the end, and so wins.
  PositionGraph(const Sum& root, bool misere, std::uint64_t max_nodes, Budget& budget);

  [[nodiscard]] Node node_of(const Sum& position) { return node_of(positions_.key_of(position)); }

 private:
  [[nodiscard]] Node node_of(const std::string& key);
  void list_followers(Node node) override;

  bool misere_;
  WholePositions positions_;
  NameTable keys_;
};

}  // namespace nimber::detail
