#pragma once

#include <memory>

#include "games/shared/graphs/banded_flood.hpp"
#include "model/isomorphisms.hpp"

namespace nimber::detail {

/// For the connected sets of `vertices`, in a graph with these edges. It needs `processor_runs_bit_kernels`.
[[nodiscard]] std::unique_ptr<Isomorphisms> banded_isomorphisms(std::span<const BandedFlood::Band> bands,
                                                                std::uint64_t vertices);

}  // namespace nimber::detail
