#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <span>

#include "core/bits.hpp"
#include "core/budget.hpp"
#include "core/machine.hpp"
#include "engines/search/possible.hpp"
#include "model/option_batch.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace nimber::detail {

/// What is known of components, under their whole keys. Threads read it without locks; a reader that meets a writer
/// learns nothing, which is always safe. A full bucket gives up the entry that took the least work.
///
/// The hash is stored in place of a key's first word, which it gives back. Its top 16 bits are the entry's tag, and no
/// two entries of a bucket share a tag, so a lookup compares six tags at once and then one key.
template <std::size_t words>
class PositionTable {
 public:
  using Key = Bits<words>;

  struct Entry {
    Key key;
    Possible possible;
    unsigned effort;  ///< The count of binary digits of the nodes that it took, plus 1.
  };

  class KeptKey {
   public:
    void keep(std::span<const std::uint64_t> given) { std::copy_n(given.begin(), words, key_.words.begin()); }
    [[nodiscard]] const Key& key() const { return key_; }

   private:
    Key key_;
  };

  static constexpr std::size_t key_words = words;

  explicit PositionTable(Budget& budget, bool /*is_shared*/ = true)
      : budget_(budget), claim_(budget, "the table of positions") {
    resize(first_bytes / bucket_bytes);
  }

  /// Gives the key of each part, until the batch grows.
  [[nodiscard]] static auto keys_of(const OptionBatch& batch) {
    return [keys = batch.keys.begin()](std::size_t index) {
      Key key;
      for (std::size_t i = 0; i < words; ++i) key.words[i] = keys[index * words + i];
      return key;
    };
  }
  [[nodiscard]] static std::span<const std::uint64_t> words_of(const Key& key) { return key.words; }
  [[nodiscard]] static const void* for_rules(const Key& key) { return key.words.data(); }
  [[nodiscard]] static std::uint64_t hash(const Key& key) {
    return folded(folded(key.words[0] + hash_of_rest(key)) * multiplier);
  }

  void prefetch(std::uint64_t hash) const {
    __builtin_prefetch(&bucket(hash));
    if constexpr (words == 2) __builtin_prefetch(&bucket(hash).tails);
  }

  /// A `PossibleCode`. It takes no branch on what it finds, which would be mispredicted half the time.
  [[nodiscard]] unsigned find_code(const Key& key, std::uint64_t hash) const {
    const Bucket& in = bucket(hash);
    const std::uint64_t last_tags = in.last_tags.load(std::memory_order_acquire);
    const unsigned matches = tags_matching(in.first_tags.load(std::memory_order_acquire), last_tags, hash);
    const std::size_t way = way_of(matches);
    const std::uint64_t head = in.heads[way].load(std::memory_order_acquire);
    std::uint64_t faults = (head ^ hash << info_bits) >> info_bits | (last_tags & writing) | (matches == 0 ? 1 : 0);
    if (words > 1 && faults != 0) return 0;
    for (std::size_t i = 1; i < words; ++i) faults |= in.tail(way, i).load(std::memory_order_acquire) ^ key.words[i];
    faults |= in.last_tags.load(std::memory_order_acquire) ^ last_tags;
    return code_of(head) & (faults == 0 ? ~0U : 0U);
  }
  [[nodiscard]] Possible find(const Key& key, std::uint64_t hash) const {
    return PossibleCode::decode(find_code(key, hash));
  }

  /// Adds to what is known. Returns whether the key was new.
  bool narrow(const Entry& entry, std::uint64_t hash) {
    Bucket& into = bucket(hash);
    const std::uint64_t last_tags = lock(into);
    const unsigned matches = tags_matching(into.first_tags.load(std::memory_order_relaxed), last_tags, hash);
    const std::size_t way = matches != 0 ? way_of(matches) : cheapest_way(into, last_tags);
    const std::uint64_t old = into.heads[way].load(std::memory_order_relaxed);
    Possible possible = entry.possible;
    unsigned effort = std::min(entry.effort, most_effort);
    if (matches != 0 && holds(into, way, entry.key, hash) && (possible & PossibleCode::decode(code_of(old))) != 0) {
      possible &= PossibleCode::decode(code_of(old));
      effort = std::max(effort, effort_of(old));
    }
    if (is_settled(possible)) effort = std::max(effort, effort_of_value);
    into.heads[way].store(hash << info_bits | effort << PossibleCode::bits | PossibleCode::encode(possible),
                          std::memory_order_release);
    for (std::size_t i = 1; i < words; ++i) into.tail(way, i).store(entry.key.words[i], std::memory_order_release);
    set_tag_and_unlock(into, way, hash);
    if (matches == 0 && effort_of(old) >= effort_of_value) dear_losses_.fetch_add(1, std::memory_order_relaxed);
    return matches == 0 || effort_of(old) == 0;
  }

