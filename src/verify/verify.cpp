#include "nimber/verify.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "core/text.hpp"
#include "engines/memo/memo_evaluator.hpp"
#include "engines/memo/saved_memo.hpp"
#include "engines/search/engine.hpp"
#include "engines/sequence/heap_sequence.hpp"
#include "games/catalogue.hpp"
#include "model/heap_structure.hpp"
#include "questions/domains.hpp"
#include "verify/difference.hpp"
#include "verify/octal_recheck.hpp"
#include "verify/proofs/play.hpp"
#include "verify/proofs/proof_check.hpp"

namespace nimber {
namespace detail {
namespace {

/// The octal engine never takes a shorter one for the window theorem.
constexpr Heap least_saved_window = 1U << 15;
constexpr Heap heaps_in_task = 64;

Periodicity claimed_period(const Archive& file) {
  const Periodicity claim{file.number("preperiod"), file.number("period"), file.number("saltus")};
  insist(claim.period > 0 && claim.preperiod <= max_heap, "its period is impossible");
  return claim;
}

std::string period_text(const Archive& file) {
  const Periodicity claim = claimed_period(file);
  return fmt::format(
      " By the {}, G(n + {}) = G(n){} for every n >= {}; no shorter period and no earlier start will do.",
      file.text("theorem"), claim.period, claim.saltus == 0 ? "" : fmt::format(" + {}", claim.saltus), claim.preperiod);
}

const HeapStructure& structure_of(const Game& game, const char* otherwise) {
  const HeapStructure* const structure = sequence_rules(game).heap_structure();
  insist(structure != nullptr, otherwise);
  return *structure;
}

/// For a proof that lists all the values it rests on, which have been checked.
template <class Stored>
void recheck_listed_period(const Archive& file, const Game& game, const std::vector<Stored>& values) {
  const std::optional<PeriodTheorem> theorem =
      structure_of(game, "its theorem does not apply to its game").period_theorem();
  const Periodicity claim = claimed_period(file);
  if (!theorem || theorem->name != file.text("theorem")) throw Difference("its theorem does not apply to its game");
  insist(theorem->with_saltus || claim.saltus == 0, "its theorem allows no saltus");
  insist(theorem->values_needed(claim) == Wide{file.number("checked_to")} + 1 &&
             theorem->values_needed(claim) <= values.size(),
         "it does not list the values that its theorem needs");
  const auto holds_from = [&](Heap first, Heap period, Value saltus) {
    const auto rises = [&](Value earlier, Value later) { return later == earlier + saltus; };
    return std::equal(values.begin() + first, values.end() - period, values.begin() + first + period, rises);
  };
  insist(holds_from(claim.preperiod, claim.period, claim.saltus), "its values do not have its period");
  insist(claim.preperiod == 0 || !holds_from(claim.preperiod - 1, claim.period, claim.saltus),
         "its preperiod is not the least");
  for (const Heap prime : prime_factors(claim.period)) {
    insist(!holds_from(claim.preperiod, claim.period / prime, claim.saltus / prime), "its period is not the least");
  }
}

std::string recheck_interval(const Archive& file, const Game& game) {
  const TakeSet* const takes = structure_of(game, "it lists no values").takes();
  if (takes == nullptr || takes->ranges().size() != 1) throw Difference("it lists no values");
  const auto [least, most] = takes->ranges()[0];
  if (!file.has("period")) return "It holds no values.";
  const Periodicity claim = claimed_period(file);
  insist(file.text("theorem") == "interval theorem" && file.number("checked_to") == 0 && claim.preperiod == 0 &&
             claim.period == (takes->is_finite() ? least + most : least) &&
             claim.saltus == (takes->is_finite() ? 0 : 1),
         "its period is not that of the interval theorem");
  return "The amounts that a move may take form one interval." + period_text(file);
}

std::string recheck_table(const Archive& file, const Game& game, const RecheckShare& share, Budget& budget) {
  Claim claim(budget, "the values to recheck");
  claim.resize(Wide{file.length("values")} * sizeof(std::uint32_t));
  const auto values = file.numbers<std::uint32_t>("values");
  insist(!file.has("heaps") || file.number("heaps") == values.size(), "its sizes disagree");
  const unsigned threads = budget.workers().count();
  budget.workers().for_each(threads, [&](std::size_t first, unsigned worker) {
    // Rules may keep state, so each thread has its own.
    Budget own(budget.share(threads));
    const Game own_game(game.name());
    const Rules& rules = sequence_rules(own_game);
    MemoEvaluator unlisted(rules, own);
    std::vector<Value> options;
    for (Heap heap = first; heap < values.size(); heap += threads) {
      if (!share.does(static_cast<std::size_t>(heap / heaps_in_task))) continue;
      options.clear();
      rules.for_each_option(heap, own, [&](const Option& option) {
        Value total = 0;
        for (const auto& [part, count] : option.parts) {
          total ^= count % 2 * (part.size() == 1 && part[0] < heap ? values[part[0]] : unlisted.value(part));
        }
        if (total <= values[heap]) options.push_back(total);
        return true;
      });
      std::vector<bool> seen(options.size() + 1);
      for (const Value option : options) seen[std::min<Value>(option, options.size())] = option < options.size();
      const auto least = static_cast<Value>(std::find(seen.begin(), seen.end(), false) - seen.begin());
      if (least != values[heap])
        throw Difference(fmt::format("heap {} does not have the value {} that the file says", heap, values[heap]));
      if (worker == 0) budget.report("heaps", heap, values.size());
    }
  });
  if (file.has("period")) recheck_listed_period(file, game, values);
  return fmt::format("Each of the {} from heap 0 on is the mex of its options.{}", counted(values.size(), "value"),
                     file.has("period") ? period_text(file) : "");
}

/// Adds the stretches that the window theorem compares: from just before the preperiod to past a window that holds no
/// rare heap, the same a period later, and that window at each shift that could be a shorter period.
void want_window_proof(const Periodicity& claim, Heap start, Heap window, Budget& budget,
                       std::vector<OctalRecheck::Stretch>& wanted) {
  const Heap first = excess(claim.preperiod, 1);
  insist(claim.saltus == 0 && Wide{start} + claim.period + window <= max_heap, "its period is impossible");
  budget.require(Wide{start - first + 32 * window} * 4, "the values to recheck");
  const OctalRecheck::Values blank(start + window - first);
  wanted.insert(wanted.end(), {{first, blank}, {first + claim.period, blank}});
  for (const Heap prime : prime_factors(claim.period))
    wanted.push_back({start + claim.period / prime, OctalRecheck::Values(window)});
}

void recheck_window_proof(const Periodicity& claim, std::span<const OctalRecheck::Stretch> found) {
  const OctalRecheck::Values& early = found[0].values;
  const OctalRecheck::Values& late = found[1].values;
  const std::ptrdiff_t skipped = claim.preperiod == 0 ? 0 : 1;
  insist(std::equal(early.begin() + skipped, early.end(), late.begin() + skipped), "its values do not have its period");
  insist(skipped == 0 || early[0] != late[0], "its preperiod is not the least");
  for (const OctalRecheck::Stretch& shifted : found.subspan(2)) {
    insist(!std::equal(shifted.values.rbegin(), shifted.values.rend(), early.rbegin()), "its period is not the least");
  }
}

std::string recheck_octal(const Archive& file, const Game& game, RecheckShare& share, Budget& budget) {
  const Code* const code = structure_of(game, "its game is not an octal game").code();
  if (code == nullptr) throw Difference("its game is not an octal game");
  OctalRecheck recheck(file, *code, share, budget);
  const bool by_window = file.has("period") && file.text("theorem") == "window theorem";
  const auto tail = file.has("tail") ? file.numbers<std::uint16_t>("tail") : OctalRecheck::Values();
  const Heap heaps = file.has("heaps") ? file.number("heaps") : recheck.head().size();
  insist(heaps >= recheck.head().size() + tail.size() && (!tail.empty() || heaps == recheck.head().size()),
         "its sizes disagree");
  if (file.has("reach")) {
    // A checkpoint of few heaps has them all as its window.
    const Heap window = file.number("window");
    insist(window == recheck.head().size() ||
               (window < recheck.head().size() && Wide{file.number("reach")} + code->longest_take() < window),
           "its window is too short for its reach");
  }
  const bool has_idle_mask = file.kind() == certificate_format.kind && !by_window && !file.has("rare_heaps");
  Heap end = heaps;
  if (by_window || !tail.empty()) {
    const Heap window = file.number("window");
    insist(window <= recheck.head().size(), "its window is longer than its values");
    std::vector<OctalRecheck::Stretch> wanted = {{heaps - tail.size(), tail}};
    if (by_window) {
      const Periodicity claim = claimed_period(file);
      insist(window >= least_saved_window &&
                 (file.kind() != certificate_format.kind || recheck.head().size() == 2 * window),
             "its window is not one that the window theorem was used with");
      insist(Wide{file.number("checked_to")} + 1 >= Wide{claim.preperiod} + claim.period + window,
             "its last heap is too early to show its period");
      const Heap start = std::max<Heap>({claim.preperiod, 2 * window, recheck.head().size()});
      want_window_proof(claim, start, window, budget, wanted);
      insist(!recheck.mask_has_parity() || claim.period % 2 == 0, "its period is odd, and its mask uses parity");
      end = std::max(end, start + claim.period + window);
    }
    recheck.continue_to(end, window, wanted);
    if (!share.concludes) return {};
    for (std::size_t i = 0; i < tail.size(); ++i) insist_on_value(wanted[0].first + i, tail[i], wanted[0].values[i]);
    if (by_window) recheck_window_proof(claimed_period(file), std::span(wanted).subspan(1));
  }
  if (file.has("period") && !by_window) recheck_listed_period(file, game, recheck.head());
  if (file.has("tally") && heaps > 0) {
    insist(file.numbers<std::uint64_t>("tally") == recheck.tally() &&
               file.number("max_at") == recheck.first_with(recheck.tally().size() / 4 - 1),
           "its counts of values are wrong");
  }
  if (file.has("first_at") && heaps > 0) {
    const auto firsts = file.numbers<Heap>("first_at");
    insist(firsts.size() == recheck.tally().size() / 4, "its sizes disagree");
    for (std::size_t value = 0; value < firsts.size(); ++value) {
      const bool occurs = recheck.tally()[4 * value] + recheck.tally()[4 * value + 2] > 0;
      insist(firsts[value] == 0 || firsts[value] == (occurs ? recheck.first_with(value) : UINT64_MAX),
             "its first heaps of values are wrong");
    }
  }
  return fmt::format("The values of the first {} were computed again from the rule, and agree with the file{}.{}",
                     counted(end, "heap"), file.has("tally") ? "'s values and counts" : "",
                     file.has("period") ? period_text(file) : "") +
         (by_window ? " The heap at which the search stopped was only checked to be late enough." : "") +
         (has_idle_mask ? " Its mask is no part of the proof, and was not checked." : "");
}

std::string recheck(const Archive& file, const std::string& path, RecheckShare& share, Budget& budget) {
  if (const bool is_table = file.kind() == table_checkpoint_format.kind;
      is_table || file.kind() == search_checkpoint_format.kind) {
    file.expect(is_table ? table_checkpoint_format : long_search_checkpoint_format);
    return fmt::format(
        "A checkpoint of a search of {}. Its checksum matches, so it is as it was saved. Its entries were not searched "
        "again.",
        in_quotes(file.text("game")));
  }
  const bool certificate = file.kind() == certificate_format.kind;
  file.expect(certificate ? certificate_format : values_checkpoint_format);
  insist(!certificate || file.has("period"), "it claims no period");
  insist(file.has("period") || !file.has("theorem"), "it names a theorem, and claims no period");
  const std::string name = file.text("game");
  if (name.starts_with("dag:(") || name.starts_with("rule:") || name.starts_with("cpp:")) {
    throw InputError(
        fmt::format("'{}' is whole, but it does not hold the rules of {}, so its values cannot be rechecked",
                    printable(path), in_quotes(name)));
  }
  // Only these spellings are saved; any other could name a file.
  insist(name.starts_with("lua:") || !is_free_text(name), "its game is not spelled out");
  std::unique_ptr<Game> game;
  try {
    game = std::make_unique<Game>(name);
  } catch (const InputError& error) {
    throw Difference(std::string("its game cannot be read: ") + error.what());
  }
  const std::string subject = fmt::format("A {} of {}. ", file.kind(), in_quotes(name));
  if (file.has("head")) return subject + recheck_octal(file, *game, share, budget);
  return subject + (file.has("values") ? recheck_table(file, *game, share, budget) : recheck_interval(file, *game));
}

/// Turns what is wrong with the file into a result. `on_checksum` is told what tells the file from any other.
Verification verdict_on(const std::string& path, RecheckShare& share, const Limits& limits,
                        FunctionRef<void(const std::string&)> on_checksum) {
  Budget budget(limits);
  try {
    if (proofs::holds_proof(path)) {
      const proofs::CheckedProof proof = proofs::check_proof(path, share.index, share.count, budget);
      on_checksum(fmt::format("{:016x}\n", proof.fingerprint));
      return {true, proof.finding};
    }
    const Archive file(path);
    on_checksum(file.checksum());
    return {true, recheck(file, path, share, budget)};
  } catch (const DamagedFile& damage) {
    return {false, damage.what()};
  } catch (const Difference& difference) {
    return {false, fmt::format("'{}' is wrong: {}", printable(path), difference.what())};
  } catch (const proofs::Flaw& flaw) {
    return {false, fmt::format("'{}', {}", printable(path), flaw.what())};
  }
}

// A report is a line that names the share and the file, and then its numbers; or this and a finding.
constexpr std::string_view failed = "failed: ";

std::string title_of_report(const std::string& checksum, std::size_t index, std::size_t count) {
  return fmt::format("share {} of {}, {}", index, count, checksum);
}

}  // namespace
}  // namespace detail

Verification verify(const std::string& path, const Limits& limits) {
  detail::RecheckShare all;
  return detail::verdict_on(path, all, limits, [](const std::string&) {});
}

std::string verify_share(const std::string& path, std::size_t index, std::size_t count, const Limits& limits) {
  if (index >= count) throw InputError(fmt::format("there is no share {} among {}, which count from 0", index, count));
  detail::RecheckShare share{index, count, false};
  std::string title;
  const Verification result = detail::verdict_on(path, share, limits, [&](const std::string& checksum) {
    title = detail::title_of_report(checksum, index, count);
  });
  if (!result.ok) return std::string(detail::failed) + result.finding;
  share.reports.resize(1);
  return fmt::format("{}{}", title, fmt::join(share.reports[0], " "));
}

Verification verify_from_shares(const std::string& path, const std::vector<std::string>& reports,
                                const Limits& limits) {
  if (reports.empty()) throw InputError("no share has been reported");
  for (const std::string& report : reports) {
    if (report.starts_with(detail::failed)) return {false, report.substr(detail::failed.size())};
  }
  detail::RecheckShare last{reports.size(), reports.size()};
  return detail::verdict_on(path, last, limits, [&](const std::string& checksum) {
    for (const std::string& report : reports) {
      const std::string title = detail::title_of_report(checksum, last.reports.size(), reports.size());
      if (!report.starts_with(title)) {
        throw InputError(fmt::format("report {} is of another share, or of another file than '{}' is now",
                                     last.reports.size(), detail::printable(path)));
      }
      std::istringstream numbers(report.substr(title.size()));
      last.reports.emplace_back(std::istream_iterator<std::uint64_t>(numbers), std::istream_iterator<std::uint64_t>());
    }
  });
}

}  // namespace nimber
