#include "formats/graph6.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "nimber/errors.hpp"

namespace nimber::detail {
namespace {

constexpr char six_zeros = '?';
constexpr char six_ones = '~';

/// A code is six bits to a character: first the count of vertices, and then the edges.
struct GraphCode {
  bool sparse = false;
  bool directed = false;
  std::uint64_t vertices = 0;
  std::string_view edges;
  std::string fault;  ///< What is wrong with the code, worded to follow its place; empty if nothing is.

  [[nodiscard]] bool bit(std::uint64_t index) const {
    return (static_cast<unsigned>(edges[static_cast<std::size_t>(index / 6)] - six_zeros) >> (5 - index % 6) & 1U) != 0;
  }
};

GraphCode split_code(std::string_view line) {
  const std::string_view whole = without_code_header(line);
  GraphCode code;
  code.sparse = whole.starts_with(':');
  code.directed = whole.starts_with('&');
  const std::string_view text = whole.substr(code.sparse || code.directed ? 1 : 0);
  for (std::size_t at = whole.size() - text.size(); at < whole.size(); ++at) {
    if (whole[at] >= six_zeros && whole[at] <= six_ones) continue;
    code.fault = fmt::format(", character {} of the code: {} is not {}, which uses ? to ~", at + 1,
                             in_quotes(first_character(whole.substr(at))), code.sparse ? "sparse6" : "graph6");
    return code;
  }
  const std::string_view start = text.substr(0, 2);
  const std::size_t marks = std::min(start.find_first_not_of(six_ones), start.size());
  const std::size_t count_ends = std::max<std::size_t>(4 * marks, 1);
  if (text.size() < count_ends) {
    code.fault = ": the code ends before its count of vertices";
    return code;
  }
  for (std::size_t at = marks; at < count_ends; ++at)
    code.vertices = code.vertices * 64 + static_cast<unsigned>(text[at] - six_zeros);
  code.edges = text.substr(count_ends);
  if (code.sparse) return code;
  const Wide pairs = Wide{code.vertices} * (code.directed ? 2 * code.vertices : excess(code.vertices, 1)) / 2;
  if (code.edges.size() != (pairs + 5) / 6) {
    code.fault = fmt::format(": {} vertices need a code of {} characters, and it has {}", code.vertices,
                             decimal(count_ends + (pairs + 5) / 6), text.size());
    return code;
  }
  for (auto index = static_cast<std::uint64_t>(pairs); index % 6 != 0; ++index) {
    if (code.bit(index)) code.fault = fmt::format(", character {} of the code: its unused bits are not 0", text.size());
  }
  return code;
}

using CodedEdgeVisitor = FunctionRef<void(EdgeList::Edge)>;

/// The upper triangle of the adjacency matrix, by columns; or for a directed graph all of it, by rows.
void read_dense_edges(const GraphCode& code, CodedEdgeVisitor add) {
  std::uint64_t index = 0;
  for (std::uint32_t line = 0; line < code.vertices; ++line) {
    for (std::uint32_t at = 0; at < (code.directed ? code.vertices : line); ++at) {
      if (code.bit(index++)) add(code.directed ? EdgeList::Edge{line, at} : EdgeList::Edge{at, line});
    }
  }
}

/// Each item is a bit that steps the current vertex on, and a vertex: a later one to jump to, or else a neighbour.
/// Padding either is too short for an item, or leads past the last vertex.
void read_sparse_edges(const GraphCode& code, CodedEdgeVisitor add) {
  unsigned width = 0;
  while (std::uint64_t{1} << width < code.vertices) ++width;
  std::uint32_t current = 0;
  for (std::uint64_t index = 0; index + width < std::uint64_t{6} * code.edges.size();) {
    current += code.bit(index++) ? 1 : 0;
    std::uint32_t other = 0;
    for (unsigned i = 0; i < width; ++i) other = 2 * other + (code.bit(index++) ? 1 : 0);
    if (std::max(current, other) >= code.vertices) break;
    if (other <= current) add({other, current});
    current = std::max(current, other);
  }
}

std::string code_of_size(std::size_t size) {
  const auto character = [](std::size_t bits) { return static_cast<char>(six_zeros + bits % 64); };
  return size < 63 ? std::string(1, character(size))
                   : std::string{six_ones, character(size >> 12), character(size >> 6), character(size)};
}

}  // namespace

std::string_view without_code_header(std::string_view line) {
  for (const std::string_view header : {">>graph6<<", ">>sparse6<<", ">>digraph6<<"}) {
    if (line.starts_with(header)) return line.substr(header.size());
  }
  return line;
}

bool is_graph_code(std::string_view line) { return split_code(line).fault.empty(); }

EdgeList read_graph_code(std::string_view code, const std::string& place, const GraphDemands& demands,
                         const Budget& budget) {
  const GraphCode parts = split_code(code);
  if (!parts.fault.empty()) throw InputError(place + parts.fault);
  if (parts.vertices > demands.most_vertices)
    throw InputError(
        fmt::format("{} has {} vertices, and the limit is {}", place, parts.vertices, demands.most_vertices));
  EdgeList list;
  list.number_vertices(0, static_cast<std::uint32_t>(parts.vertices));
  (parts.sparse ? read_sparse_edges : read_dense_edges)(parts, [&](EdgeList::Edge edge) {
    if (edge.from == edge.to && demands.edges == GraphDemands::Edges::simple)
      throw InputError(place + ": " + loop_fault(list.name(edge.from)));
    list.add(edge, parts.directed ? Way::forward : Way::both, demands, budget);
  });
  list.require_room(demands, budget);
  return list;
}

std::string graph6_code(std::size_t size, FunctionRef<bool(std::size_t, std::size_t)> are_joined) {
  std::string code = code_of_size(size);
  std::size_t index = 0;
  for (std::size_t b = 1; b < size; ++b) {
    for (std::size_t a = 0; a < b; ++a, ++index) {
      if (index % 6 == 0) code += six_zeros;
      if (are_joined(a, b)) code.back() = static_cast<char>(code.back() + (32 >> index % 6));
    }
  }
  return code;
}

std::string sparse6_code(const Lists& neighbours) {
  std::string code = ":" + code_of_size(neighbours.owners());
  const auto width = static_cast<unsigned>(std::bit_width(neighbours.owners() - 1));
  std::size_t index = 0;
  const auto add = [&](bool goes_on, std::uint32_t vertex) {
    const std::uint32_t bits = (goes_on ? 1U : 0U) << width | vertex;
    for (unsigned bit = width + 1; bit-- > 0; ++index) {
      // The last character is padded with ones.
      if (index % 6 == 0) code += six_ones;
      if ((bits >> bit & 1U) == 0) code.back() = static_cast<char>(code.back() - (32 >> index % 6));
    }
  };
  for (std::uint32_t b = 0, current = 0; b < neighbours.owners(); ++b) {
    for (const std::uint32_t a : neighbours[b]) {
      if (a > b) break;
      if (b > current + 1) add(true, b);
      add(b == current + 1, a);
      current = b;
    }
  }
  return code;
}

}  // namespace nimber::detail
