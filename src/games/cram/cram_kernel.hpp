#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "games/cram/cram_search.hpp"
#include "model/option_batch.hpp"

namespace nimber::detail {

/// What the kernels need to know of a Cram board that fits in one word, laid out as in `CramSearch`.
struct CramLayout {
  /// Exchanges the bits of `mask` with those `distance` higher.
  struct Swap {
    std::uint64_t mask;
    int distance;
  };

  CramLayout(std::size_t line_stride, std::size_t lines);

  int stride;
  std::uint64_t gaps = 0;    ///< The spare bit after each line.
  std::uint64_t square = 0;  ///< As in `CramSearch`.
  std::vector<Swap> mirror;
  std::vector<Swap> transpose;
};

/// `CramSearch`'s components and canonical forms, for a vector of boards at a time. Arrays are padded with zeros to a
/// multiple of `padding`.
struct CramKernel {
  static constexpr std::size_t padding = 8;
  static constexpr std::size_t most_parts = 32;

  std::string_view name;
  /// Drops idle cells. Then row k of `parts`, which is `count` long, gets each board's component k, or 0. Returns the
  /// count of rows.
  std::size_t (*split)(const CramLayout& layout, std::uint64_t* boards, std::size_t count, std::uint64_t* parts);
  void (*make_canonical)(const CramLayout& layout, std::uint64_t* components, std::size_t count);
  void (*list_options)(const CramLayout& layout, std::uint64_t cells, OptionBatch& batch);
  /// The scalar code, compiled with the instruction that counts bits.
  SearchEstimate (*estimate)(const CramSearch<1>& game, Bits<1> cells);
};

/// Those that this processor can run, fastest first. They are built for AVX2 and AVX-512, so there may be none.
[[nodiscard]] std::vector<const CramKernel*> cram_kernels();

}  // namespace nimber::detail
