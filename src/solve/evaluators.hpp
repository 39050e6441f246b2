#pragma once

#include <list>
#include <tuple>

#include "model/evaluator.hpp"
#include "model/sum.hpp"
#include "nimber/solve.hpp"

namespace nimber::detail {

/// The fastest evaluator that these rules offer or allow. They must outlive it.
[[nodiscard]] std::unique_ptr<Evaluator> make_evaluator(const Rules& rules, const SolveOptions& options,
                                                        Budget& budget);

/// One evaluator for each game, shared by equal games and kept from one position to the next.
class Evaluators {
 public:
  explicit Evaluators(Budget& budget) : budget_(budget) {}

  /// One for each summand, prepared for its pieces. They are valid until the next call.
  [[nodiscard]] const std::vector<Evaluator*>& for_sum(const Sum& sum, const SolveOptions& options);
  /// The positions that they have searched since that call.
  [[nodiscard]] std::uint64_t nodes() const;

 private:
  struct Kept {
    std::shared_ptr<const Rules> rules;
    std::string identity;
    std::unique_ptr<Evaluator> evaluator{};
    std::string formula{};  ///< The one that its evaluator assumes.
    bool in_use = false;
    std::uint64_t nodes_before = 0;
  };

  [[nodiscard]] Kept& kept_for(const std::shared_ptr<const Rules>& rules);
  void forget_if_settings_differ(const SolveOptions& options);

  Budget& budget_;
  std::list<Kept> kept_;
  std::vector<Kept*> of_summand_;
  std::vector<Evaluator*> evaluators_;
  std::tuple<std::string, std::optional<Heap>, bool, std::uint64_t> settings_;
};

}  // namespace nimber::detail
