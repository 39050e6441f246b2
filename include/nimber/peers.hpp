#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "nimber/game.hpp"
#include "nimber/limits.hpp"

namespace nimber {

namespace detail {
class PeerLink;
}

/// The processes of one search, as one of them sees the others. A class derived from it carries their messages, as
/// `nimber-mpi` does on MPI. All run the same release, and trust each other. It is used on the calling thread alone.
///
/// Process 0 leads: it calls `read_position`, and solves that with this object in `Limits::peers`. The others `help`.
/// When the lead has done, it sends an empty message.
class SearchPeers {
 public:
  using Message = std::vector<std::uint64_t>;

  SearchPeers(unsigned index, unsigned count) : index_(index), count_(count) {}
  SearchPeers(const SearchPeers&) = delete;
  SearchPeers& operator=(const SearchPeers&) = delete;
  virtual ~SearchPeers() = default;

  /// To every other process, without waiting. Those of one sender must arrive in their order.
  virtual void send(Message message) = 0;
  /// The next one from any other process. It does not wait.
  [[nodiscard]] virtual std::optional<Message> receive() = 0;
  /// Of the messages that have not reached everyone yet.
  [[nodiscard]] virtual std::uint64_t unsent_bytes() = 0;

  /// As the constructor of `Position`. It keeps the files that it reads, so that the others need no copies.
  [[nodiscard]] Position read_position(const std::vector<std::string>& words, const GameOptions& options);
  /// Joins the lead's searches until an empty message comes. If it fails in one, it warns and leaves that to the
  /// others.
  void help(Limits limits);
  /// Whether the lead has called on the others. It does not for a short search, or one that cannot be shared.
  [[nodiscard]] bool was_helped() const { return searches_ > 0; }

 private:
  friend detail::PeerLink;

  unsigned index_;
  unsigned count_;
  std::string position_;            ///< As the others need it.
  std::vector<std::string> games_;  ///< The names of the searches that it may need.
  std::uint64_t searches_ = 0;      ///< The number of the latest one, which is the only one that goes on.
  std::optional<Message> order_;    ///< One of the lead's that a helper has received, and has yet to obey.
  std::deque<Message> early_;       ///< News of a search that came before its opening.
};

}  // namespace nimber
