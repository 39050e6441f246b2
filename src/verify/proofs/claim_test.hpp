#pragma once

#include <fmt/format.h>

#include <bitset>

#include "verify/proofs/hints.hpp"
#include "verify/proofs/ledger.hpp"

namespace nimber::detail::proofs {

/// The test of a claim, on one thread. It takes the other claims on trust, and looks at most two moves ahead. If all
/// pass, then all are true, for a smallest false one would have been held to true ones alone. It throws `Flaw`.
template <class Play>
class alignas(128) ClaimTest {
 public:
  using Part = typename Play::Part;

  ClaimTest(std::unique_ptr<Play> play, const Ledger<Play>& ledger, Budget& budget)
      : play_(std::move(play)), ledger_(ledger), budget_(budget), answered_(budget) {}

  [[nodiscard]] Play& play() { return *play_; }

  /// The parts of a position, until the next call.
  Reckoning<Play>& read(std::string_view position) {
    read_.clear();
    play_->read(position, read_);
    return read_;
  }

  void check_claim(std::string_view position, std::string_view hints, unsigned value) {
    if (read(position).list.size() != 1) {
      check_sum(position, value);
    } else if (!hints.starts_with(pairing_mark)) {
      check_part(read_.list[0], hints, value ^ read_.known);
    } else if (value != read_.known) {
      throw Flaw("a pairing shows the value 0");
    } else if (!play_->is_pairing(read_.list[0], hints.substr(1))) {
      throw Flaw("its pairing does not answer every move");
    }
  }

  /// That the claims on its parts give it this value.
  void check_sum(std::string_view position, unsigned value) {
    if (!ledger_.reckon(*play_, read(position))) throw Flaw(unlisted("its part", read_));
    if (read_.total != value) throw Flaw(fmt::format("the values of its parts add up to {}", read_.total));
  }

  /// That it has another value.
  void check_denial(std::string_view position, unsigned value) {
    if (!ledger_.reckon(*play_, read(position))) {
      check_answer(read_, value, "it");
    } else if (read_.total == value) {
      throw Flaw(fmt::format("the values of its parts add up to {}", value));
    }
  }

 private:
  /// So many wait for the memory together.
  static constexpr std::size_t options_at_once = 16;

  void check_part(const Part& part, std::string_view hints, unsigned value) {
    const bool has_hints = !hints.empty();
    std::bitset<end_of_values + 1> reached;
    play_->list_moves(part, moves_);
    for (std::size_t first = 0; first < moves_.size(); first += options_at_once) {
      budget_.check();
      const std::size_t count = std::min(options_at_once, moves_.size() - first);
      std::array<MoveCode, options_at_once> replies{};
      for (std::size_t i = 0; i < count; ++i) {
        replies[i] = has_hints ? take_hint(hints) : no_reply;
        options_[i].clear();
        if (replies[i] == no_reply) {
          play_->play(part, moves_[first + i], options_[i]);
        } else if (!play_->play_twice(part, moves_[first + i], replies[i], options_[i])) {
          throw Flaw(fmt::format("the reply to its move {} is not legal", moves_[first + i]));
        }
        ledger_.name(*play_, options_[i]);
      }
      for (std::size_t i = 0; i < count; ++i) {
        if (const auto found = check_option(options_[i], moves_[first + i], replies[i], value)) reached.set(*found);
      }
    }
    if (!hints.empty()) throw Flaw("it has more hints than moves");
    for (unsigned lesser = 0; lesser < value; ++lesser) {
      if (!reached[lesser]) throw Flaw(fmt::format("no option is shown to have the lesser value {}", lesser));
    }
  }

  /// That it does not have this value. Returns its own, if the claims give that.
  std::optional<unsigned> check_option(Reckoning<Play>& sum, MoveCode move, MoveCode reply, unsigned value) {
    const bool is_listed = ledger_.settle(*play_, sum);
    if (reply != no_reply) {
      if (!is_listed) throw Flaw(unlisted(fmt::format("after its move {} and the reply, the part", move), sum));
      if (sum.total == value) return std::nullopt;
      throw Flaw(fmt::format("its move {} and the reply leave the value {}, not {}", move, sum.total, value));
    }
    if (!is_listed) {
      check_answer(sum, value, "an option");
      return std::nullopt;
    }
    if (sum.total == value) throw Flaw(fmt::format("its move {} leaves the same value", move));
    return sum.total;
  }

  /// With no hint: that a move in its one open part gives the sum this value.
  void check_answer(const Reckoning<Play>& sum, unsigned value, std::string_view subject) {
    if (sum.open.size() > 1) throw Flaw(unlisted(fmt::format("{} has several unlisted parts, and", subject), sum));
    const unsigned wanted = value ^ sum.total;
    const Part& open = sum.list[sum.open[0]];
    if (wanted < end_of_values && answered_.find(sum.keys[sum.open[0]]) == wanted) return;
    play_->list_moves(open, replies_);
    for (const MoveCode reply : replies_) {
      budget_.check();
      after_.clear();
      if (!play_->play_if_expected(open, reply, after_) || !ledger_.reckon(*play_, after_) || after_.total != wanted)
        continue;
      if (wanted < end_of_values) answered_.add(sum.keys[sum.open[0]], wanted);
      return;
    }
    throw Flaw(fmt::format("{} has the part {}, which is not listed, and has no listed option of value {}", subject,
                           play_->spell(open), wanted));
  }

  [[nodiscard]] std::string unlisted(std::string_view what, const Reckoning<Play>& sum) {
    return fmt::format("{} {} is not listed", what, play_->spell(sum.list[sum.open[0]]));
  }

  std::unique_ptr<Play> play_;
  const Ledger<Play>& ledger_;
  Budget& budget_;
  Ledger<Play> answered_;  ///< For parts whose replies were tried, a value that one of them leaves.
  Reckoning<Play> read_;
  Reckoning<Play> after_;
  std::array<Reckoning<Play>, options_at_once> options_;
  std::vector<MoveCode> moves_;
  std::vector<MoveCode> replies_;
};

}  // namespace nimber::detail::proofs