  [[nodiscard]] std::uint64_t capacity() const { return std::uint64_t{buckets_} * ways; }
  [[nodiscard]] std::size_t bytes() const { return buckets_ * bucket_bytes; }
  /// It leaves a little room for the tables of other games in a sum.
  [[nodiscard]] bool can_grow() const { return claim_.bytes() + claim_.bytes() / 16 <= budget_.available(); }
  /// Whether it should grow, once it has been given so many new keys. In most games, most entries took one node and
  /// are only asked for soon after. So a large table waits until it starts to lose dearer ones.
  [[nodiscard]] bool is_too_small_for(std::uint64_t keys) const {
    return buckets_ < thrifty_buckets ? keys > capacity() / 8 * 5 : dear_losses_ > capacity() / 256;
  }

  /// Doubles in place. No other thread may be using the table.
  void grow() {
    const std::size_t old = buckets_;
    resize(2 * old);
    constexpr std::size_t buckets_in_task = 1U << 14;
    budget_.workers().for_each((old + buckets_in_task - 1) / buckets_in_task, [&](std::size_t task, unsigned) {
      for (std::size_t index = task * buckets_in_task; index < std::min(old, (task + 1) * buckets_in_task); ++index)
        split_bucket(index, old);
    });
  }

  /// No other thread may be using the table.
  void for_each(FunctionRef<void(const Entry&)> visit) const {
    for (std::size_t index = 0; index < buckets_; ++index) {
      const Bucket& in = bucket(index);
      for (std::size_t way = 0; way < ways; ++way) {
        const std::uint64_t head = in.heads[way];
        if (effort_of(head) == 0) continue;
        Key key;
        for (std::size_t i = 1; i < words; ++i) key.words[i] = in.tail(way, i);
        const std::uint64_t tag = (way < 4 ? in.first_tags : in.last_tags) >> 16 * (way % 4);
        key.words[0] = folded(folded(tag << 48 | head >> info_bits) * inverse) - hash_of_rest(key);
        visit({key, PossibleCode::decode(code_of(head)), effort_of(head)});
      }
    }
  }

 private:
  using Word = std::atomic<std::uint64_t>;

  static constexpr std::size_t ways = 6;
  static constexpr std::size_t bucket_bytes = 64 * words;
  static constexpr std::size_t first_bytes = 4096;
  /// Some megabytes. Less is not worth saving, beside the rest of the process.
  static constexpr std::size_t thrifty_buckets = 1U << 17;
  static constexpr unsigned info_bits = 16;
  static constexpr unsigned most_effort = 15;
  /// An exact value answers the questions of its parents too, so it outlasts what else took one node.
  static constexpr unsigned effort_of_value = 3;
  static constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15;
  static constexpr std::uint64_t inverse = 0xF1DE83E19937733D;
  static_assert(multiplier * inverse == 1);
  /// The lowest bit of the version.
  static constexpr std::uint64_t writing = std::uint64_t{1} << 32;

  /// A lookup that fails reads the first cache line alone.
  struct Bucket {
    Word first_tags;  ///< Of ways 0 to 3.
    Word last_tags;   ///< Of ways 4 and 5, and above them a version, which is odd while a thread writes.
    /// The low 48 bits of the hash, the effort, and the code. An empty way has no effort, and its code allows anything.
    std::array<Word, ways> heads;
    mutable std::array<Word, ways*(words - 1)> tails;

    [[nodiscard]] Word& tail(std::size_t way, std::size_t word) const { return tails[way * (words - 1) + word - 1]; }
  };

  /// It undoes itself.
  [[nodiscard]] static std::uint64_t folded(std::uint64_t word) { return word ^ word >> 32; }
  [[nodiscard]] static std::uint64_t hash_of_rest(const Key& key) {
    std::uint64_t hash = 0;
    for (std::size_t i = 1; i < words; ++i) hash = folded(folded(hash + key.words[i]) * multiplier);
    return hash;
  }
  [[nodiscard]] static unsigned code_of(std::uint64_t head) { return head % (1U << PossibleCode::bits); }
  [[nodiscard]] static unsigned effort_of(std::uint64_t head) { return head >> PossibleCode::bits & most_effort; }

