#pragma once

#include "engines/misere/form_translator.hpp"
#include "engines/search/engine.hpp"

namespace nimber::detail {

/// Misère outcomes and values by the search engine, on all threads, for positions of the same games as a sample.
class MisereEngine {
 public:
  MisereEngine(const Sum& sample, std::uint64_t max_nodes, Budget& budget);

  /// Among processes.
  [[nodiscard]] static std::string name_of_search(const Sum& sample);

  [[nodiscard]] ComponentForms& components() { return components_; }
  [[nodiscard]] bool has_value(Form form, Value value);
  [[nodiscard]] bool is_lost(Form form) { return has_value(form, 0); }
  /// Nothing if it is too large for the engine.
  [[nodiscard]] std::optional<Value> value(Form form);
  /// Rises with the work that it is likely to take to show that it is lost.
  [[nodiscard]] std::uint32_t weight(Form form) const;
  [[nodiscard]] std::uint64_t nodes() const { return engine_->nodes(); }

  [[nodiscard]] SearchEngine& search() { return *engine_; }
  /// What that knows a form with an atom by, without its star.
  [[nodiscard]] Component key_of(Form form) const { return Component(rules_.key_of(form)); }

 private:
  ComponentForms components_;
  MisereRules rules_{components_};
  FormTranslator translator_;
  std::unique_ptr<SearchEngine> engine_;
};

}  // namespace nimber::detail
