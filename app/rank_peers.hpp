#pragma once

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <climits>
#include <deque>
#include <list>
#include <thread>
#include <utility>
#include <vector>

#include "nimber/errors.hpp"
#include "nimber/peers.hpp"

namespace nimber::app {

/// Carries the messages of one search between ranks. Nothing in it spins, as that would take a core from the search.
class RankPeers final : public SearchPeers {
 public:
  /// No other messages may travel in `group`.
  RankPeers(MPI_Comm group, int rank, int ranks)
      : SearchPeers(static_cast<unsigned>(rank), static_cast<unsigned>(ranks)), group_(group) {
    for (int step = 1; step < ranks; ++step) receivers_.push_back({(rank + step) % ranks});
  }

  void send(Message message) override {
    if (message.size() > INT_MAX) throw LimitError("the files that were read are more than MPI can send");
    unsent_bytes_ += bytes_of(message);
    unsent_.push_back(std::move(message));
    go_on_sending();
  }

  [[nodiscard]] std::optional<Message> receive() override {
    do {
      if (std::optional<Message> message = take_complete()) return message;
    } while (start_receiving());
    go_on_sending();
    return std::nullopt;
  }

  [[nodiscard]] std::uint64_t unsent_bytes() override {
    go_on_sending();
    return unsent_bytes_;
  }

  /// Every rank's last message is an empty one. MPI can end once all have come, as nothing is then on its way.
  void finish() {
    send({});
    while (unsent_bytes() > 0 || farewells_ < receivers_.size()) {
      if (!receive()) std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }

 private:
  /// MPI tries each message that it holds again at every call. So those for a rank that reads nothing wait here.
  static constexpr std::size_t most_under_way = 16;

  struct Receiver {
    int rank;
    std::uint64_t delivered = 0;          ///< The count of messages.
    std::deque<MPI_Request> under_way{};  ///< The next ones.
  };

  /// A long message comes only as its sender goes on, and that may be busy for a while.
  struct Incoming {
    int sender;
    Message message;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  bool start_receiving() {
    MPI_Status status;
    int has_begun = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, group_, &has_begun, &status);
    if (has_begun == 0) return false;
    int length = 0;
    MPI_Get_count(&status, MPI_UINT64_T, &length);
    Incoming& added = incoming_.emplace_back(Incoming{status.MPI_SOURCE, Message(static_cast<std::size_t>(length))});
    MPI_Irecv(added.message.data(), length, MPI_UINT64_T, added.sender, 0, group_, &added.request);
    return true;
  }

  std::optional<Message> take_complete() {
    for (auto next = incoming_.begin(); next != incoming_.end(); ++next) {
      const auto has_its_sender = [&](const Incoming& earlier) { return earlier.sender == next->sender; };
      int is_complete = 0;
      if (std::none_of(incoming_.begin(), next, has_its_sender))
        MPI_Test(&next->request, &is_complete, MPI_STATUS_IGNORE);
      if (is_complete == 0) continue;
      Message message = std::move(next->message);
      incoming_.erase(next);
      farewells_ += message.empty() ? 1 : 0;
      return message;
    }
    return std::nullopt;
  }

  [[nodiscard]] static std::uint64_t bytes_of(const Message& message) {
    constexpr std::uint64_t bytes_of_list = 48;
    return bytes_of_list + sizeof(std::uint64_t) * message.capacity();
  }

  void go_on_sending_to(Receiver& to) {
    for (;; to.under_way.pop_front(), ++to.delivered) {
      auto next = static_cast<std::size_t>(to.delivered - dropped_) + to.under_way.size();
      for (; next < unsent_.size() && to.under_way.size() < most_under_way; ++next) {
        MPI_Isend(unsent_[next].data(), static_cast<int>(unsent_[next].size()), MPI_UINT64_T, to.rank, 0, group_,
                  &to.under_way.emplace_back());
      }
      int is_sent = 0;
      if (!to.under_way.empty()) MPI_Test(&to.under_way.front(), &is_sent, MPI_STATUS_IGNORE);
      if (is_sent == 0) return;
    }
  }

  void go_on_sending() {
    if (unsent_.empty()) return;
    std::uint64_t delivered = dropped_ + unsent_.size();
    for (Receiver& receiver : receivers_) {
      go_on_sending_to(receiver);
      delivered = std::min(delivered, receiver.delivered);
    }
    for (; dropped_ < delivered; ++dropped_, unsent_.pop_front()) unsent_bytes_ -= bytes_of(unsent_.front());
  }

  MPI_Comm group_;
  std::vector<Receiver> receivers_;
  std::deque<Message> unsent_;
  std::uint64_t dropped_ = 0;  ///< The messages before those.
  std::uint64_t unsent_bytes_ = 0;
  std::list<Incoming> incoming_;
  std::size_t farewells_ = 0;
};

}  // namespace nimber::app
