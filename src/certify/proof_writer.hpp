#pragma once

#include <tuple>

#include "certify/oracle.hpp"
#include "certify/play_tricks.hpp"
#include "certify/reply_memo.hpp"
#include "core/bits.hpp"
#include "core/files.hpp"
#include "verify/proofs/ledger.hpp"

namespace nimber::detail {

/// Walks a proof from its question, with the checker's moves, and writes each claim that the checker will look for. The
/// search only tells which witnesses to take, so it may have forgotten anything: it then searches again.
template <class Play>
class ProofWriter {
 public:
  using Part = typename Play::Part;

  ProofWriter(Play& play, Oracle<Part>& oracle, bool has_hints, Budget& budget)
      : play_(play),
        oracle_(oracle),
        has_hints_(has_hints),
        budget_(budget),
        memory_(budget, "the claims to write"),
        ledger_(budget),
        memo_(budget) {}

  /// The claims which show that a position has this value, or that it has not.
  void write(std::string_view position, bool has_value, unsigned value, ByteSink sink) {
    Sum root;
    play_.read(position, root);
    ledger_.name(play_, root);
    if (has_value) {
      claim_parts(root, value);
    } else if (!ledger_.settle(play_, root)) {
      (void)refute(root, value);
    } else if (root.total == value) {
      give_up();
    }
    std::string text;
    for (std::uint64_t written = 0; !unwritten_.empty(); ++written) {
      const auto [part, its_value] = std::move(unwritten_.back());
      unwritten_.pop_back();
      text += play_.spell(part);
      text += ' ';
      const std::size_t before_hints = text.size();
      prove(part, its_value, text);
      if (!has_hints_) text.resize(before_hints);
      if (text.size() > before_hints) text += ' ';
      (text += std::to_string(its_value)) += '\n';
      if (written % claims_in_report == 0) budget_.report("claims written", written, 0);
      if (text.size() < bytes_at_once) continue;
      sink(text);
      text.clear();
    }
    sink(text);
  }

 private:
  using MoveCode = proofs::MoveCode;
  using Sum = proofs::Reckoning<Play>;

  static constexpr std::uint64_t claims_in_report = 256;
  static constexpr std::size_t bytes_at_once = std::size_t{1} << 18;
  static constexpr std::size_t sums_ahead = 2;

  /// The variant of a part of which the search knows most.
  struct Belief {
    std::size_t variant;  ///< In `variants_`.
    Possible possible;
  };
  struct Witness {
    MoveCode move;
    std::uint64_t cost;  ///< Of the claims that it adds.
  };

  [[noreturn]] static void give_up() {
    throw InputError("the search contradicts the rules as the checker reads them, so no certificate can be written");
  }

  void prove(const Part& part, unsigned value, std::string& hints) {
    if (const std::string pairing = value == 0 && has_hints_ ? pairing_hint(play_, part) : ""; !pairing.empty()) {
      hints += pairing;
      return;
    }
    play_.list_moves(part, moves_);
    if (options_.size() < moves_.size()) options_.resize(moves_.size());
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      Sum& option = play(part, moves_[i], options_[i]);
      ledger_.name(play_, option);
      if (option.keys.size() == 1) memo_.prefetch(hash_of_question(option.keys[0], value ^ option.known));
    }
    for (unsigned lesser = 0; lesser < value; ++lesser) {
      std::optional<Witness> witness = known_witness(part, lesser);
      if (!witness) witness = searched_witness(lesser);
      if (!witness) give_up();
      adopt(part, witness->move, lesser);
    }
    replies_.assign(moves_.size(), proofs::no_reply);
    for (std::size_t i = 0, refuted = 0; i < moves_.size(); ++i) {
      if (ledger_.settle(play_, options_[i])) {
        if (options_[i].total == value) give_up();
        replies_[i] = proofs::no_reply;
      } else if (replies_[i] == proofs::no_reply) {
        // Among twins, a long run of moves leaves one option, and mostly takes one reply.
        const bool is_like_last =
            options_[i].keys == options_[refuted].keys && answers(part, i, replies_[refuted], value);
        replies_[i] = is_like_last ? replies_[refuted] : refute(options_[i], value);
        refuted = i;
        if (replies_[i] != proofs::no_reply && replies_[i] > moves_[i] && commute(play_, moves_[i], replies_[i]))
          replies_[std::lower_bound(moves_.begin(), moves_.end(), replies_[i]) - moves_.begin()] = moves_[i];
      }
      proofs::write_hint(replies_[i], hints);
    }
  }

