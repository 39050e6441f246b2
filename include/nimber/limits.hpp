#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>

namespace nimber {

class SearchPeers;

/// How far long work has come.
struct Progress {
  std::string unit{};       ///< What is counted, such as "heaps" or "positions".
  std::uint64_t done = 0;   ///< Includes work that was resumed from a checkpoint.
  std::uint64_t total = 0;  ///< 0 when the end is not known.
  double seconds = 0;       ///< Since the call began.
  double rate = 0;          ///< Units a second, lately.
  std::string detail{};     ///< For people, such as the largest value so far.
};

/// What a call may use. Passing a limit throws `LimitError`.
struct Limits {
  unsigned threads = 0;      ///< 0 is all that the machine has.
  std::uint64_t memory = 0;  ///< Bytes; 0 is half of what is free.
  double seconds = 0;        ///< 0 is no limit.
  /// Called a few times a second, on the calling thread.
  std::function<void(const Progress&)> on_progress{};
  /// Set it from any thread or a signal handler, and the call throws `Interrupted`.
  const std::atomic<bool>* stop = nullptr;
  /// Told of trouble that does not stop the work, such as a checkpoint that cannot be locked. On the calling thread.
  std::function<void(const std::string&)> on_warning{};
  /// Other processes that run the same search, and share what they prove.
  SearchPeers* peers = nullptr;
};

}  // namespace nimber
