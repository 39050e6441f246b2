#pragma once

#include "games/sets/set_system.hpp"
#include "games/shared/graphs/symmetries.hpp"
#include "model/provable.hpp"
#include "model/term.hpp"

namespace nimber::detail {

/// A game on sets. Each element is a vertex, a component is a set of those, and `Option::move` is an index in `moves`.
class SetRules final : public Rules, public Provable {
 public:
  explicit SetRules(SetSystem system);

  [[nodiscard]] Domain domain() const override {
    return {.kind = Domain::Kind::boards, .bytes = moves_.all().size_bytes()};
  }
  /// Of moves that take the same, only the first.
  bool for_each_option(const Component& component, Budget& budget, OptionVisitor visit) const override;
  [[nodiscard]] std::string identity() const override;
  [[nodiscard]] std::string exact_identity() const override;
  [[nodiscard]] std::unique_ptr<SearchRules> search_rules() const override;
  [[nodiscard]] std::string stated_rules(bool is_misere) const override;
  [[nodiscard]] std::string text(const Component& component) const override;
  [[nodiscard]] std::string move_text(const Option& option) const override;

  [[nodiscard]] std::span<const ListedMove> moves() const { return moves_.all(); }
  /// The parts that legal moves join. What none of them takes is in no part.
  [[nodiscard]] std::vector<Copies> components(const VertexSet& left) const;

  [[nodiscard]] const NameTable& names() const { return names_; }
  [[nodiscard]] VertexSet all() const { return graph_.vertices(); }
  [[nodiscard]] std::size_t vertex_of(std::size_t element) const { return vertices_[element]; }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  /// Throws `InputError` unless they are the names of different elements.
  [[nodiscard]] VertexSet set_of(std::span<const std::string> words) const;
  // Both in the order of the names.
  [[nodiscard]] std::vector<std::size_t> elements_of(const VertexSet& set) const;
  /// As they read back.
  [[nodiscard]] std::vector<std::string> words_for(const VertexSet& set) const;

 private:
  Permutation vertices_;  ///< Of each element.
  Permutation elements_;  ///< Of each vertex.
  Permutation ranks_;     ///< Of each element, by its name.
  NameTable names_;
  ListedMoves moves_;
  BitGraph graph_;
};

/// The position with these vertices left. It is spelled by their names if `is_list`, and else by those that are gone.
[[nodiscard]] TermPtr make_set_term(const std::shared_ptr<const SetRules>& rules, const VertexSet& left, bool is_list);

}  // namespace nimber::detail
