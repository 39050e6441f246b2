#include "verify/proofs/proof_check.hpp"

#include <mutex>

#include "core/files.hpp"
#include "nimber/errors.hpp"
#include "verify/proofs/claim_test.hpp"
#include "verify/proofs/heading.hpp"
#include "verify/proofs/set_play.hpp"

namespace nimber::detail::proofs {
namespace {

ByteSource bytes_of_proof(const std::string& path) {
  return [file = open_random_access(path), at = std::uint64_t{0}](std::span<char> buffer) mutable {
    const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(buffer.size(), file.size - at));
    file.read(std::exchange(at, at + count), buffer.first(count));
    return count;
  };
}

/// The lines that are not blank, nor comments.
class ProofLines {
 public:
  ProofLines(const std::string& path, const Budget& budget) : lines_(within_budget(bytes_of_proof(path), budget)) {}

  /// False at the end, where `text` is empty.
  bool next() {
    while (lines_.next(text_)) {
      text_ = trim(text_);
      fingerprint_ = mix_bits(fingerprint_ + hash_of(text_));
      if (!text_.empty() && text_[0] != '#') return true;
    }
    text_ = {};
    return false;
  }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::uint64_t number() const { return lines_.number(); }
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

 private:
  LineReader lines_;
  std::string_view text_;
  std::uint64_t fingerprint_ = 0;
};

/// A position, perhaps one more word, and a value.
struct ClaimWords {
  explicit ClaimWords(std::string_view line) {
    constexpr Separators spaces(" \t");
    const std::size_t last = line.find_last_of(" \t");
    if (last == std::string_view::npos) throw Flaw("it is not a position and a value");
    position = line.substr(0, spaces.end_of_word(line, 0));
    hints = trim(line.substr(position.size(), last - position.size()));
    value = number_below(end_of_values, line.substr(last + 1), "value");
  }

  std::string_view position;
  std::string_view hints;
  unsigned value;
};

/// The claims of one file, in any game.
class ListedClaims {
 public:
  ListedClaims() = default;
  ListedClaims(const ListedClaims&) = delete;
  ListedClaims& operator=(const ListedClaims&) = delete;
  virtual ~ListedClaims() = default;

  virtual void list(const ClaimWords& claim) = 0;
  // These come after all are listed.
  virtual void check(const ClaimWords& claim, unsigned worker) = 0;
  [[nodiscard]] virtual std::uint64_t size(const ClaimWords& claim, unsigned worker) = 0;
  virtual void check_question(const ClaimWords& question) = 0;
};

template <class Play>
class ListedClaimsOf final : public ListedClaims {
 public:
  ListedClaimsOf(std::unique_ptr<Play> play, Budget& budget)
      : budget_(budget), play_(std::move(play)), ledger_(budget), tests_(budget.workers().count()) {}

  void list(const ClaimWords& claim) override {
    const Reckoning<Play>& sum = test(0).read(claim.position);
    const unsigned value = claim.value ^ sum.known;
    if (sum.list.size() != 1 || value >= end_of_values) return;
    ledger_.add(play_->key(sum.list[0]), value);
    play_->expect(sum.list[0]);
  }
  void check(const ClaimWords& claim, unsigned worker) override {
    test(worker).check_claim(claim.position, claim.hints, claim.value);
  }
  [[nodiscard]] std::uint64_t size(const ClaimWords& claim, unsigned worker) override {
    std::uint64_t total = 0;
    for (const auto& part : test(worker).read(claim.position).list) total += test(worker).play().size(part);
    return total;
  }
  void check_question(const ClaimWords& question) override {
    if (question.hints == "is") {
      test(0).check_sum(question.position, question.value);
    } else {
      test(0).check_denial(question.position, question.value);
    }
  }

 private:
  ClaimTest<Play>& test(unsigned worker) {
    if (!tests_[worker]) tests_[worker] = std::make_unique<ClaimTest<Play>>(play_->copy(), ledger_, budget_);
    return *tests_[worker];
  }

  Budget& budget_;
  std::unique_ptr<Play> play_;
  Ledger<Play> ledger_;
  std::vector<std::unique_ptr<ClaimTest<Play>>> tests_;
};

/// It reads the file twice: to list the claims, and to check them.
class ProofCheck {
 public:
  ProofCheck(const std::string& path, Budget& budget) : path_(path), budget_(budget) {}

  CheckedProof run(std::size_t index, std::size_t count) {
    ProofLines lines(path_, budget_);
    try {
      read_heading(lines);
      start_of_claims_ = lines.number();
      for (; lines.next(); ++claims_) {
        listed_->list(ClaimWords(lines.text()));
        if (claims_ % lines_in_report == 0) budget_.report("claims read", claims_, 0);
      }
    } catch (const Flaw& flaw) {
      throw Flaw(fmt::format("line {}: {}", lines.number(), flaw.what()));
    }
    if (index < count && check_claims(index, count) != lines.fingerprint())
      throw InputError(fmt::format("'{}' changed while it was checked", printable(path_)));
    if (least_wrong_) throw Flaw(least_wrong_->second);
    return {conclusion(), lines.fingerprint()};
  }

 private:
  static constexpr std::uint64_t lines_in_report = 4096;
  static constexpr std::size_t bytes_in_batch = std::size_t{1} << 20;
  static constexpr std::string_view question_word = "question ";

  struct Line {
    std::uint64_t number;
    std::size_t start;
    std::size_t length;
  };