  /// Bit 2w for each way w that has the tag of `hash`, and maybe the bit above it.
  [[nodiscard]] static unsigned tags_matching(std::uint64_t first, std::uint64_t last, std::uint64_t hash) {
#ifdef __SSE2__
    const __m128i tags = _mm_set_epi64x(static_cast<std::int64_t>(last), static_cast<std::int64_t>(first));
    const __m128i equal = _mm_cmpeq_epi16(tags, _mm_set1_epi16(static_cast<std::int16_t>(hash >> 48)));
    return static_cast<unsigned>(_mm_movemask_epi8(equal)) % (1U << 2 * ways);
#else
    unsigned matches = 0;
    for (unsigned way = 0; way < ways; ++way)
      matches |= (((way < 4 ? first : last) >> 16 * (way % 4) & 0xFFFF) == hash >> 48 ? 1U : 0U) << 2 * way;
    return matches;
#endif
  }
  /// Some way if none matches.
  [[nodiscard]] static std::size_t way_of(unsigned matches) {
    return static_cast<unsigned>(__builtin_ctz(matches | 1U << 2 * (ways - 1))) / 2;
  }
  /// Ties go round with the version, or else each new entry would put out the last, and old ones would stay for ever.
  [[nodiscard]] static std::size_t cheapest_way(const Bucket& in, std::uint64_t last_tags) {
    const std::size_t turn = (last_tags >> 33) % ways;
    std::size_t least = SIZE_MAX;
    for (std::size_t way = 0; way < ways; ++way) {
      const std::size_t effort = effort_of(in.heads[way].load(std::memory_order_relaxed));
      least = std::min(least, effort * 16 + (way < turn ? 8 : 0) + way);
    }
    return least % 8;
  }
  [[nodiscard]] static bool holds(const Bucket& in, std::size_t way, const Key& key, std::uint64_t hash) {
    std::uint64_t faults = (in.heads[way].load(std::memory_order_relaxed) ^ hash << info_bits) >> info_bits;
    for (std::size_t i = 1; i < words; ++i) faults |= in.tail(way, i).load(std::memory_order_relaxed) ^ key.words[i];
    return faults == 0;
  }

  /// Returns `last_tags`.
  static std::uint64_t lock(Bucket& bucket) {
    std::uint64_t free = bucket.last_tags.load(std::memory_order_relaxed) & ~writing;
    while (!bucket.last_tags.compare_exchange_weak(free, free + writing, std::memory_order_acquire)) free &= ~writing;
    return free + writing;
  }
  static void set_tag_and_unlock(Bucket& bucket, std::size_t way, std::uint64_t hash) {
    Word& tags = way < 4 ? bucket.first_tags : bucket.last_tags;
    const std::size_t shift = 16 * (way % 4);
    tags.store((tags.load(std::memory_order_relaxed) & ~(std::uint64_t{0xFFFF} << shift)) | hash >> 48 << shift,
               std::memory_order_release);
    bucket.last_tags.store(bucket.last_tags.load(std::memory_order_relaxed) + writing, std::memory_order_release);
  }

  /// Both halves keep all the tags, and each entry stays in its way.
  void split_bucket(std::size_t index, std::size_t old_buckets) {
    constexpr auto relaxed = std::memory_order_relaxed;
    Bucket& from = bucket(index);
    Bucket& to = bucket(index + old_buckets);
    to.first_tags.store(from.first_tags.load(relaxed), relaxed);
    to.last_tags.store(from.last_tags.load(relaxed), relaxed);
    for (std::size_t way = 0; way < ways; ++way) {
      const std::uint64_t head = from.heads[way].load(relaxed);
      const std::uint64_t if_moves = 0 - static_cast<std::uint64_t>((head >> info_bits & old_buckets) != 0);
      to.heads[way].store(head & if_moves, relaxed);
      from.heads[way].store(head & ~if_moves, relaxed);
      for (std::size_t i = 1; i < words; ++i) to.tail(way, i).store(from.tail(way, i).load(relaxed), relaxed);
    }
  }

  [[nodiscard]] Bucket& bucket(std::uint64_t hash) const {
    return *reinterpret_cast<Bucket*>(pages_.as<char>() +
                                      static_cast<std::size_t>(hash & (buckets_ - 1)) * bucket_bytes);
  }

  void resize(std::size_t buckets) {
    claim_.resize(Wide{buckets} * bucket_bytes);
    pages_.grow(buckets * bucket_bytes);
    buckets_ = buckets;
    dear_losses_ = 0;
  }

  Budget& budget_;
  Claim claim_;
  Pages pages_;
  std::size_t buckets_ = 0;
  alignas(64) std::atomic<std::uint64_t> dear_losses_ = 0;  ///< Since it last grew. Apart from what lookups read.
};

}  // namespace nimber::detail
