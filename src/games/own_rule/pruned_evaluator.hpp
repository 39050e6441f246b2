#pragma once

#include <functional>

#include "model/evaluator.hpp"

namespace nimber::detail {

using ComponentWeight = std::function<std::uint32_t(const Component&)>;

/// Values of any rules by the pruning search, on the calling thread. Where that cannot serve, because play is too long,
/// has a cycle or reaches a large value, the definition takes over. The arguments must outlive it.
[[nodiscard]] std::unique_ptr<Evaluator> make_pruned_evaluator(const Rules& rules, const ComponentWeight& weight,
                                                               Budget& budget);

}  // namespace nimber::detail
