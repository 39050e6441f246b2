#include "games/sets/set_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "core/words.hpp"
#include "games/sets/numbering.hpp"
#include "games/shared/graphs/graph_search.hpp"
#include "games/shared/graphs/stated_graph.hpp"

namespace nimber::detail {

SetRules::SetRules(SetSystem system)
    : vertices_(vertices_of_elements(system)),
      elements_(vertices_.size()),
      ranks_(ranks_of_elements(system)),
      names_(std::move(system.names)),
      moves_(ListedMoves(std::move(system.moves)).image([&](std::size_t element) { return vertices_[element]; })),
      graph_(moves_.graph(names_.size())) {
  for (std::size_t element = 0; element < names_.size(); ++element)
    elements_[vertices_[element]] = static_cast<std::uint8_t>(element);
}

std::vector<Copies> SetRules::components(const VertexSet& left) const {
  std::vector<VertexSet> parts;
  for (const ListedMove& move : moves()) {
    if (!move.is_legal_in(left)) continue;
    VertexSet joined = move.takes & left;
    const auto apart = [&](const VertexSet& part) { return (part & move.takes).empty(); };
    const auto touched = std::partition(parts.begin(), parts.end(), apart);
    std::for_each(touched, parts.end(), [&](const VertexSet& part) { joined = joined | part; });
    parts.erase(touched, parts.end());
    parts.push_back(joined);
    if (joined == left) break;
  }
  std::sort(parts.begin(), parts.end(), [](const VertexSet& a, const VertexSet& b) { return a.lowest() < b.lowest(); });
  std::vector<Copies> components;
  components.reserve(parts.size());
  for (const VertexSet& part : parts) components.push_back({as_component(part)});
  return components;
}

bool SetRules::for_each_option(const Component& component, Budget& budget, OptionVisitor visit) const {
  const VertexSet set = as_set(component);
  std::set<VertexSet> seen;
  for (std::size_t index = 0; index < moves().size(); ++index) {
    const ListedMove& move = moves()[index];
    if (!move.is_legal_in(set) || !seen.insert(set - move.takes).second) continue;
    budget.tick(moves().size());
    if (!visit({components(set - move.takes), index})) return false;
  }
  return true;
}

std::string SetRules::identity() const {
  std::uint64_t fingerprint = 0;
  for (const ListedMove& move : moves()) {
    for (const VertexSet& set : {move.needs, move.takes}) {
      for (const std::uint64_t word : set.words) fingerprint = mix_bits(fingerprint + word + 1);
    }
  }
  return fmt::format("{} on sets of {} ({:016x})", counted(moves().size(), "move"), counted(names_.size(), "element"),
                     fingerprint);
}

std::string SetRules::exact_identity() const {
  // Rules that share their tables share their words too, so the names count.
  std::string all = "sets";
  for (const std::size_t element : elements_) all += " " + quote_if_needed(names_[element]);
  all += "\n";
  const std::size_t bytes = (names_.size() + 7) / 8;
  for (const ListedMove& move : moves()) {
    for (const VertexSet& set : {move.needs, move.takes}) {
      for (std::size_t byte = 0; byte < bytes; ++byte) all += static_cast<char>(set.words[byte / 8] >> byte % 8 * 8);
    }
  }
  return all;
}

std::unique_ptr<SearchRules> SetRules::search_rules() const {
  const std::optional<VertexMoves> rule = moves_.as_rule_on(graph_);
  return rule ? make_graph_search(graph_, *rule) : make_graph_search(graph_, moves_);
}

std::string SetRules::stated_rules(bool /*is_misere*/) const {
  std::vector<std::string> names;
  for (const std::size_t element : elements_) names.emplace_back(names_[element]);
  std::vector<std::string> by_first_need(names.size());
  for (const auto& [needs, takes] : moves()) {
    by_first_need[needs.lowest()] +=
        fmt::format("move{}{}{};\n", stated_members(needs), needs == takes ? "" : " ->", stated_members(takes - needs));
  }
  return fmt::format("game sets {};\n{}{}{}", names.size(), stated_names(names), join(by_first_need, ""),
                     stated_symmetries(graph_, moves_.as_rule_on(graph_) ? nullptr : &moves_));
}

std::string SetRules::text(const Component& component) const {
  const std::vector<std::string> words = words_for(as_set(component));
  return words.size() > 4 ? fmt::format("{{{} elements from {}}}", words.size(), words[0])
                          : "{" + join(words, " ") + "}";
}

std::string SetRules::move_text(const Option& option) const {
  return join(words_for(moves()[static_cast<std::size_t>(option.move)].needs), " ");
}

std::optional<std::size_t> SetRules::find(std::string_view name) const { return names_.find(nfc(name)); }

VertexSet SetRules::set_of(std::span<const std::string> words) const {
  VertexSet set;
  for (const std::string& word : words) {
    const std::optional<std::size_t> element = find(word);
    if (!element) {
      throw InputError(fmt::format("no move names an element {}; type names like {} with blanks between them",
                                   in_quotes(word), in_quotes(names_[0])));
    }
    if (set.contains(vertices_[*element])) throw InputError(in_quotes(word) + " is named twice");
    set.insert(vertices_[*element]);
  }
  return set;
}

std::vector<std::size_t> SetRules::elements_of(const VertexSet& set) const {
  std::vector<std::size_t> elements;
  set.for_each([&](std::size_t vertex) { elements.push_back(elements_[vertex]); });
  std::sort(elements.begin(), elements.end(), [&](std::size_t a, std::size_t b) { return ranks_[a] < ranks_[b]; });
  return elements;
}

std::vector<std::string> SetRules::words_for(const VertexSet& set) const {
  std::vector<std::string> words;
  for (const std::size_t element : elements_of(set)) words.push_back(quote_if_needed(names_[element]));
  return words;
}

}  // namespace nimber::detail
