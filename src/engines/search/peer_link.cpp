#include "engines/search/peer_link.hpp"

#include <algorithm>
#include <cstring>
#include <thread>
#include <utility>

#include "engines/search/saved_table.hpp"
#include "nimber/errors.hpp"

// A message is its kind, the number of its search, and its sender; and then numbers and lists. A list has its length
// first, and so has a text, which fills whole words.

namespace nimber::detail {
namespace {

using PeerMessage = SearchPeers::Message;

enum PeerMessageKind : std::uint8_t { opening_message = 1, question_message, rest_message, news_message };

/// A process that grows or saves its table reads nothing. Once so much waits for it, only large results are sent.
constexpr std::uint64_t most_unsent_bytes = 8U << 20;
constexpr std::uint64_t least_nodes_in_congestion = 1U << 12;
/// Late news has the processes search the same components, and frequent news leaves them no time to search. So the
/// messages follow each other as closely as they can while sending takes this small a share of the time.
constexpr int time_for_each_of_sending = 32;
/// For each process.
constexpr std::uint64_t most_looks = 16;

void pause_for_peers() { std::this_thread::sleep_for(std::chrono::microseconds(100)); }

void put_list(std::span<const std::uint64_t> list, PeerMessage& message) {
  message.push_back(list.size());
  message.insert(message.end(), list.begin(), list.end());
}

void put_text(const std::string& text, PeerMessage& message) {
  message.push_back(text.size());
  const std::size_t first = message.size();
  message.resize(first + text.size() / 8 + 1);
  std::memcpy(&message[first], text.data(), text.size());
}

class PeerMessageReader {
 public:
  explicit PeerMessageReader(const PeerMessage& message)
      : left_(message), kind_(number()), search_(number()), sender_(number()) {}

  [[nodiscard]] std::uint64_t kind() const { return kind_; }
  [[nodiscard]] std::uint64_t search() const { return search_; }
  [[nodiscard]] std::size_t sender() const { return static_cast<std::size_t>(sender_); }

  std::uint64_t number() { return take(1)[0]; }
  std::span<const std::uint64_t> list() { return take(number()); }
  std::string text() {
    const std::uint64_t size = number();
    return {reinterpret_cast<const char*>(take(size / 8 + 1).data()), static_cast<std::size_t>(size)};
  }

 private:
  std::span<const std::uint64_t> take(std::uint64_t count) {
    if (count > left_.size()) throw InputError("another process has sent a message that is cut short");
    const auto size = static_cast<std::size_t>(count);
    return std::exchange(left_, left_.subspan(size)).first(size);
  }

