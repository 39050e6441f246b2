#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "games/cram/cram_kernel.hpp"
#include "games/cram/cram_search.hpp"
#include "games/shared/graphs/banded_isomorphisms.hpp"
#include "nimber/search.hpp"

namespace nimber::detail {

/// Cram on one word, with a vector kernel. It gives the same sums as `CramSearch`, its slow twin.
class VectorCram final : public SearchRules {
 public:
  VectorCram(std::size_t stride, std::size_t lines, const CramKernel& kernel)
      : game_(stride, lines), plain_(game_), layout_(stride, lines), kernel_(kernel) {
    const Bits<2> all{{UINT64_MAX, 0}};
    isomorphisms_ = banded_isomorphisms(std::array<BandedFlood::Band, 2>{{{1, all}, {stride, all}}}, all.words[0]);
  }

  [[nodiscard]] std::size_t key_bytes() const override { return plain_.key_bytes(); }

  [[nodiscard]] SearchOrder order() const override { return plain_.order(); }
  [[nodiscard]] const Isomorphisms* isomorphisms() const override { return isomorphisms_.get(); }
  void add_moves(const void* component, std::vector<SearchKey>& positions) const override {
    plain_.add_moves(component, positions);
  }
  [[nodiscard]] SearchEstimate estimate(const void* component) const override {
    Bits<1> cells;
    std::memcpy(cells.words.data(), component, sizeof cells);
    return kernel_.estimate(game_, cells);
  }

  void add_sums(std::span<const SearchKey> positions, SumList& sums) const override {
    for (std::size_t first = 0; first < positions.size(); first += batch)
      add_batch(positions.subspan(first, std::min(batch, positions.size() - first)), sums);
  }

  void list_options(const void* component, OptionBatch& options) const override {
    kernel_.list_options(layout_, *static_cast<const std::uint64_t*>(component), options);
  }

 private:
  static constexpr std::size_t batch = CramKernel::padding;
  static constexpr std::size_t most_parts = CramKernel::most_parts;

  void add_batch(std::span<const SearchKey> positions, SumList& sums) const {
    std::array<std::uint64_t, batch> boards{};
    std::array<std::uint64_t, batch * most_parts> rows;
    std::array<std::uint64_t, batch * most_parts + CramKernel::padding> parts;
    for (std::size_t i = 0; i < positions.size(); ++i) boards[i] = positions[i][0];
    const std::size_t row_count = kernel_.split(layout_, boards.data(), batch, rows.data());
    const std::size_t before = sums.parts.size();
    std::size_t count = 0;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      for (std::size_t row = 0; row < row_count; ++row) {
        parts[count] = rows[row * batch + i];
        count += parts[count] != 0 ? 1 : 0;
      }
      sums.ends.push_back(static_cast<std::uint32_t>(before + count));
    }
    std::fill_n(&parts[count], CramKernel::padding, 0);
    kernel_.make_canonical(layout_, parts.data(), count);
    sums.parts.resize(before + count);
    for (std::size_t i = 0; i < count; ++i) sums.parts[before + i][0] = parts[i];
  }

  CramSearch<1> game_;
  SearchRulesOf<CramSearch<1>> plain_;
  CramLayout layout_;
  const CramKernel& kernel_;
  std::unique_ptr<Isomorphisms> isomorphisms_;
};

}  // namespace nimber::detail
