#include "engines/misere/misere_engine.hpp"

namespace nimber::detail {

MisereEngine::MisereEngine(const Sum& sample, std::uint64_t max_nodes, Budget& budget)
    : components_(sample, budget),
      translator_(components_, rules_, budget),
      engine_(SearchEngine::make(rules_, {.name = budget.peers() != nullptr ? name_of_search(sample) : ""}, budget,
                                 max_nodes)) {
  engine_->translate_keys_by(translator_);
}

std::string MisereEngine::name_of_search(const Sum& sample) {
  std::string name = "misère play";
  for (const Sum::Summand& summand : sample.summands) name += "\n" + summand.term->rules()->identity();
  return name;
}

bool MisereEngine::has_value(Form form, Value value) {
  const Value without_star = value ^ (form & Forms::star);
  if (form <= Forms::star) return without_star == MisereRules::value_of_end;
  const Component key = key_of(form);
  return engine_->has_value({&key, 1}, without_star);
}

std::optional<Value> MisereEngine::value(Form form) {
  for (Value value = 0; (value | 1U) <= largest_searched_value; ++value) {
    if (has_value(form, value)) return value;
  }
  return std::nullopt;
}

std::uint32_t MisereEngine::weight(Form form) const {
  if (form <= Forms::star) return 0;
  const Component key = key_of(form);
  return engine_->has_proved({&key, 1}, form & Forms::star) ? 0 : rules_.estimate(key.numbers().data()).weight;
}

}  // namespace nimber::detail
