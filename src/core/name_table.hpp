#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nimber::detail {

/// Names, numbered in the order they were added.
class NameTable {
 public:
  std::uint32_t add(std::string_view name);
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;
  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
  [[nodiscard]] std::size_t bytes() const {
    return characters_.size() + ends_.size() * sizeof(ends_[0]) + slots_.size() * sizeof(slots_[0]);
  }
  [[nodiscard]] std::string_view operator[](std::size_t number) const {
    return std::string_view(characters_).substr(ends_[number], ends_[number + 1] - ends_[number]);
  }

 private:
  [[nodiscard]] std::size_t slot_of(std::string_view name) const;

  std::string characters_;
  std::vector<std::size_t> ends_ = {0};
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16);  ///< A name's number plus 1, or 0.
};

}  // namespace nimber::detail
