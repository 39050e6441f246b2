#include "engines/search/proof_table.hpp"

namespace nimber::detail {

ProofTable::ProofTable(Budget& budget) : budget_(budget), claim_(budget, "the table of proof numbers") {
  constexpr std::size_t first_buckets = 256;
  claim_.resize(first_buckets * sizeof(Bucket));
  pages_.grow(first_buckets * sizeof(Bucket));
  buckets_ = first_buckets;
}

ProofTable::Entry& ProofTable::entry(std::uint64_t hash) {
  Bucket& in = bucket(hash);
  for (Entry& entry : in) {
    if (entry.is_of(hash)) return entry;
  }
  Entry& entry = in[in[1].work() < in[0].work() ? 1 : 0];
  // Counting one hash in 16 keeps the threads off each other's cache line.
  if (hash >> 60 == 0) added_.fetch_add(16, std::memory_order_relaxed);
  for (std::atomic<std::uint32_t>& numbers : entry.numbers_) numbers.store(0, std::memory_order_relaxed);
  entry.work_.store(1, std::memory_order_relaxed);
  entry.head_.store(hash << code_bits, std::memory_order_relaxed);
  return entry;
}

void ProofTable::take_guesses(std::span<const std::uint64_t> guesses) {
  for (; guesses.size() >= 3; guesses = guesses.subspan(3)) {
    const auto packed = static_cast<std::uint32_t>(guesses[2]);
    Entry& own = entry(guesses[0]);
    own.add_work(guesses[1]);
    set_numbers(own, guesses[0], guesses[2] >> 32, {Entry::unpack(packed >> 16), Entry::unpack(packed & 0xFFFF)});
  }
}

bool ProofTable::is_crowded() const {
  // Values are worth more than advice, so most of the memory is left to them.
  return added_ > buckets_ / 2 && 3 * claim_.bytes() <= budget_.available();
}

void ProofTable::move_entry(Entry& from, Entry& to) {
  to.head_ = from.head_.exchange(0);
  to.work_ = from.work_.exchange(0);
  for (std::size_t value = 0; value < from.numbers_.size(); ++value) to.numbers_[value] = from.numbers_[value].load();
}

void ProofTable::grow() {
  const std::size_t old = buckets_;
  claim_.resize(2 * old * sizeof(Bucket));
  pages_.grow(2 * old * sizeof(Bucket));
  buckets_ = 2 * old;
  for (std::size_t index = 0; index < old; ++index) {
    for (std::size_t way = 0; way < 2; ++way) {
      Entry& entry = bucket(index)[way];
      if ((entry.head() >> code_bits & old) != 0) move_entry(entry, bucket(index + old)[way]);
    }
  }
}

}  // namespace nimber::detail
