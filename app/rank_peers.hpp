#pragma once

#include <mpi.h>

#include <chrono>
#include <climits>
#include <deque>
#include <thread>
#include <vector>

#include "nimber/errors.hpp"
#include "nimber/peers.hpp"

namespace nimber::app {

/// Carries the messages of one search between ranks. Nothing in it spins, as that would take a core from the search.
class RankPeers final : public SearchPeers {
 public:
  /// No other messages may travel in `group`.
  RankPeers(MPI_Comm group, int rank, int ranks)
      : SearchPeers(static_cast<unsigned>(rank), static_cast<unsigned>(ranks)), group_(group), rank_(rank), ranks_(ranks) {}

  void send(Message message) override {
    if (message.size() > INT_MAX) throw LimitError("the files that were read are more than MPI can send");
    Sending& sending = unsent_.emplace_back(Sending{std::move(message), {}});
    unsent_bytes_ += bytes_of(sending);
    sending.requests.resize(static_cast<std::size_t>(ranks_ - 1));
    for (int other = 0; other < ranks_ - 1; ++other) {
      MPI_Isend(sending.message.data(), static_cast<int>(sending.message.size()), MPI_UINT64_T,
                (rank_ + 1 + other) % ranks_, 0, group_, &sending.requests[static_cast<std::size_t>(other)]);
    }
  }

  [[nodiscard]] std::optional<Message> receive() override {
    MPI_Status status;
    int arrived = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, group_, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    int length = 0;
    MPI_Get_count(&status, MPI_UINT64_T, &length);
    Message message(static_cast<std::size_t>(length));
    MPI_Recv(message.data(), length, MPI_UINT64_T, status.MPI_SOURCE, 0, group_, MPI_STATUS_IGNORE);
    farewells_ += message.empty() ? 1 : 0;
    return message;
  }

  [[nodiscard]] std::uint64_t unsent_bytes() override {
    for (; !unsent_.empty(); unsent_.pop_front()) {
      std::vector<MPI_Request>& requests = unsent_.front().requests;
      int is_sent = 0;
      MPI_Testall(static_cast<int>(requests.size()), requests.data(), &is_sent, MPI_STATUSES_IGNORE);
      if (is_sent == 0) break;
      unsent_bytes_ -= bytes_of(unsent_.front());
    }
    return unsent_bytes_;
  }

  /// Every rank's last message is an empty one. MPI can end once all have come, as nothing is then on its way.
  void finish() {
    send({});
    while (unsent_bytes() > 0 || farewells_ < ranks_ - 1) {
      if (!receive()) std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }

 private:
  struct Sending {
    Message message;
    std::vector<MPI_Request> requests;
  };

  /// MPI itself takes some room for each rank that it goes to.
  [[nodiscard]] std::uint64_t bytes_of(const Sending& sending) const {
    return sizeof(std::uint64_t) * sending.message.size() + std::uint64_t{512} * static_cast<unsigned>(ranks_);
  }

  MPI_Comm group_;
  int rank_;
  int ranks_;
  std::deque<Sending> unsent_;
  std::uint64_t unsent_bytes_ = 0;
  int farewells_ = 0;
};

}  // namespace nimber::app
