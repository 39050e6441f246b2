#include "core/name_table.hpp"

namespace nimber::detail {

std::size_t NameTable::slot_of(std::string_view name) const {
  std::size_t slot = std::hash<std::string_view>()(name) & (slots_.size() - 1);
  while (slots_[slot] != 0 && (*this)[slots_[slot] - 1] != name) slot = (slot + 1) & (slots_.size() - 1);
  return slot;
}

std::optional<std::uint32_t> NameTable::find(std::string_view name) const {
  const std::uint32_t entry = slots_[slot_of(name)];
  return entry == 0 ? std::nullopt : std::optional(entry - 1);
}

std::uint32_t NameTable::add(std::string_view name) {
  if (const auto known = find(name)) return *known;
  characters_ += name;
  ends_.push_back(characters_.size());
  const bool crowded = 2 * size() > slots_.size();
  if (crowded) slots_.assign(2 * slots_.size(), 0);
  for (std::size_t number = crowded ? 0 : size() - 1; number < size(); ++number)
    slots_[slot_of((*this)[number])] = static_cast<std::uint32_t>(number + 1);
  return static_cast<std::uint32_t>(size() - 1);
}

}  // namespace nimber::detail
