// nimber-mpi: rank 0 reads the command line, hands a task to each other rank as it frees up, and writes the result.
// For `solve` it leads one search, which all ranks join.

#include <fmt/format.h>
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <thread>
#include <utility>

#include "command.hpp"
#include "rank_peers.hpp"
#include "terminal.hpp"

namespace nimber::app {
namespace {

enum Tag : std::uint8_t {
  start_tag,
  task_tag,
  share_tag,
  search_tag,
  stop_tag,
  row_tag,
  past_limit_tag,
  bad_input_tag
};

struct Message {
  int rank;
  int tag;
  std::string text;
};

void send(const Message& message) {
  if (message.text.size() > INT_MAX) throw LimitError("the files that were read pass the 2G that MPI can send");
  MPI_Send(message.text.data(), static_cast<int>(message.text.size()), MPI_CHAR, message.rank, message.tag,
           MPI_COMM_WORLD);
}

Message receive() {
  MPI_Status status;
  // A blocking receive spins, and would take a core from the ranks that compute.
  for (int arrived = 0; MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status), arrived == 0;) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  int length = 0;
  MPI_Get_count(&status, MPI_CHAR, &length);
  std::string text(static_cast<std::size_t>(length), '\0');
  MPI_Recv(text.data(), length, MPI_CHAR, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return {status.MPI_SOURCE, status.MPI_TAG, text};
}

int ranks_in(MPI_Comm group) {
  int count = 0;
  MPI_Comm_size(group, &count);
  return count;
}

/// Half of what is free, shared among the ranks on this machine. Every rank must call it.
std::uint64_t default_memory() {
  MPI_Comm neighbours = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &neighbours);
  const auto count = static_cast<std::uint64_t>(ranks_in(neighbours));
  MPI_Comm_free(&neighbours);
  return io::free_memory() / 2 / count;
}

/// Whether the level that MPI granted lets a rank run threads beside the one that calls it.
bool allows_threads = false;

/// One thread, unless told. A lone rank takes all, as `nimber` does.
Limits on_this_rank(Limits limits) {
  if (limits.threads > 1 && !allows_threads)
    throw InputError("this MPI allows a rank no threads; leave out --threads, and start more ranks");
  if (limits.threads == 0 && (!allows_threads || ranks_in(MPI_COMM_WORLD) > 1)) limits.threads = 1;
  return limits;
}

/// A message is a line of numbers, and then any text.
std::string_view after_numbers(const std::string& text) { return std::string_view(text).substr(text.find('\n') + 1); }

/// The text is the share's index, the count of shares, and the file.
std::string report_on_share(const std::string& text, const Limits& limits) {
  std::size_t index = 0;
  std::size_t count = 0;
  std::istringstream(text) >> index >> count;
  return verify_share(std::string(after_numbers(text)), index, count, limits);
}

/// The text says whether rank 0 saves its work on a signal. If so, a rank that died of it would get the job killed.
void help_search(const std::string& text, Limits limits, RankPeers& peers) {
  if (text == "1") limits.stop = catch_interrupts();
  peers.help(limits);
  peers.finish();
}

void serve(std::uint64_t default_bytes, RankPeers& peers) {
  Limits limits{.on_warning = [](const std::string& warning) { print_error("warning: " + warning); }};
  std::string start;
  std::optional<BatchWorker> worker;
  for (Message order = receive(); order.tag != stop_tag; order = receive()) {
    if (order.tag == start_tag) {
      start = std::move(order.text);
      std::istringstream(start.substr(0, start.find('\n'))) >> limits.threads >> limits.memory >> limits.seconds;
      if (limits.memory == 0) limits.memory = default_bytes;
      continue;
    }
    if (order.tag == search_tag) {
      help_search(order.text, limits, peers);
      continue;
    }
    try {
      if (!worker) worker.emplace(limits, after_numbers(std::exchange(start, {})));
      send({0, row_tag, order.tag == share_tag ? report_on_share(order.text, limits) : worker->answer(order.text)});
    } catch (const LimitError& error) {
      send({0, past_limit_tag,
            fmt::format("{} {}\n{}", static_cast<int>(error.limit()), error.bytes_needed(), error.what())});
    } catch (const InputError& error) {
      send({0, bad_input_tag, fmt::format("{}\n{}", static_cast<int>(error.input()), error.what())});
    } catch (const std::bad_alloc&) {
      send({0, past_limit_tag,
            fmt::format("{}\na rank's machine has no more memory to give; set --memory to what is free",
                        static_cast<int>(Limit::fixed))});
    }
  }
}

/// As the worker caught it, so that it gets the same advice and exit code as on threads.
[[noreturn]] void throw_failure(const Message& failure) {
  int about = 0;
  double bytes_needed = 0;
  std::istringstream(failure.text.substr(0, failure.text.find('\n'))) >> about >> bytes_needed;
  const std::string message(after_numbers(failure.text));
  if (failure.tag == bad_input_tag) throw InputError(static_cast<Input>(about), message);
  throw LimitError(static_cast<Limit>(about), message, bytes_needed);
}

/// Ranks that have a task, and would not hear an order to stop before it ends.
int busy_ranks = 0;

Message start_message(const Limits& limits, const std::string& inputs) {
  return {0, start_tag, fmt::format("{} {} {}\n{}", limits.threads, limits.memory, limits.seconds, inputs)};
}

void hand_out_tasks(Tag tag, const std::vector<std::string>& tasks, const std::string& inputs, const Limits& limits,
                    const std::function<void(std::size_t task, const std::string& answer)>& record) {
  const int ranks = ranks_in(MPI_COMM_WORLD);
  std::vector<std::size_t> task_of_rank(static_cast<std::size_t>(ranks));
  std::size_t handed_out = 0;
  std::optional<Message> failure;
  const auto hand_out = [&](int rank) {
    if (handed_out == tasks.size() || failure) return;
    task_of_rank[static_cast<std::size_t>(rank)] = handed_out;
    send({rank, tag, tasks[handed_out++]});
    ++busy_ranks;
  };
  Message start = start_message(limits, inputs);
  for (int rank = 1; rank < ranks; ++rank) {
    start.rank = rank;
    send(start);
    hand_out(rank);
  }
  const auto began = std::chrono::steady_clock::now();
  for (std::size_t done = 1; busy_ranks > 0; ++done) {
    const Message answer = receive();
    --busy_ranks;
    if (answer.tag == row_tag) record(task_of_rank[static_cast<std::size_t>(answer.rank)], answer.text);
    // The other ranks finish their tasks, so that their rows are not lost.
    if (answer.tag != row_tag && !failure) failure = answer;
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    if (limits.on_progress)
      limits.on_progress({"tasks", done, tasks.size(), seconds, static_cast<double>(done) / seconds});
    hand_out(answer.rank);
  }
  if (failure) throw_failure(*failure);
}

void run_on_ranks(Batch& batch, const Limits& given) {
  const Limits limits = on_this_rank(given);
  if (ranks_in(MPI_COMM_WORLD) == 1) {
    batch.run(limits);
    return;
  }
  if (!batch.file_warning().empty()) limits.on_warning(batch.file_warning());
  hand_out_tasks(task_tag, batch.tasks(), batch.inputs(), limits,
                 [&](std::size_t task, const std::string& answer) { batch.record(task, answer); });
}

Verification verify_on_ranks(const std::string& path, const Limits& given) {
  const Limits limits = on_this_rank(given);
  const auto count = static_cast<std::size_t>(ranks_in(MPI_COMM_WORLD) - 1);
  if (count == 0) return verify(path, limits);
  std::vector<std::string> shares;
  for (std::size_t index = 0; index < count; ++index) shares.push_back(fmt::format("{} {}\n{}", index, count, path));
  std::vector<std::string> reports(count);
  hand_out_tasks(share_tag, shares, "", limits,
                 [&](std::size_t task, const std::string& report) { reports[task] = report; });
  return verify_from_shares(path, reports, limits);
}

ExitCode solve_on_ranks(Arguments arguments, std::uint64_t default_bytes, RankPeers& peers) {
  if (!arguments.file.empty() || !arguments.layout.empty())
    throw InputError("the ranks share the search of one position; for many, use 'nimber-mpi sweep' or 'nimber solve'");
  const Limits limits = on_this_rank(arguments.limits());
  const int ranks = ranks_in(MPI_COMM_WORLD);
  Message start = start_message(limits, "");
  for (start.rank = 1; start.rank < ranks; ++start.rank) {
    send(start);
    send({start.rank, search_tag, limits.stop != nullptr ? "1" : "0"});
  }
  arguments.threads = limits.threads;
  arguments.memory = arguments.memory.value_or(default_bytes);
  arguments.peers = &peers;
  ExitCode code = answered;
  try {
    code = solve_command().run(arguments);
    flush_output();
  } catch (...) {
    peers.finish();
    throw;
  }
  peers.finish();
  if (ranks > 1 && !peers.was_helped())
    print_error("note: rank 0 answered alone, as there was no long search to share");
  return code;
}

Command solve_on_ranks_command(std::uint64_t default_bytes, RankPeers& peers) {
  Command command = solve_command();
  command.summary = "Tell who wins a position, by one search on all ranks";
  command.examples = {"mpirun nimber-mpi solve cram 5x9 --checkpoint 5x9.checkpoint"};
  command.run = [default_bytes, &peers](const Arguments& arguments) {
    return solve_on_ranks(arguments, default_bytes, peers);
  };
  return command;
}

}  // namespace
}  // namespace nimber::app

int main(int argc, char** argv) try {
  using namespace nimber::app;
  // mpirun gives a rank a terminal, even if its own output goes to a file.
  setenv("NO_COLOR", "1", 0);
  int support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &support);
  allows_threads = support >= MPI_THREAD_FUNNELED;
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const std::uint64_t memory = default_memory();
  MPI_Comm searchers = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_WORLD, &searchers);
  RankPeers peers(searchers, rank, ranks_in(searchers));
  int code = 0;
  if (rank == 0) {
    code = run_program("nimber-mpi",
                       {survey_command(run_on_ranks), sweep_command(run_on_ranks), verify_command(verify_on_ranks),
                        solve_on_ranks_command(memory, peers)},
                       argc, argv);
    if (busy_ranks > 0) MPI_Abort(MPI_COMM_WORLD, code);
    for (int other = 1; other < ranks_in(MPI_COMM_WORLD); ++other) send({other, stop_tag, ""});
  } else {
    serve(memory, peers);
  }
  MPI_Finalize();
  return code;
} catch (const std::exception& error) {
  // The other ranks would wait for this one for ever.
  (void)std::fprintf(stderr, "nimber-mpi: %s\n", error.what());
  return MPI_Abort(MPI_COMM_WORLD, 3);
}
