#include "games/coins/coin_rule.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "core/words.hpp"
#include "nimber/errors.hpp"

namespace nimber::detail {

CoinRule CoinRule::parse(std::string_view text) {
  const std::string name = lower_case(trim(text));
  if (name == "twins") return {Kind::twins, 2};
  if (name == "turtles") return {Kind::up_to, 2};
  if (name == "mock-turtles") return {Kind::up_to, 3};
  if (name == "ruler") return {Kind::runs, 0, TakeSet::parse("1..2^63-1")};
  const std::string_view argument = std::string_view(name).substr(name.find(':') + 1);
  if (name.starts_with("runs:")) return {Kind::runs, 0, TakeSet::parse(argument, "coins:runs")};
  if (name.starts_with("upto:")) {
    const Heap most = parse_size(argument, "the K of coins:upto:K");
    if (most == 0) throw InputError("a move turns at least one coin, so the K of coins:upto:K is 1 or more");
    return {Kind::up_to, most};
  }
  const std::string meant = similar_name(name, {"twins", "turtles", "mock-turtles", "ruler"});
  throw InputError(fmt::format(
      "unknown rule {} after coins:; {}", in_quotes(text),
      meant.empty() ? "type twins, turtles, mock-turtles, upto:K, ruler or runs:SET, or two with a * between"
                    : "did you mean " + meant + "?"));
}

bool CoinRule::is_ruler() const {
  return kind_ == Kind::runs && lengths().is_cofinite() && lengths().ranges()[0] == Range{1, max_heap};
}

std::string CoinRule::text() const {
  if (kind_ == Kind::twins) return "twins";
  if (kind_ == Kind::up_to) return fmt::format("upto:{}", most_);
  return is_ruler() ? "ruler" : "runs" + lengths().text().substr(std::string_view("sub").size());
}

bool CoinRule::for_each_turn(Heap head, Budget& budget, TurnVisitor visit) const {
  if (kind_ != Kind::runs) return head == 0 || for_each_subset(head, budget, visit);
  return lengths().for_each_range(head, [&](Range allowed) {
    for (Heap length = allowed.first; length <= allowed.last; ++length) {
      budget.tick();
      const Range run{head - length + 1, head};
      if (!visit({&run, 1})) return false;
    }
    return true;
  });
}

bool CoinRule::for_each_subset(Heap head, Budget& budget, TurnVisitor visit) const {
  for (std::vector<Range> turn = {{head, head}};;) {
    budget.tick(turn.size());
    if ((kind_ != Kind::twins || turn.size() == 2) && !visit(turn)) return false;
    // Add the next place; or else move the leftmost coin that can go further left.
    Heap next = turn.back().first - 1;
    while (next == 0 || turn.size() == most_) {
      if (turn.size() == 1) return true;
      next = turn.back().first - 1;
      turn.pop_back();
    }
    turn.push_back({next, next});
  }
}

void CoinRule::check(Turn turn, std::string_view noun) const {
  Heap coins = 0;
  for (const Range run : turn) coins += run.size();
  if (kind_ == Kind::twins && coins != 2) throw InputError(fmt::format("a move turns exactly {}", counted(2, noun)));
  if (kind_ == Kind::up_to && coins > most_)
    throw InputError(fmt::format("a move turns at most {}", counted(most_, noun)));
  if (kind_ != Kind::runs) return;
  if (turn.size() != 1) throw InputError(fmt::format("the {}s must be next to each other", noun));
  if (lengths().for_each_range(coins, [&](Range allowed) { return allowed.last != coins; }))
    throw InputError(fmt::format("no move turns a run of {}", counted(coins, noun)));
}

std::optional<Value> CoinRule::value_up_to(Heap last) const {
  if (is_ruler()) return last ^ last >> 1;
  if (kind_ == Kind::twins) return xor_below(last);
  if (is_up_to(1)) return last % 2;
  if (is_up_to(2)) return xor_below(last + 1);
  // Place n is worth 2 (n - 1), plus the 1 or 0 that makes its count of bits odd.
  if (is_up_to(3)) return 2 * xor_below(last) + ((last ^ static_cast<Heap>(__builtin_parityll(xor_below(last)))) & 1U);
  return std::nullopt;
}

std::string CoinRule::law() const {
  if (is_ruler()) return "the largest power of 2 that divides n";
  if (kind_ == Kind::twins) return "n - 1";
  if (is_up_to(1)) return "1";
  if (is_up_to(2)) return "n";
  if (is_up_to(3)) return "the n-th number with an odd count of 1s in binary: 1, 2, 4, 7, 8 and so on";
  return kind_ == Kind::up_to ? fmt::format("the least number that is no XOR of up to {} earlier values", most_ - 1)
                              : "the mex of the XORs of the other coins in each run that ends at n";
}

}  // namespace nimber::detail