  bool answers(const Part& part, std::size_t index, MoveCode reply, unsigned value) {
    after_.clear();
    return has_hints_ && reply != proofs::no_reply && play_.play_twice(part, moves_[index], reply, after_) &&
           ledger_.reckon(play_, after_) && after_.total == value;
  }

  Sum& play(const Part& part, MoveCode move, Sum& sum) {
    budget_.tick(16);
    sum.clear();
    play_.play(part, move, sum);
    return sum;
  }

  [[nodiscard]] static std::uint64_t hash_of_question(const typename Play::Key& key, unsigned value) {
    return mix_bits(proofs::hash_of(key) + value);
  }

  /// Shows that a sum with open parts lacks the value. Returns the reply that gives it that value, unless it has
  /// claimed all the parts.
  MoveCode refute(const Sum& sum, unsigned value) {
    const std::size_t index = sum.open.size() == 1 ? sum.open[0] : hardest_of(sum);
    unsigned wanted = value ^ sum.total;
    for (const std::size_t other : sum.open) wanted ^= other == index ? 0 : claim(sum.list[other]);
    const Part& part = sum.list[index];
    const std::uint64_t question = hash_of_question(sum.keys[index], wanted);
    std::optional<MoveCode> move = remembered(part, wanted, question);
    if (!move) move = answer(part, wanted, question);
    return move ? Play::as_reply(*move, index, sum.list.size()) : proofs::no_reply;
  }

  /// The open part whose value is best left unknown.
  std::size_t hardest_of(const Sum& sum) {
    believe(sum.list);
    const auto rank = [&](std::size_t i) {
      return std::pair(!is_settled(beliefs_[i].possible), play_.size(sum.list[i]));
    };
    return *std::max_element(sum.open.begin(), sum.open.end(), [&](auto a, auto b) { return rank(a) < rank(b); });
  }

  std::optional<MoveCode> remembered(const Part& part, unsigned value, std::uint64_t question) {
    const std::optional<std::uint64_t> mark = memo_.find(question);
    if (!mark) return std::nullopt;
    // With no hint to write, the mark is the rest of the hash.
    if (!has_hints_) return *mark == question % ReplyMemo::end_of_marks ? mark : std::nullopt;
    const auto mark_of = marker_of_moves(play_, part);
    play_.list_moves(part, tried_);
    for (const MoveCode move : tried_) {
      if (mark_of(move) == *mark && ledger_.reckon(play_, play(part, move, after_)) && after_.total == value)
        return move;
    }
    return std::nullopt;
  }

  /// A move to this value; or nothing, and a claim that the part has another.
  std::optional<MoveCode> answer(const Part& part, unsigned value, std::uint64_t question) {
    std::optional<Witness> witness = known_witness(part, value);
    if (!witness || witness->cost >= cost_of(part)) {
      const Possible possible = beliefs_.back().possible;
      if (is_settled(possible) || (!witness && possible < only(value))) {
        witness.reset();
      } else if (!witness) {
        witness = searched_witness(value);
      }
    }
    if (!witness) {
      if (claim(part) == value) give_up();
      return std::nullopt;
    }
    adopt(part, witness->move, value);
    memo_.keep(question, has_hints_ ? marker_of_moves(play_, part)(witness->move) : question % ReplyMemo::end_of_marks);
    return witness->move;
  }

  [[nodiscard]] std::uint64_t cost_of(const Part& part) const {
    const std::uint64_t size = play_.size(part);
    return size * size * size;
  }

