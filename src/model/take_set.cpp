#include "model/take_set.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/divisors.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "nimber/errors.hpp"

namespace nimber::detail {
namespace {

constexpr std::array<std::string_view, 7> set_names = {"",           "squares",    "primes",  "fibonacci",
                                                       "triangular", "factorials", "powers:B"};

std::vector<Range> merged(std::vector<Range> ranges) {
  std::sort(ranges.begin(), ranges.end(), [](Range a, Range b) { return a.first < b.first; });
  std::vector<Range> result;
  for (const Range range : ranges) {
    if (result.empty() || result.back().last + 1 < range.first) result.push_back(range);
    result.back().last = std::max(result.back().last, range.last);
  }
  return result;
}

std::vector<Range> parse_ranges(std::string_view text, std::string_view prefix) {
  refuse_thousands_commas(text, prefix);
  std::vector<Range> ranges;
  for (const std::string_view item : words_of(text, ", \t")) {
    const std::string place = fmt::format("amount number {} of {}", ranges.size() + 1, prefix);
    ranges.push_back(parse_range(item, place));
    if (ranges.back().first == 0)
      throw InputError(place + ": a move that takes 0 lets play go on for ever; start from 1");
  }
  if (ranges.empty()) throw InputError(fmt::format("{0}: needs amounts; type it like {0}:1,3,4 or {0}:3..7", prefix));
  return merged(std::move(ranges));
}

std::vector<Range> complement(const std::vector<Range>& ranges) {
  std::vector<Range> gaps;
  Heap next = 1;
  for (const Range range : ranges) {
    if (next < range.first) gaps.push_back({next, range.first - 1});
    next = range.last + 1;
  }
  if (next <= max_heap) gaps.push_back({next, max_heap});
  return gaps;
}

}  // namespace

TakeSet TakeSet::parse(std::string_view text, std::string_view family) {
  const std::string name = lower_case(text);
  if (name.empty() || name[0] < 'a' || name[0] > 'z') return {Kind::ranges, parse_ranges(text, family)};
  if (name == "powers" || name.starts_with("powers:")) {
    const std::string_view base = text.substr(std::min(text.size(), sizeof "powers"));
    if (base.empty()) throw InputError(fmt::format("{0}:powers needs a base; type it like {0}:powers:3", family));
    const std::string place = fmt::format("the base of {}:powers", family);
    const Heap number = parse_size(base, place);
    if (number < 2) throw InputError(fmt::format("{} is {}; it must be at least 2", place, number));
    return {Kind::powers, {}, number};
  }
  const auto named = std::find(set_names.begin(), set_names.end(), name);
  if (named != set_names.end()) return {static_cast<Kind>(named - set_names.begin()), {}};
  const std::string meant = similar_name(name, {set_names.begin() + 1, set_names.end()});
  throw InputError(fmt::format("unknown set {} after {}:; {}", in_quotes(text), family,
                               meant.empty() ? fmt::format("type amounts like {}:1,3,4, or one of {}", family,
                                                           fmt::join(set_names.begin() + 1, set_names.end(), ", "))
                                             : fmt::format("did you mean {}:{}?", family, meant)));
}

TakeSet TakeSet::parse_complement(std::string_view text) {
  std::vector<Range> allowed = complement(parse_ranges(text, "allbut"));
  if (allowed.empty()) throw InputError("allbut: leaves out every amount, so there is no move; leave out fewer");
  return {Kind::ranges, std::move(allowed)};
}

std::optional<TakeSet> TakeSet::of_endless_code(const Code& code) {
  if (!code.ends_like_nim()) return std::nullopt;
  std::vector<Range> allowed = {{code.head().size(), max_heap}};
  for (Heap take = 0; take < code.head().size(); ++take) {
    if (code.digit(take).listed == 0) continue;
    if (!(code.digit(take) == Digit{.listed = 3})) return std::nullopt;
    allowed.push_back({take, take});
  }
  return TakeSet(Kind::ranges, merged(std::move(allowed)));
}

bool TakeSet::for_each_range(Heap most, FunctionRef<bool(Range)> visit) const {
  if (kind_ == Kind::ranges) {
    return std::all_of(ranges_.begin(), ranges_.end(), [&](Range range) {
      return range.first > most || visit({range.first, std::min(range.last, most)});
    });
  }
  Heap previous = 1;
  Wide take = kind_ == Kind::primes ? 2 : 1;
  for (Heap count = 1; take <= most; ++count) {
    const auto amount = static_cast<Heap>(take);
    if (!visit({amount, amount})) return false;
    take = next_amount(amount, count, std::exchange(previous, amount));
  }
  return true;
}

Wide TakeSet::next_amount(Heap take, Heap count, Heap previous) const {
  if (kind_ == Kind::squares) return Wide{take} + 2 * count + 1;
  if (kind_ == Kind::triangular) return Wide{take} + count + 1;
  if (kind_ == Kind::fibonacci) return Wide{take} + previous;
  if (kind_ == Kind::factorials) return Wide{take} * (count + 1);
  if (kind_ == Kind::powers) return Wide{take} * base_;
  Heap prime = take + 1;
  while (!is_prime(prime)) ++prime;
  return prime;
}

std::string TakeSet::text() const {
  if (kind_ == Kind::powers) return fmt::format("sub:powers:{}", base_);
  if (kind_ != Kind::ranges) return fmt::format("sub:{}", set_names[static_cast<std::size_t>(kind_)]);
  std::vector<std::string> items;
  for (const auto [first, last] : ranges_) {
    items.push_back(first == last ? std::to_string(first) : fmt::format("{}..{}", first, last));
  }
  return "sub:" + join(items, ",");
}

}  // namespace nimber::detail
