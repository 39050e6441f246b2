#include "engines/octal/kernel.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "core/cpu_dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/octal/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET & NIMBER_VECTOR_TARGETS
HWY_BEFORE_NAMESPACE();
namespace nimber::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// clang-format off
#include "engines/octal/kernel_planes-inl.hpp"
#include "engines/octal/kernel_chain-inl.hpp"
#include "engines/octal/kernel_narrow-inl.hpp"
#include "engines/octal/kernel_pairs-inl.hpp"
// clang-format on

std::size_t chain_block(const ChainPlan& plan, const ChainBlock& block) {
  if (plan.narrow.row_bytes == 2) return chain_narrow<std::uint16_t>(plan, block);
  if (plan.narrow.row_bytes == 4) return chain_narrow<std::uint32_t>(plan, block);
  if (plan.narrow.row_bytes == 8) return chain_narrow<std::uint64_t>(plan, block);
  if (plan.planes <= 16) return chain_wide<2>(plan, block);
  return plan.planes <= 24 ? chain_wide<3>(plan, block) : chain_wide<4>(plan, block);
}

constexpr Kernel kernel{target_name(HWY_TARGET),
                        gather_block,
                        mark_distant,
                        chain_block,
                        unwitnessed,
                        find_pair,
                        find_bytes,
                        take_bits,
                        sift,
                        mark_bytes};

}  // namespace nimber::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace nimber::detail {
template <>
constexpr const Kernel* kernel_for<Kernel, HWY_TARGET> = &HWY_NAMESPACE::kernel;
}
#endif

#if HWY_ONCE
namespace nimber::detail {

std::vector<const Kernel*> vector_kernels() { return runnable_kernels<Kernel>(); }

}  // namespace nimber::detail
#endif
