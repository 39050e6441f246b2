#include "certify/certificate.hpp"

#include <fmt/format.h>

#include <numeric>

#include "certify/proof_writer.hpp"
#include "core/errors.hpp"
#include "model/heap_structure.hpp"
#include "model/option_batch.hpp"
#include "model/provable.hpp"
#include "verify/proofs/misere_play.hpp"
#include "verify/proofs/proof_check.hpp"

namespace nimber::detail {
namespace {

using proofs::MoveCode;
using TextParts = proofs::Parts<std::string>;

/// Certificates have no mark that tells lands from a count of spots.
std::string without_mark(std::string lands) {
  if (lands.ends_with('!')) lands.pop_back();
  return lands;
}

std::vector<Copies> pieces_spelled(const Game& game, const std::string& lands) {
  const std::string word = without_mark(lands) + "!";
  return Access::kind(game).parse_position({&word, 1})->pieces();
}

/// Of at least `least` numbers.
Component numbers_of_bytes(const std::string& bytes, std::size_t least = 1) {
  static thread_local std::vector<Heap> numbers;
  numbers.assign(std::max(least, bytes.size() / sizeof(Heap)), 0);
  std::memcpy(numbers.data(), bytes.data(), bytes.size());
  return Component(numbers);
}

/// Sprouts with the solver's moves, which are many times quicker than the checker's. Their codes are of no use as
/// hints.
class SolversPlay final : public proofs::TextPlay {
 public:
  SolversPlay(Game game, Budget& budget)
      : game_(std::move(game)),
        rules_(Access::kind(game_).rules()),
        fast_(rules_->long_search_rules(budget)),
        budget_(budget) {}

  [[nodiscard]] std::unique_ptr<TextPlay> copy() const override {
    return std::make_unique<SolversPlay>(game_, budget_);
  }
  [[nodiscard]] std::string spell(const Part& part) override {
    return without_mark(rules_->text(numbers_of_bytes(part)));
  }
  [[nodiscard]] unsigned size(const Part& part) const override {
    return fast_->estimate(counted(part).data()).weight + 1;
  }

  void read(std::string_view position, TextParts& sum) override {
    listed_.clear();
    batch_.restart();
    for (const Copies& piece : pieces_spelled(game_, std::string(position)))
      fast_->add_position(piece.component, batch_);
    for (std::size_t index = 0; index < batch_.owners.size(); ++index) sum.list.push_back(part_at(index));
  }

  void list_moves(const Part& part, std::vector<MoveCode>& moves) override {
    list(part);
    moves.resize(batch_.known.size());
    std::iota(moves.begin(), moves.end(), 0);
  }

  bool play(const Part& part, MoveCode move, TextParts& sum) override {
    list(part);
    const auto [first, last] = std::equal_range(batch_.owners.begin(), batch_.owners.end(), move);
    for (const std::uint32_t* owner = first; owner != last; ++owner)
      sum.list.push_back(part_at(static_cast<std::size_t>(owner - batch_.owners.begin())));
    return true;
  }

 private:
  [[nodiscard]] static std::vector<std::uint64_t> counted(const Part& part) {
    std::vector<std::uint64_t> words(1 + part.size() / sizeof(Heap), part.size() / sizeof(Heap));
    std::memcpy(&words[1], part.data(), part.size());
    return words;
  }

  [[nodiscard]] Part part_at(std::size_t index) const {
    const std::span<const std::uint64_t> key = counted_words(&batch_.keys[batch_.key_starts[index]]);
    return {reinterpret_cast<const char*>(key.data()), key.size_bytes()};
  }

  void list(const Part& part) {
    if (part == listed_) return;
    listed_ = part;
    batch_.restart();
    const std::vector<std::uint64_t> key = counted(part);
    while (!batch_.finished) fast_->list_options(key.data(), batch_);
  }

