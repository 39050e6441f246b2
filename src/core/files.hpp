#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "core/function_ref.hpp"
#include "core/text_input.hpp"

// The library's only contact with the file system.

namespace nimber::detail {

using ByteSink = FunctionRef<void(std::string_view)>;

/// Throws `InputError` with the path and the system's reason. `-` is standard input.
[[nodiscard]] ByteSource open_stream(const std::string& path);
/// The same for a file that games or positions are read from. It asks the `FileStandIn`, if there is one.
[[nodiscard]] ByteSource open_file(const std::string& path);
/// The same number for as long as `open_file` would give the same bytes. Nothing if that cannot be told without reading
/// them, as of a pipe.
[[nodiscard]] std::optional<std::uint64_t> stamp_of_input(const std::string& path);
/// The calls of `open_file` on this thread.
[[nodiscard]] std::uint64_t inputs_opened();
[[nodiscard]] bool file_exists(const std::string& path);
/// Whether `open_file` has opened this file, by any name, and it has not changed since.
[[nodiscard]] bool was_read_as_input(const std::string& path);
/// From the root and with links followed, also if the file is yet to be made.
[[nodiscard]] std::string resolved_path(std::string path);
/// The text of a file that we may have saved; empty if there is none.
[[nodiscard]] std::string saved_text(const std::string& path);

/// While one lives, it opens the inputs of its thread. So no reader of a game or a position needs to know of it.
class FileStandIn {
 public:
  FileStandIn();
  FileStandIn(const FileStandIn&) = delete;
  FileStandIn& operator=(const FileStandIn&) = delete;
  virtual ~FileStandIn();

  [[nodiscard]] virtual bool has(const std::string& path) const = 0;
  [[nodiscard]] virtual ByteSource open(const std::string& path) = 0;
  [[nodiscard]] virtual std::uint64_t stamp(const std::string& path) = 0;

 private:
  FileStandIn* outer_;
};

struct RandomAccessFile {
  std::uint64_t size = 0;
  /// Fills the whole buffer, or throws `InputError`.
  std::function<void(std::uint64_t offset, std::span<char>)> read;
};
[[nodiscard]] RandomAccessFile open_random_access(const std::string& path);

/// A file that one run owns and replaces whole. A crash or a full disk leaves its last complete contents.
class SavedFile {
 public:
  /// Throws `InputError` if another run owns the file, or its folder cannot be written.
  explicit SavedFile(std::string path);
  SavedFile(const SavedFile&) = delete;
  SavedFile& operator=(const SavedFile&) = delete;
  ~SavedFile();

  [[nodiscard]] const std::string& path() const { return path_; }
  /// The `resolved_path`, so that every name of the file shares one lock.
  [[nodiscard]] const std::string& target() const { return target_; }
  /// What the user should be told if the file system has no locks; else empty.
  [[nodiscard]] const std::string& warning() const { return warning_; }
  /// Keeps the file's permissions. Throws `LimitError` if the disk refuses.
  void replace(FunctionRef<void(ByteSink)> write);
  /// Adds to the end. If the disk refuses, takes back the part that was written and throws `LimitError`. It syncs,
  /// unless more is to come and syncing would take over a tenth of the time.
  void append(std::string_view bytes, bool is_last = true);

 private:
  std::string path_;
  std::string target_;
  std::string warning_;
  int lock_ = -1;
  std::chrono::steady_clock::time_point next_sync_;
};

}  // namespace nimber::detail