  /// Fills `beliefs_`, one for each part.
  void believe(std::span<const Part> parts) {
    variants_.clear();
    beliefs_.clear();
    for (const Part& part : parts) {
      beliefs_.push_back({variants_.size(), every_value});
      play_.any_variant(part, [&](const Part& variant) {
        variants_.push_back(variant);
        return false;
      });
    }
    oracle_.look_up(variants_, found_);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      Belief& belief = beliefs_[i];
      const std::size_t end = i + 1 < parts.size() ? beliefs_[i + 1].variant : variants_.size();
      for (std::size_t variant = belief.variant; variant < end; ++variant) {
        Possible possible = found_[variant];
        if (is_open(possible, 0) && !pairing_hint(play_, variants_[variant]).empty()) possible = only(0);
        if (count_bits(possible) < count_bits(belief.possible)) belief = {variant, possible};
      }
    }
  }

  /// Of the moves that are known to leave this value, that which needs the least claims. Unless it needs none,
  /// `beliefs_` then has the open parts of all the moves, and last the part itself.
  std::optional<Witness> known_witness(const Part& part, unsigned value) {
    play_.list_moves(part, tried_);
    // Moves in the middle leave the smallest parts.
    std::rotate(tried_.begin(), tried_.begin() + tried_.size() * 3 / 8, tried_.end());
    if (sums_.size() < tried_.size()) sums_.resize(tried_.size());
    // Most need none, and then the search is not asked. Each sum waits for the memory while the next few are made.
    for (std::size_t made = 0; made < tried_.size() + sums_ahead; ++made) {
      if (made < tried_.size()) {
        Sum& sum = play(part, tried_[made], sums_[made]);
        if (sum.list.empty() && sum.known == value) return Witness{tried_[made], 0};
        ledger_.name(play_, sum);
      }
      const std::size_t i = made - sums_ahead;
      if (made >= sums_ahead && ledger_.settle(play_, sums_[i]) && sums_[i].total == value)
        return Witness{tried_[i], 0};
    }
    parts_.clear();
    for (const Sum& sum : std::span(sums_).first(tried_.size())) {
      for (const std::size_t open : sum.open) parts_.push_back(sum.list[open]);
    }
    parts_.push_back(part);
    believe(parts_);
    std::optional<Witness> best;
    for (std::size_t i = 0, next = 0; i < tried_.size(); ++i) {
      Value total = sums_[i].total;
      std::uint64_t cost = 0;
      bool is_known = true;
      for (const std::size_t end = next + sums_[i].open.size(); next < end; ++next) {
        is_known = is_known && is_settled(beliefs_[next].possible);
        total ^= least_of(beliefs_[next].possible);
        cost += is_known ? cost_of(parts_[next]) : 0;
      }
      if (is_known && total == value && (!best || cost < best->cost)) best = {tried_[i], cost};
    }
    return best;
  }

  /// After `known_witness` has found none, asks the search about each of its moves, the lightest first.
  std::optional<Witness> searched_witness(unsigned value) {
    struct Candidate {
      std::uint64_t weight;
      MoveCode move;
      unsigned wanted;
      std::vector<Part> open;
    };
    std::vector<Candidate> candidates;
    const Belief* next = beliefs_.data();
    for (std::size_t i = 0; i < tried_.size(); ++i) {
      const std::size_t count = sums_[i].open.size();
      const std::span<const Belief> open(std::exchange(next, next + count), count);
      Candidate candidate{0, tried_[i], value ^ sums_[i].total, {}};
      if (count == 0 || (count == 1 && (open[0].possible & only(candidate.wanted)) == 0)) continue;
      for (const Belief& belief : open) candidate.open.push_back(variants_[belief.variant]);
      candidate.weight = oracle_.weight(candidate.open);
      candidates.push_back(std::move(candidate));
    }
    std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
      return std::tie(a.weight, a.move) < std::tie(b.weight, b.move);
    });
    for (const Candidate& candidate : candidates) {
      if (oracle_.has_value(candidate.open, candidate.wanted)) return Witness{candidate.move, 1};
    }
    return std::nullopt;
  }

  void adopt(const Part& part, MoveCode move, unsigned value) {
    ledger_.name(play_, play(part, move, after_));
    claim_parts(after_, value);
  }

  void claim_parts(Sum& sum, unsigned value) {
    ledger_.settle(play_, sum);
    for (const std::size_t open : sum.open) sum.total ^= claim(sum.list[open]);
    if (sum.total != value) give_up();
  }

  /// Returns its value.
  unsigned claim(const Part& part) {
    believe({&part, 1});
    const auto [index, possible] = beliefs_[0];
    const Part& variant = variants_[index];
    const unsigned value = is_settled(possible) ? static_cast<unsigned>(least_of(possible)) : oracle_.value(variant);
    if (ledger_.add(play_.key(variant), value)) {
      memory_.reserve(unwritten_, unwritten_.size() + 1);
      unwritten_.emplace_back(variant, value);
    }
    return value;
  }

  Play& play_;
  Oracle<Part>& oracle_;
  bool has_hints_;
  Budget& budget_;
  Claim memory_;
  proofs::Ledger<Play> ledger_;
  ReplyMemo memo_;
  std::vector<std::pair<Part, unsigned>> unwritten_;

  // Of the claim that is being proved.
  std::vector<MoveCode> moves_;
  std::vector<Sum> options_;
  std::vector<MoveCode> replies_;

  // Of the part in which a witness is sought.
  std::vector<MoveCode> tried_;
  std::vector<Sum> sums_;
  Sum after_;
  std::vector<Part> parts_;

  std::vector<Part> variants_;
  std::vector<Possible> found_;
  std::vector<Belief> beliefs_;
};

}  // namespace nimber::detail
