#include "model/tuple_table.hpp"

#include <algorithm>
#include <utility>

#include "core/varint.hpp"
#include "nimber/errors.hpp"

namespace nimber::detail {

Heap TupleTable::number_of(std::span<const Heap> tuple, const Budget* budget) {
  constexpr std::size_t bytes_between_checks = std::size_t{256} << 10;
  if (std::equal(tuple.begin(), tuple.end(), usual_.begin(), usual_.end())) return 0;
  std::string key;
  append_number(key, tuple.size());
  for (std::size_t place = 0, last = 0; place < tuple.size(); ++place) {
    if (tuple[place] == usual_at(place)) continue;
    append_number(key, place - std::exchange(last, place));
    append_number(key, tuple[place]);
  }
  const std::lock_guard lock(in_use_);
  if (budget != nullptr && others_.bytes() > bytes_checked_ + bytes_between_checks) {
    // Its arrays double, and are there twice while they do.
    budget->require(Wide{others_.bytes()} * 3, "the table of positions");
    if (others_.size() > INT32_MAX) throw LimitError("a table of positions holds at most 2^31 of them");
    bytes_checked_ = others_.bytes();
  }
  return Heap{others_.add(key)} + 1;
}

std::vector<Heap> TupleTable::operator[](Heap number) const {
  std::vector<Heap> tuple = usual_;
  if (number == 0) return tuple;
  const std::lock_guard lock(in_use_);
  if (number > others_.size()) throw InputError("that component belongs to another game");
  const std::string_view key = others_[static_cast<std::size_t>(number - 1)];
  const char* at = key.data();
  tuple.resize(static_cast<std::size_t>(take_number(at)));
  for (std::size_t place = 0; at != key.data() + key.size();) {
    place += static_cast<std::size_t>(take_number(at));
    tuple[place] = take_number(at);
  }
  return tuple;
}

}  // namespace nimber::detail
