#include "solve/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace nimber::detail {
namespace {

constexpr std::size_t most_components = 64;
constexpr std::size_t most_options_listed = 16;
constexpr std::uint64_t most_options_seen = 20'000;

}  // namespace

Working explain_component(const Rules& rules, Evaluator& evaluator, const Component& component) {
  Working working{.label = {}, .value = evaluator.value(component)};
  working.all_options_seen = evaluator.can_explain_options(component);
  if (!working.all_options_seen) return working;
  std::set<Value> seen;
  const auto lacks_value = [&](const Copies& part) { return evaluator.is_won_without_value(part.component, true); };
  working.all_options_seen = for_each_distinct_option(rules, component, evaluator.budget(), [&](const Option& option) {
    if (working.option_count == most_options_seen || std::any_of(option.parts.begin(), option.parts.end(), lacks_value))
      return false;
    ++working.option_count;
    const Value value = evaluator.value_of_sum(option.parts);
    seen.insert(value);
    if (working.options.size() == most_options_listed) return true;
    std::vector<Copies> spelled_out;
    std::vector<Value> values;
    for (const auto& [part, count] : option.parts) {
      const std::uint64_t times = count <= 3 ? count : 1;
      const Copies each{part, count / times};
      spelled_out.insert(spelled_out.end(), static_cast<std::size_t>(times), each);
      values.insert(values.end(), static_cast<std::size_t>(times), evaluator.value_of_sum({&each, 1}));
    }
    const std::string move = rules.move_text(option);
    working.options.push_back({rules.parts_text(spelled_out) + (move.empty() ? "" : " by " + move), values, value});
    return true;
  });
  const auto below = static_cast<Value>(std::distance(seen.begin(), seen.lower_bound(working.value)));
  if (seen.contains(working.value) || (working.all_options_seen && below != working.value)) evaluator.refute(component);
  working.option_values.assign(seen.begin(), seen.end());
  return working;
}

std::vector<std::string> explain_laws(const Sum& sum, const std::vector<Evaluator*>& evaluators) {
  constexpr std::size_t most_pieces = 16;
  std::vector<std::string> laws;
  for (std::size_t summand = 0; summand < std::min(sum.summands.size(), most_components); ++summand) {
    const Term& term = *sum.summands[summand].term;
    std::string text = term.rules()->law();
    if (text.empty()) continue;
    for (std::size_t piece = 0, shown = 0; piece < term.pieces().size(); ++piece) {
      const std::string working =
          term.pieces()[piece].count > 0 ? evaluators[summand]->law_at(term.pieces()[piece].component) : "";
      if (working.empty()) continue;
      if (++shown > most_pieces) {
        text += "\n  ...";
        break;
      }
      const bool has_lines = working.find('\n') != std::string::npos;
      text += fmt::format("\n  {}:", printable(sum.label({summand, piece})));
      for (const std::string_view line : words_of(working, "\n"))
        text += (has_lines ? "\n    " : " ") + printable(line);
    }
    laws.push_back(std::move(text));
  }
  return laws;
}

Explanation explain_sum(const Sum& sum, const std::vector<Evaluator*>& evaluators) {
  Explanation explanation{.laws = explain_laws(sum, evaluators)};
  sum.for_each_piece([&](Place place, const Copies& piece) {
    Evaluator& evaluator = *evaluators[place.summand];
    if (explanation.components.size() == most_components) {
      ++explanation.omitted;
      explanation.omitted_value ^= evaluator.value_of_sum({&piece, 1});
      return true;
    }
    Working& working =
        explanation.components.emplace_back(explain_component(*sum.term(place).rules(), evaluator, piece.component));
    working.label = sum.label(place);
    working.count = piece.count;
    return true;
  });
  return explanation;
}

MisereExplanation list_factors(const Sum& sum, FunctionRef<std::string(Place)> element) {
  MisereExplanation explanation;
  sum.for_each_piece([&](Place place, const Copies& piece) {
    if (explanation.factors.size() == most_components) return ++explanation.omitted != 0;
    const std::string label = sum.label(place);
    explanation.factors.push_back({label, piece.count, element(place)});
    return true;
  });
  return explanation;
}

void add_notes(const Sum& sum, const std::vector<Evaluator*>& evaluators, Solution& solution) {
  for (std::size_t i = 0; i < evaluators.size(); ++i) {
    std::string basis = evaluators[i]->basis(sum.summands[i].term->pieces());
    solution.assumed = solution.assumed || evaluators[i]->assumes(sum.summands[i].term->pieces());
    if (!basis.empty()) solution.notes.push_back(std::move(basis.insert(0, sum.prefix(i))));
  }
}

}  // namespace nimber::detail
