#include "verify/proofs/play.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace nimber::detail::proofs {

unsigned number_below(unsigned end, std::string_view word, std::string_view what) {
  std::uint64_t number = word.empty() ? end : 0;
  for (const char digit : word)
    number = is_digit(digit) ? std::min<std::uint64_t>(10 * number + static_cast<unsigned>(digit - '0'), end) : end;
  if (number >= end) throw Flaw(fmt::format("the {} {} is not a number below {}", what, in_quotes(word), end));
  return static_cast<unsigned>(number);
}

void limit_terms(std::size_t count) {
  constexpr std::size_t most_terms = 1024;
  if (count > most_terms) throw Flaw(fmt::format("the position has over {} parts", most_terms));
}

bool TextPlay::play_twice(const Part& part, MoveCode move, MoveCode reply, Parts<Part>& sum) {
  if (!play(part, move, sum) || sum.list.empty()) return false;
  const std::size_t count = sum.list.size();
  std::swap(sum.list[static_cast<std::size_t>(reply % count)], sum.list.back());
  const Part moved = std::move(sum.list.back());
  sum.list.pop_back();
  return play(moved, reply / count, sum);
}

}  // namespace nimber::detail::proofs
