#pragma once

#include <string>
#include <string_view>

#include "core/function_ref.hpp"
#include "core/lists.hpp"
#include "formats/edge_list.hpp"

// Brendan McKay's graph6, sparse6 and digraph6.

namespace nimber::detail {

/// What follows any header such as `>>graph6<<`.
[[nodiscard]] std::string_view without_code_header(std::string_view line);
/// Whether a line is exactly one code, with or without its header.
[[nodiscard]] bool is_graph_code(std::string_view line);
/// `place` names the code in errors.
[[nodiscard]] EdgeList read_graph_code(std::string_view code, const std::string& place, const GraphDemands& demands,
                                       const Budget& budget);
/// Of a graph with fewer than 2^18 vertices.
[[nodiscard]] std::string graph6_code(std::size_t size, FunctionRef<bool(std::size_t, std::size_t)> are_joined);
/// The same for more than 32 vertices, from their neighbours in rising order.
[[nodiscard]] std::string sparse6_code(const Lists& neighbours);

}  // namespace nimber::detail
