#pragma once

#include <string>
#include <vector>

#include "games/shared/graphs/listed_moves.hpp"

// Lines of a certificate's heading.

namespace nimber::detail {

/// Each member after a space.
[[nodiscard]] std::string stated_members(const VertexSet& set);
/// A comment, unless each name is its index.
[[nodiscard]] std::string stated_names(const std::vector<std::string>& names);
[[nodiscard]] std::string stated_edges(const BitGraph& graph);
/// Those that the search uses.
[[nodiscard]] std::string stated_symmetries(const BitGraph& graph, const ListedMoves* listed);

}  // namespace nimber::detail