  Game game_;
  std::shared_ptr<const Rules> rules_;
  std::unique_ptr<AnySearchRules> fast_;
  Budget& budget_;
  Part listed_;  ///< The land whose options are in `batch_`.
  OptionBatch batch_;
};

}  // namespace

Certificate::Certificate(const Sum& sum, const SolveOptions& options, Budget& budget)
    : budget_(budget), kept_from_search_(budget, "the certificate") {
  if (options.method != Method::grundy || options.loopy)
    throw InputError(Input::certificate, "it proves what the search for values finds, so neither minimax nor draws");
  take_terms(sum, options.misere);
  const auto& rules = dynamic_cast<const Provable&>(*boards_.summands[0].term->rules());
  rules_ = fmt::format("play {};\n{}", options.misere ? "misere" : "normal", rules.stated_rules(options.misere));
  for (const std::string_view line : words_of(rules_, "\n")) {
    budget.check();
    if (line[0] != '#') heading_.read(line);
  }
  heading_.finish();
  try {
    TextParts parts;
    heading_.text_play(budget)->read(position(), parts);
  } catch (const proofs::Flaw& flaw) {
    throw InputError(Input::certificate, flaw.what());
  }
  is_for_glop_ = options.certificate.ends_with(".spr");
  if (is_for_glop_ && (options.misere || !heading_.is_sprouts))
    throw InputError(Input::certificate, "a .spr file holds values of Sprouts in normal play; give it another ending");
  reading(Input::certificate, [&] {
    file_.emplace(options.certificate);
    refuse_other_file(options);
  });
  if (!file_->warning().empty()) budget.warn(file_->warning());
  kept_from_search_.resize(budget.available() / 4);
}

void Certificate::take_terms(const Sum& sum, bool is_misere) {
  bool has_other_games = false;
  for (std::size_t index = 0; index < sum.summands.size(); ++index) {
    const Term& term = *sum.summands[index].term;
    const HeapStructure* const heaps = term.rules()->heap_structure();
    const std::vector<Copies>& pieces = term.pieces();
    if (is_misere && heaps != nullptr && heaps->is_nim() && heap_ == 0 && pieces.size() == 1 && pieces[0].count == 1 &&
        pieces[0].component.size() == 1 && pieces[0].component[0] < largest_searched_value) {
      heap_ = static_cast<unsigned>(pieces[0].component[0]);
      continue;
    }
    if (dynamic_cast<const Provable*>(term.rules().get()) == nullptr) {
      has_other_games = true;
      continue;
    }
    if (!boards_.summands.empty() &&
        term.rules()->exact_identity() != boards_.summands[0].term->rules()->exact_identity())
      throw InputError(Input::certificate, "it states one game on one board or graph, and this sum has several");
    boards_.summands.push_back(sum.summands[index]);
    summand_ = index;
  }
  if (boards_.summands.empty()) {
    throw InputError(
        Input::certificate,
        "it needs a position of Cram, of Node, Arc or Graph Kayles with at most 256 vertices, of a game on "
        "sets or of Sprouts; the values of a heap game are proved by its period");
  }
  if (has_other_games) {
    throw InputError(
        Input::certificate,
        fmt::format("it states one game, and in misère play one Nim heap below {} beside it; this sum has more",
                    largest_searched_value));
  }
}

void Certificate::refuse_other_file(const SolveOptions& options) const {
  if (!options.checkpoint.empty() && file_->target() == resolved_path(options.checkpoint))
    throw InputError("the certificate and the checkpoint are one file; name two");
  const std::string& path = file_->path();
  if (!file_exists(file_->target())) return;
  const auto old = open_random_access(path);
  if (old.size == 0) return;
  if (!proofs::holds_proof(path))
    throw InputError(
        fmt::format("'{}' holds something else than the proof of a search; name another file", printable(path)));
  // A .spr file does not say what it was written for.
  const std::string expected = opening();
  std::string found(static_cast<std::size_t>(std::min<std::uint64_t>(old.size, expected.size())), '\0');
  old.read(0, {found.data(), found.size()});
  if (is_for_glop_ || found != expected)
    throw InputError(fmt::format("'{}' holds a proof that may be of another position; remove it, or name another file",
                                 printable(path)));
}

std::string Certificate::opening() const {
  return fmt::format("{}{}\n# Written for {}.\n{}question {} ", proofs::proof_signature, proofs::proof_version,
                     in_quotes(boards_.text()), rules_, position());
}

std::string Certificate::position() const {
  std::vector<std::string> terms;
  for (const Sum::Summand& summand : boards_.summands) {
    proofs::Widest set;
    for (const auto& [piece, count] : summand.term->pieces()) {
      if (heading_.is_sprouts) {
        terms.insert(terms.end(), static_cast<std::size_t>(count), without_mark(summand.term->rules()->text(piece)));
      } else {
        set |= {Wide{piece[1]} << 64 | piece[0], Wide{piece[3]} << 64 | piece[2]};
      }
    }
    if (!proofs::is_empty(set)) terms.push_back(proofs::SetPlay<proofs::Widest>::spell(set));
  }
  if (terms.empty()) return heading_.is_sprouts ? "!" : "0";
  return join(terms, "+");
}

void Certificate::save(bool has_value, unsigned value,
                       FunctionRef<void(const std::string& position, ByteSink)> write_claims) {
  kept_from_search_.resize(0);
  const std::string asked = position();
  file_->replace([&](ByteSink sink) {
    if (is_for_glop_) {
      sink(fmt::format("{}\n", proofs::glop_signature));
    } else {
      sink(fmt::format("{}{} {}\n", opening(), has_value ? "is" : "is-not", value));
    }
    write_claims(asked, sink);
  });
}

void Certificate::write(SearchEngine& engine, bool has_value, unsigned value) {
  save(has_value, value, [&](const std::string& position, ByteSink sink) {
    if (heading_.is_sprouts) {
      SolversPlay play(boards_.summands[0].game, budget_);
      Oracle<std::string> oracle(
          engine, [](const std::string& land) { return Oracle<std::string>::Searched{numbers_of_bytes(land)}; });
      ProofWriter<proofs::TextPlay>(play, oracle, false, budget_).write(position, has_value, value, sink);
      return;
    }
    proofs::with_set_type(*heading_.sets, [&]<class Set>(Set /*type*/) {
      proofs::SetPlay<Set> play(*heading_.sets);
      Oracle<Set> oracle(engine, [](const Set& set) {
        std::array<Heap, 4> words{};
        for (unsigned i = 0; i < proofs::words_in<Set>; ++i) words[i] = proofs::word_of(set, i);
        return typename Oracle<Set>::Searched{Component(words)};
      });
      ProofWriter(play, oracle, true, budget_).write(position, has_value, value, sink);
    });
  });
}

void Certificate::write(MisereEngine& engine, bool has_value, unsigned value) {
  const std::unique_ptr<proofs::TextPlay> play = heading_.text_play(budget_);
  proofs::TextPlay& pieces = dynamic_cast<proofs::MiserePlay&>(*play).pieces();
  // The forms of the pieces that were met last. Lands pass to the solver as text, which is slow, so it has more of
  // those.
  std::vector<std::pair<std::string, Form>> recent(heading_.is_sprouts ? 1U << 16 : 1U << 13);
  const auto form_of = [&](const std::string& piece) {
    auto& [kept, kept_form] = recent[static_cast<std::size_t>(proofs::hash_of(piece)) & (recent.size() - 1)];
    if (kept == piece) return kept_form;
    const std::vector<Copies> parts = heading_.is_sprouts
                                          ? pieces_spelled(boards_.summands[0].game, pieces.spell(piece))
                                          : std::vector<Copies>{{numbers_of_bytes(piece, 4)}};
    const std::optional<Form> form = engine.components().with_parts(Forms::nothing, summand_, parts);
    if (!form) throw LimitError("a move leads to a game that is too long for the misère search");
    kept = piece;
    return kept_form = *form;
  };
  Oracle<std::string> oracle(engine.search(), [&](const std::string& whole) -> Oracle<std::string>::Searched {
    Form form = Forms::nothing;
    proofs::MiserePlay::for_each_piece(
        whole, [&](const std::string& piece) { form = engine.components().forms().add(form, form_of(piece)); });
    if (form <= Forms::star) return {std::nullopt, static_cast<unsigned>(MisereRules::value_of_end ^ form)};
    return {engine.key_of(form), form & Forms::star};
  });
  save(has_value, value, [&](const std::string& position, ByteSink sink) {
    ProofWriter(*play, oracle, true, budget_).write(position, has_value, value, sink);
  });
}

}  // namespace nimber::detail