  void read_heading(ProofLines& lines) {
    lines.next();
    if (lines.text().starts_with(proof_signature)) {
      if (const std::string_view version = lines.text().substr(proof_signature.size());
          version != std::to_string(proof_version)) {
        throw InputError(
            fmt::format("'{}' is a proof of version {}, and this program reads version {}; use a newer nimber",
                        printable(path_), in_quotes(version), proof_version));
      }
      while (lines.next() && lines.text().ends_with(';')) {
        budget_.check();
        heading_.read(lines.text());
      }
      heading_.finish();
      if (!lines.text().starts_with(question_word)) throw Flaw("the question must follow the rules");
      question_ = trim(lines.text().substr(question_word.size()));
      if (const std::string_view verb = ClaimWords(question_).hints; verb != "is" && verb != "is-not")
        throw Flaw("a question is a position, 'is' or 'is-not', and a value");
    } else if (lines.text() == glop_signature) {
      heading_.is_sprouts = true;
    } else {
      throw Flaw(fmt::format("it is not {}", glop_signature));
    }
    if (heading_.is_misere || !heading_.sets) {
      listed_ = std::make_unique<ListedClaimsOf<TextPlay>>(heading_.text_play(budget_), budget_);
      return;
    }
    with_set_type(*heading_.sets, [&](auto set) {
      using Play = SetPlay<decltype(set)>;
      listed_ = std::make_unique<ListedClaimsOf<Play>>(std::make_unique<Play>(*heading_.sets), budget_);
    });
  }

  /// Returns the fingerprint.
  std::uint64_t check_claims(std::size_t index, std::size_t count) {
    ProofLines lines(path_, budget_);
    std::string text;
    std::vector<Line> batch;
    std::uint64_t place = 0;
    for (bool has_more = true; has_more;) {
      const std::uint64_t done = place;
      text.clear();
      batch.clear();
      while (has_more && text.size() < bytes_in_batch) {
        has_more = lines.next();
        if (!has_more || lines.number() <= start_of_claims_) continue;
        ++place;
        if (place % count != index) continue;
        batch.push_back({lines.number(), text.size(), lines.text().size()});
        text += lines.text();
      }
      const std::size_t in_task = 1 + batch.size() / 64 / budget_.workers().count();
      budget_.workers().for_each((batch.size() + in_task - 1) / in_task, [&](std::size_t task, unsigned worker) {
        for (const Line& line :
             std::span(batch).subspan(task * in_task, std::min(in_task, batch.size() - task * in_task)))
          check_line(ClaimWords(std::string_view(text).substr(line.start, line.length)), line.number, worker);
        if (worker == 0) budget_.report("claims", done + task * in_task * count, claims_);
      });
    }
    return lines.fingerprint();
  }

  void check_line(const ClaimWords& claim, std::uint64_t number, unsigned worker) {
    try {
      listed_->check(claim, worker);
    } catch (const Flaw& flaw) {
      const std::pair rank(listed_->size(claim, worker), number);
      const std::lock_guard lock(mutex_);
      if (least_wrong_ && least_wrong_->first < rank) return;
      least_wrong_ = {rank, fmt::format("line {}: {} is not shown to have the value {}: {}", number,
                                        in_quotes(claim.position), claim.value, flaw.what())};
    }
  }

  std::string conclusion() {
    const std::string basis = fmt::format("Its {} checked against the rules, with no search.",
                                          counted(claims_, "claim") + (claims_ == 1 ? " was" : " were"));
    if (question_.empty()) return "A list of the values of lands of Sprouts. " + basis;
    const ClaimWords question(question_);
    try {
      listed_->check_question(question);
    } catch (const Flaw& flaw) {
      throw Flaw(fmt::format("line {}: its answer is not shown: {}", start_of_claims_, flaw.what()));
    }
    const bool is_equal = question.hints == "is";
    std::string verdict = fmt::format("{} the {}value {}", is_equal ? "has" : "does not have",
                                      heading_.is_misere ? "misère " : "", question.value);
    if (is_equal || question.value == 0)
      verdict += fmt::format(", so the player to move {}{}", is_equal && question.value == 0 ? "loses" : "wins",
                             heading_.is_misere ? " in misère play" : "");
    return fmt::format("A proof that {} {}. {}", heading_.describe(question.position), verdict, basis);
  }

  const std::string& path_;
  Budget& budget_;
  Heading heading_;
  std::string question_;               ///< A `.spr` file has none.
  std::uint64_t start_of_claims_ = 0;  ///< The line before them.
  std::uint64_t claims_ = 0;
  std::unique_ptr<ListedClaims> listed_;
  std::mutex mutex_;
  /// Its size and its line, and the finding.
  std::optional<std::pair<std::pair<std::uint64_t, std::uint64_t>, std::string>> least_wrong_;
};

}  // namespace

bool holds_proof(const std::string& path) {
  std::array<char, 128> bytes{};
  const std::size_t count = bytes_of_proof(path)(bytes);
  try {
    TextInput input(bytes_of({bytes.data(), count}));
    const std::string_view start = trim(input.next_chunk());
    return start.starts_with(proof_signature) || start.starts_with(glop_signature);
  } catch (const InputError&) {
    return false;  // It is not text.
  }
}

CheckedProof check_proof(const std::string& path, std::size_t index, std::size_t count, Budget& budget) {
  return ProofCheck(path, budget).run(index, count);
}

}  // namespace nimber::detail::proofs