  std::span<const std::uint64_t> left_;
  std::uint64_t kind_;
  std::uint64_t search_;
  std::uint64_t sender_;
};

}  // namespace

PeerLink::PeerLink(Keys keys, unsigned threads, Budget& budget)
    : peers_(*budget.peers()),
      keys_(std::move(keys)),
      budget_(budget),
      search_(peers_.searches_),
      most_unsent_(std::min(most_unsent_bytes, budget.available() / 16)),
      looks_(peers_.count_),
      own_lines_(threads),
      other_lines_(peers_.count_) {}

bool PeerLink::can_lead(const SearchPeers* peers, const std::string& game) {
  return peers != nullptr && peers->index_ == 0 && peers->count_ > 1 &&
         std::count(peers->games_.begin(), peers->games_.end(), game) > 0;
}

std::optional<PeerLink::Opening> PeerLink::await_opening(SearchPeers& peers) {
  for (;;) {
    std::optional<PeerMessage> message = peers.order_ ? std::exchange(peers.order_, {}) : peers.receive();
    if (!message) {
      pause_for_peers();
      continue;
    }
    if (message->empty()) return std::nullopt;
    PeerMessageReader reader(*message);
    if (reader.kind() == opening_message) {
      peers.searches_ = reader.search();
      return Opening{reader.text(), reader.text(), reader.text()};
    }
    if (reader.search() > peers.searches_) peers.early_.push_back(std::move(*message));
  }
}

std::uint64_t PeerLink::least_told_nodes() const {
  return is_congested_ ? least_nodes_in_congestion : 1 + peers_.count_ * own_lines_.size() / 8;
}

PeerMessage PeerLink::start_message(std::uint64_t kind) const { return {kind, search_, peers_.index_}; }

void PeerLink::put_definitions(std::initializer_list<std::span<const std::uint64_t>> lists,
                               PeerMessage& message) const {
  std::vector<std::uint64_t> definitions;
  for (const std::span<const std::uint64_t> entries : lists) {
    if (keys_.translator == nullptr) break;
    for_each_entry_in(entries, keys_.words, [&](auto key, auto...) { keys_.translator->define(key, definitions); });
  }
  put_list(definitions, message);
}

std::span<const std::uint64_t> PeerLink::translated(std::size_t sender, std::span<const std::uint64_t> entries) {
  if (keys_.translator == nullptr) return entries;
  translated_.clear();
  for (const std::size_t size = keys_.words + 1; entries.size() >= size; entries = entries.subspan(size)) {
    translated_.insert(translated_.end(), entries.data(), entries.data() + size);
    if (!keys_.translator->translate(sender, std::span(translated_).last(size).first(keys_.words)))
      translated_.resize(translated_.size() - size);
  }
  return translated_;
}

void PeerLink::open(SearchPeers& peers, const std::string& game, const std::string& meaning_of_keys) {
  PeerMessage message{opening_message, ++peers.searches_, peers.index_};
  put_text(peers.position_, message);
  put_text(game, message);
  put_text(meaning_of_keys, message);
  peers.send(std::move(message));
}

void PeerLink::send_table(std::vector<std::uint64_t>& entries) {
  for (; peers_.unsent_bytes() > most_unsent_; pause_for_peers()) budget_.check();
  posted_.entries = std::exchange(entries, {});
  send_news(0);
}

void PeerLink::ask(const Question& question) {
  PeerMessage message = start_message(question_message);
  put_definitions({question.parts}, message);
  put_list(question.parts, message);
  message.insert(message.end(), {question.wanted ? 1U : 0U, question.wanted.value_or(0)});
  peers_.send(std::move(message));
}

void PeerLink::rest() { peers_.send(start_message(rest_message)); }

void PeerLink::post(unsigned worker, SearchNews& news) {
  const std::lock_guard lock(posting_);
  posted_.entries.insert(posted_.entries.end(), news.entries.begin(), news.entries.end());
  posted_.guesses.insert(posted_.guesses.end(), news.guesses.begin(), news.guesses.end());
  own_lines_[worker] = news.line;
  news.entries.clear();
  news.guesses.clear();
}

void PeerLink::send_news(std::uint64_t nodes) {
  is_congested_ = peers_.unsent_bytes() > most_unsent_;
  PeerMessage message = start_message(news_message);
  {
    const std::lock_guard lock(posting_);
    if (is_congested_ && posted_.entries.empty()) return;
    std::vector<std::uint64_t> lines;
    for (const std::vector<std::uint64_t>& line : own_lines_) lines.insert(lines.end(), line.begin(), line.end());
    put_definitions({lines, posted_.entries}, message);
    message.reserve(message.size() + 4 + lines.size() + posted_.entries.size() + posted_.guesses.size());
    message.push_back(peers_.index_ == 0 ? 0 : nodes - std::exchange(nodes_sent_, nodes));
    // Hashes mean nothing where keys are translated.
    if (keys_.translator != nullptr) posted_.guesses.clear();
    put_list(lines, message);
    put_list(posted_.entries, message);
    put_list(posted_.guesses, message);
    posted_.entries.clear();
    posted_.guesses.clear();
  }
  const Clock::time_point began = Clock::now();
  peers_.send(std::move(message));
  const Clock::time_point ended = Clock::now();
  // By single steps, so that a send which was interrupted counts for little.
  const bool is_dear = (ended - began) * time_for_each_of_sending > ended - std::exchange(last_sent_, ended);
  looks_ =
      std::clamp<std::uint64_t>(is_dear ? looks_ + 1 : looks_ - 1, (peers_.count_ + 3) / 4, most_looks * peers_.count_);
}

bool PeerLink::receive(Learn learn) {
  if (has_order()) return false;
  std::deque<PeerMessage>& early = peers_.early_;
  const auto is_due = [&](const PeerMessage& news) { return PeerMessageReader(news).search() <= search_; };
  std::optional<PeerMessage> message;
  if (const auto due = std::find_if(early.begin(), early.end(), is_due); due != early.end()) {
    message = std::move(*due);
    early.erase(due);
  } else {
    message = peers_.receive();
  }
  if (!message) return false;
  if (message->empty() || message->front() != news_message) {
    peers_.order_ = std::move(message);
    return false;
  }
  PeerMessageReader reader(*message);
  if (reader.search() != search_) {
    if (reader.search() > search_) early.push_back(std::move(*message));
    return true;
  }
  const std::span<const std::uint64_t> definitions = reader.list();
  if (keys_.translator != nullptr) keys_.translator->learn(reader.sender(), definitions);
  const std::uint64_t nodes = reader.number();
  if (peers_.index_ == 0) nodes_received_ += nodes;
  std::vector<std::uint64_t>& line = other_lines_.at(reader.sender());
  line.clear();
  for_each_entry_in(translated(reader.sender(), reader.list()), keys_.words,
                    [&](auto key, auto...) { line.push_back(keys_.hash(key)); });
  const std::span<const std::uint64_t> entries = translated(reader.sender(), reader.list());
  learn(entries, reader.list());
  return true;
}

std::uint64_t PeerLink::take_nodes() { return std::exchange(nodes_received_, 0); }

void PeerLink::update_lines(FunctionRef<void(std::uint64_t)> leave, FunctionRef<void(std::uint64_t)> enter) {
  std::for_each(entered_.begin(), entered_.end(), leave);
  entered_.clear();
  for (const std::vector<std::uint64_t>& line : other_lines_) entered_.insert(entered_.end(), line.begin(), line.end());
  std::for_each(entered_.begin(), entered_.end(), enter);
}

std::optional<PeerLink::Question> PeerLink::await_question(Learn learn) {
  for (;;) {
    if (receive(learn)) continue;
    if (!peers_.order_) {
      pause_for_peers();
      continue;
    }
    if (peers_.order_->empty() || peers_.order_->front() == opening_message) return std::nullopt;
    const PeerMessage order = std::move(*peers_.order_);
    peers_.order_.reset();
    PeerMessageReader reader(order);
    if (reader.kind() != question_message || reader.search() != search_) continue;
    const std::span<const std::uint64_t> definitions = reader.list();
    if (keys_.translator != nullptr) keys_.translator->learn(reader.sender(), definitions);
    const std::span<const std::uint64_t> given = reader.list();
    const std::span<const std::uint64_t> parts = translated(reader.sender(), given);
    if (parts.size() != given.size()) continue;
    const bool has_wanted = reader.number() != 0;
    return Question{{parts.begin(), parts.end()}, has_wanted ? std::optional(reader.number()) : std::nullopt};
  }
}

}  // namespace nimber::detail
