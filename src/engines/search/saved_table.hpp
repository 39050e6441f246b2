#pragma once

// In a checkpoint, an entry is its key's words and one more: the values ruled out, and above them the effort. Where
// keys have any length, their count of words comes first.

#include <algorithm>
#include <span>
#include <vector>

#include "core/archive.hpp"
#include "engines/search/possible.hpp"

namespace nimber::detail {

using SavedEntryVisitor = FunctionRef<void(std::span<const std::uint64_t> key, Possible possible, unsigned effort)>;

/// The digits of a count of nodes, plus 1.
[[nodiscard]] inline unsigned effort_of_nodes(std::uint64_t nodes) {
  return static_cast<unsigned>(65 - std::countl_zero(nodes));
}

template <class Table>
void add_entry_words(const typename Table::Entry& entry, std::vector<std::uint64_t>& words) {
  const std::span<const std::uint64_t> key = Table::words_of(entry.key);
  if (Table::key_words == 0) words.push_back(key.size());
  for (const std::uint64_t word : key) words.push_back(word);
  words.push_back((~entry.possible & every_value) | std::uint64_t{entry.effort} << possible_bits);
}

/// Of one entry's key and last word.
inline void visit_entry_words(std::span<const std::uint64_t> entry, SavedEntryVisitor visit) {
  visit(entry.first(entry.size() - 1), ~entry.back() & every_value,
        std::max(static_cast<unsigned>(entry.back() >> possible_bits), 1U));
}

inline void for_each_entry_in(std::span<const std::uint64_t> words, std::size_t key_words, SavedEntryVisitor visit) {
  while (!words.empty()) {
    const std::size_t first = key_words == 0 ? 1 : 0;
    const std::size_t size = (key_words == 0 ? static_cast<std::size_t>(words[0]) : key_words) + 1;
    visit_entry_words(words.subspan(first, size), visit);
    words = words.subspan(first + size);
  }
}

template <class Table>
void save_table(const Table& table, ArchiveWriter& writer) {
  // Entries that took three nodes or fewer are as quickly found again.
  constexpr unsigned least_effort = 4;
  constexpr std::size_t words_in_run = 1U << 16;
  std::vector<std::uint64_t> run;
  table.for_each([&](const typename Table::Entry& entry) {
    if (entry.effort < least_effort) return;
    add_entry_words<Table>(entry, run);
    if (run.size() < words_in_run) return;
    writer.put("entries", run);
    run.clear();
  });
  writer.put("entries", run);
  writer.put_number("key_words", Table::key_words);
}

inline void for_each_saved_entry(const Archive& archive, std::size_t key_words, SavedEntryVisitor visit) {
  constexpr std::uint64_t words_in_run = 1U << 16;
  const std::uint64_t length = archive.length("entries");
  archive.demand(archive.number("key_words") == key_words, "its entries have a wrong size");
  std::vector<std::uint64_t> run;
  std::uint64_t first = 0;  // Of `run`, in the file.
  const auto words_at = [&](std::uint64_t at, std::uint64_t count) {
    archive.demand(count <= length - at, "its entries have a wrong size");
    if (at + count > first + run.size()) {
      run.resize(static_cast<std::size_t>(std::min(std::max(count, words_in_run), length - at)));
      archive.read("entries", first = at, std::span(run));
    }
    return std::span(run).subspan(static_cast<std::size_t>(at - first), static_cast<std::size_t>(count));
  };
  for (std::uint64_t at = 0; at < length;) {
    const std::uint64_t words = key_words != 0 ? key_words : std::min(words_at(at++, 1)[0], length);
    const std::span<const std::uint64_t> entry = words_at(at, words + 1);
    archive.demand((~entry.back() & every_value) != 0, "an entry rules out every value");
    visit_entry_words(entry, visit);
    at += entry.size();
  }
}

}  // namespace nimber::detail
