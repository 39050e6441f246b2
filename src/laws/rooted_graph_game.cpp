#include "laws/rooted_graph_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/files.hpp"
#include "core/text.hpp"

namespace nimber::detail {

bool RootedGraphGame::is_one_word(const std::string& word) const {
  return word.find_first_of(blanks) != std::string::npos && file_exists(word);
}

TermPtr RootedGraphGame::parse_position(std::span<const std::string> words) const {
  if (words.size() < 3 || lower_case(words[1]) != form_.keyword) {
    throw InputError(fmt::format("'{}' and a vertex must follow the graph {}; type it like {}", form_.keyword,
                                 in_quotes(words[0]), example()));
  }
  const auto gone = std::find(words.begin() + 3, words.end(), form_.gone_keyword);
  if (gone == words.end() - 1) throw InputError(fmt::format("nothing follows '{}'", form_.gone_keyword));
  const auto roots = static_cast<std::size_t>(gone - words.begin()) - 2;
  return make_whole_term(form_.make(SpelledGraph::parse(words[0], {.allows_loops = true}, reading_),
                                    words.subspan(2, roots), words.subspan(std::min(roots + 3, words.size()))));
}

}  // namespace nimber::detail
