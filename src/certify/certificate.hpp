#pragma once

#include "core/files.hpp"
#include "engines/misere/misere_engine.hpp"
#include "model/sum.hpp"
#include "nimber/solve.hpp"
#include "verify/proofs/heading.hpp"

namespace nimber::detail {

/// The file for the proof of a searched position. It is made before the search, so that it refuses early.
class Certificate {
 public:
  /// Throws `InputError` if the position can have none, or the file holds anything but a proof about it.
  Certificate(const Sum& sum, const SolveOptions& options, Budget& budget);

  /// The position without any heap of Nim.
  [[nodiscard]] const Sum& boards() const { return boards_; }
  /// The index of one of those in the whole sum.
  [[nodiscard]] std::size_t summand() const { return summand_; }
  /// In misère play one may lie beside them, to ask whether that is their misère value.
  [[nodiscard]] unsigned heap() const { return heap_; }

  // That the boards have this value, or that they have not.
  void write(SearchEngine& engine, bool has_value, unsigned value);
  void write(MisereEngine& engine, bool has_value, unsigned value);

 private:
  void take_terms(const Sum& sum, bool is_misere);
  void refuse_other_file(const SolveOptions& options) const;
  [[nodiscard]] std::string position() const;
  /// All before the answer to its question.
  [[nodiscard]] std::string opening() const;
  void save(bool has_value, unsigned value, FunctionRef<void(const std::string& position, ByteSink)> write_claims);

  Budget& budget_;
  Sum boards_;
  std::size_t summand_ = 0;
  unsigned heap_ = 0;
  bool is_for_glop_ = false;
  std::string rules_;
  proofs::Heading heading_;
  std::optional<SavedFile> file_;
  Claim kept_from_search_;
};

}  // namespace nimber::detail
