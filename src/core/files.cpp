#include "core/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <system_error>
#include <tuple>
#include <utility>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "nimber/errors.hpp"

namespace nimber::detail {
namespace {

constexpr mode_t anyone_within_umask = 0666;
/// Other programs use `.lock`.
constexpr const char* lock_suffix = ".nimber-lock";

thread_local FileStandIn* stand_in = nullptr;
thread_local std::uint64_t inputs_of_thread = 0;

/// The files that games and positions came from. The time tells a file from a later one that has its inode.
struct ReadInputs {
  using Identity = std::tuple<dev_t, ino_t, std::int64_t, std::int64_t>;

  static std::optional<Identity> identity_of(const std::string& path) {
    struct stat status{};
    if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) != 0) return std::nullopt;
#ifdef __APPLE__
    const timespec changed = status.st_mtimespec;
#else
    const timespec changed = status.st_mtim;
#endif
    return Identity{status.st_dev, status.st_ino, changed.tv_sec, changed.tv_nsec};
  }

  static ReadInputs& of_process() {
    static ReadInputs inputs;
    return inputs;
  }

  std::mutex mutex;
  std::set<Identity> files;
};

class Descriptor {
 public:
  Descriptor(const std::string& path, int flags, mode_t mode = anyone_within_umask)
      : number_(open(path.c_str(), flags | O_CLOEXEC, mode)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  [[nodiscard]] int number() const { return number_; }
  /// NFS and quotas tell of a failed write only here.
  [[nodiscard]] bool closes() { return close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

std::string failure(std::string_view action, const std::string& path) {
  const std::string reason = std::generic_category().message(errno);
  return fmt::format("cannot {} '{}': {}", action, printable(path), reason);
}

[[noreturn]] void disk_refused(const std::string& path) {
  throw LimitError(Limit::disk, failure("write", path) + "; what was saved before is intact");
}

std::size_t read_some(int descriptor, std::span<char> buffer, const std::string& path) {
  for (;;) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) throw InputError(failure("read", path));
  }
}

void write_all(const Descriptor& file, std::string_view bytes, const std::string& path) {
  while (!bytes.empty()) {
    const ssize_t count = write(file.number(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) disk_refused(path);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

/// With its slash; empty for a bare name.
std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

std::optional<mode_t> permissions_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO);
}

bool still_named(int descriptor, const std::string& path) {
  struct stat held{};
  struct stat named{};
  return fstat(descriptor, &held) == 0 && stat(path.c_str(), &named) == 0 && held.st_ino == named.st_ino;
}

}  // namespace

#ifdef __EMSCRIPTEN__

ByteSource open_stream(const std::string& path) {
  throw InputError(fmt::format("cannot open '{}': a web page has no files; use the command line", printable(path)));
}

bool file_exists(const std::string& /*path*/) { return false; }

#else

ByteSource open_stream(const std::string& path) {
  if (path == "-") return [](std::span<char> buffer) { return read_some(STDIN_FILENO, buffer, "standard input"); };
  const auto file = std::make_shared<Descriptor>(path, O_RDONLY);
  if (file->number() < 0) throw InputError(failure("open", path));
  return [file, path](std::span<char> buffer) { return read_some(file->number(), buffer, path); };
}

bool file_exists(const std::string& path) {
  return (stand_in != nullptr && stand_in->has(path)) || access(path.c_str(), F_OK) == 0;
}

#endif

FileStandIn::FileStandIn() : outer_(std::exchange(stand_in, this)) {}
FileStandIn::~FileStandIn() { stand_in = outer_; }

std::uint64_t inputs_opened() { return inputs_of_thread; }

ByteSource open_file(const std::string& path) {
  ++inputs_of_thread;
  if (const auto identity = ReadInputs::identity_of(path)) {
    ReadInputs& inputs = ReadInputs::of_process();
    const std::lock_guard lock(inputs.mutex);
    inputs.files.insert(*identity);
  }
  return stand_in != nullptr ? stand_in->open(path) : open_stream(path);
}

std::optional<std::uint64_t> stamp_of_input(const std::string& path) {
  if (stand_in != nullptr) return stand_in->stamp(path);
  struct stat status{};
  if (path == "-" || stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  // Unlike the time of the last write, no program can set this one back.
#ifdef __APPLE__
  const timespec changed = status.st_ctimespec;
#else
  const timespec changed = status.st_ctim;
#endif
  // A file's clock moves in steps, so a change within the present one would not show.
  const auto step = std::chrono::milliseconds(changed.tv_nsec == 0 ? 2000 : 20);
  const auto time = std::chrono::seconds(changed.tv_sec) + std::chrono::nanoseconds(changed.tv_nsec);
  if (std::chrono::system_clock::now().time_since_epoch() < time + step) return std::nullopt;
  std::uint64_t stamp = mix_bits(static_cast<std::uint64_t>(time.count()));
  for (const auto number : {static_cast<std::uint64_t>(status.st_ino), static_cast<std::uint64_t>(status.st_size)})
    stamp = mix_bits(stamp + number);
  return stamp;
}

bool was_read_as_input(const std::string& path) {
  const auto identity = ReadInputs::identity_of(path);
  ReadInputs& inputs = ReadInputs::of_process();
  const std::lock_guard lock(inputs.mutex);
  return identity && inputs.files.contains(*identity);
}

std::string resolved_path(std::string path) {
  constexpr int most_links = 40;
  std::array<char, PATH_MAX> buffer{};
  for (int links = 0; links < most_links; ++links) {
    const ssize_t size = readlink(path.c_str(), buffer.data(), buffer.size());
    if (size <= 0) break;
    path = (buffer[0] == '/' ? "" : folder_of(path)) + std::string(buffer.data(), static_cast<std::size_t>(size));
  }
  const std::string folder = folder_of(path);
  if (realpath((folder + ".").c_str(), buffer.data()) == nullptr) return path;
  return fmt::format("{}/{}", buffer.data(), path.substr(folder.size()));
}

std::string saved_text(const std::string& path) {
  constexpr std::size_t longest = std::size_t{1} << 30;
  return file_exists(path) && open_random_access(path).size > 0 ? read_text(open_stream(path), longest, in_quotes(path))
                                                                : "";
}

RandomAccessFile open_random_access(const std::string& path) {
  const auto file = std::make_shared<Descriptor>(path, O_RDONLY | O_NONBLOCK);
  struct stat status{};
  if (file->number() < 0 || fstat(file->number(), &status) != 0) throw InputError(failure("open", path));
  if (!S_ISREG(status.st_mode)) throw InputError(fmt::format("'{}' is not a regular file", printable(path)));
  const auto read_at = [file, path](std::uint64_t offset, std::span<char> buffer) {
    lseek(file->number(), static_cast<off_t>(offset), SEEK_SET);
    while (!buffer.empty()) {
      const std::size_t count = read_some(file->number(), buffer, path);
      if (count == 0) throw InputError(fmt::format("'{}' was cut short while it was read", printable(path)));
      buffer = buffer.subspan(count);
    }
  };
  return {static_cast<std::uint64_t>(status.st_size), read_at};
}

SavedFile::SavedFile(std::string path) : path_(std::move(path)), target_(resolved_path(path_)) {
  if (struct stat status{};
      path_ == "-" || ((stat(path_.c_str(), &status) == 0 || errno == ELOOP) && !S_ISREG(status.st_mode))) {
    throw InputError(fmt::format("cannot save to '{}': it is not a regular file", printable(path_)));
  }
  const std::string lock_path = target_ + lock_suffix;
  // The last owner removes the lock file, so a lock counts only if its file still has that name.
  while (lock_ < 0 || !still_named(lock_, lock_path)) {
    if (lock_ >= 0) close(lock_);
    lock_ = open(lock_path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, anyone_within_umask);
    if (lock_ < 0 && (errno == ENOSPC || errno == EDQUOT)) disk_refused(path_);
    if (lock_ < 0) throw InputError(failure("write", path_));
    if (flock(lock_, LOCK_EX | LOCK_NB) == 0) continue;
    if (errno == EWOULDBLOCK) {
      close(lock_);
      throw InputError(fmt::format("'{}' is in use by another run", printable(path_)));
    }
    // Clusters' file systems often have no locks, and each gives another error for it.
    warning_ = failure("lock", path_) + "; it is saved without a lock, so let no other run use it meanwhile";
    return;
  }
}

SavedFile::~SavedFile() {
  // Ours is empty. Anything else of that name has served as a lock, and stays.
  if (struct stat status{}; fstat(lock_, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0)
    unlink((target_ + lock_suffix).c_str());
  close(lock_);
}

void SavedFile::replace(FunctionRef<void(ByteSink)> write) {
  // A killed run leaves its lock with its draft. So the lock's inode gives the next run the same name, which is one
  // that nobody else would choose.
  struct stat lock{};
  if (fstat(lock_, &lock) != 0) disk_refused(path_);
  const std::string draft = fmt::format("{}.nimber-{:x}", target_, lock.st_ino);
  const std::optional<mode_t> kept = permissions_of(target_);
  // A killed run's draft may be read-only, or more open than the file is now.
  unlink(draft.c_str());
  try {
    Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL, kept.value_or(anyone_within_umask));
    if (file.number() < 0) disk_refused(path_);
    // Gives back what the umask took. It fails on file systems without modes, which is no reason to lose the work.
    if (kept) fchmod(file.number(), *kept);
    write([&](std::string_view bytes) { write_all(file, bytes, path_); });
    if (fsync(file.number()) != 0 || !file.closes() || rename(draft.c_str(), target_.c_str()) != 0) disk_refused(path_);
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
  const Descriptor folder(folder_of(target_) + ".", O_RDONLY);
  if (folder.number() >= 0) fsync(folder.number());
}

void SavedFile::append(std::string_view bytes, bool is_last) {
  Descriptor file(target_, O_WRONLY | O_CREAT | O_APPEND);
  const off_t size = file.number() < 0 ? -1 : lseek(file.number(), 0, SEEK_END);
  if (size < 0) disk_refused(path_);
  try {
    write_all(file, bytes, path_);
    if (const auto began = std::chrono::steady_clock::now(); is_last || began >= next_sync_) {
      if (fsync(file.number()) != 0) disk_refused(path_);
      next_sync_ = began + 10 * (std::chrono::steady_clock::now() - began);
    }
    if (!file.closes()) disk_refused(path_);
  } catch (const LimitError&) {
    if (truncate(target_.c_str(), size) != 0) disk_refused(path_);
    throw;
  }
}

}  // namespace nimber::detail
