#include "engines/pattern/pattern.hpp"

#include "questions/domains.hpp"

namespace nimber {

Pattern find_pattern(const Game& game, const PatternOptions& options, const Limits& limits) {
  detail::check_range(0, options.to.value_or(0));
  detail::Budget budget(limits);
  detail::HeapSequence sequence(detail::endless_sequence_rules(game), {}, budget);
  detail::FoundPattern found = detail::seek_pattern(sequence, options.to, true, budget);
  if (options.emit) found.pattern.code = detail::source_code(found, *options.emit);
  return found.pattern;
}

}  // namespace nimber
