#include "core/kept_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "core/archive.hpp"
#include "core/budget.hpp"
#include "core/text.hpp"

namespace nimber::detail {

class KeptFiles::Serving final : public FileStandIn {
 public:
  Serving(KeptFiles& kept, const Limits& limits) : kept_(kept), limits_(limits) {}

  [[nodiscard]] bool has(const std::string& path) const override { return path != "-" && kept_.files_.contains(path); }

  [[nodiscard]] ByteSource open(const std::string& path) override {
    fingerprint = mix_bits(fingerprint + stamp(path)) | 1;
    const std::shared_ptr<const File> file = kept_.files_.at(path);
    last_path = path;
    return [file, read = bytes_of(file->contents)](std::span<char> buffer) { return read(buffer); };
  }

  [[nodiscard]] std::uint64_t stamp(const std::string& path) override {
    if (!kept_.files_.contains(path)) kept_.keep(path, read_whole(path));
    return kept_.files_.at(path)->fingerprint;
  }

  std::uint64_t fingerprint = 0;
  std::string last_path;

 private:
  [[nodiscard]] std::string read_whole(const std::string& path) const {
    const ByteSource read = open_stream(path);
    const Budget budget(limits_);
    const std::string what = "keeping " + in_quotes(path);
    std::string contents;
    std::vector<char> buffer(std::size_t{1} << 16);
    for (std::size_t count = 0; (count = read(buffer)) > 0; contents.append(buffer.data(), count)) {
      budget.check();
      // Twice, because a growing string is copied.
      budget.require(kept_.bytes_ + 2 * Wide{contents.size() + count}, what);
    }
    contents.shrink_to_fit();
    return contents;
  }

  KeptFiles& kept_;
  const Limits& limits_;
};

KeptFiles::KeptFiles(std::string_view packed) {
  const auto take = [&] {
    const std::size_t start = std::min(packed.find('\n'), packed.size() - 1) + 1;
    const auto size = static_cast<std::size_t>(parse_size(trim(packed.substr(0, start)), "a batch's inputs"));
    if (size > packed.size() - start) throw InputError("a batch's inputs are cut short");
    return std::string(std::exchange(packed, packed.substr(start + size)).substr(start, size));
  };
  while (!packed.empty()) {
    const std::string path = take();
    keep(path, take());
  }
}

std::string KeptFiles::packed() const {
  std::string text;
  for (const auto& [path, file] : files_)
    text += fmt::format("{}\n{}{}\n{}", path.size(), path, file->contents.size(), file->contents);
  return text;
}

void KeptFiles::keep(const std::string& path, std::string contents) {
  bytes_ += contents.size();
  const std::uint64_t fingerprint = checksum_of(contents);
  files_[path] = std::make_shared<const File>(File{std::move(contents), fingerprint});
}

std::uint64_t KeptFiles::serve(const Limits& limits, FunctionRef<void()> work) {
  Serving serving(*this, limits);  // NOLINT(misc-const-correctness): the work changes it
  work();
  return serving.fingerprint;
}

void KeptFiles::serve_again(std::string_view fingerprint, const Limits& limits, FunctionRef<void()> work) {
  Serving serving(*this, limits);  // NOLINT(misc-const-correctness): the work changes it
  work();
  if (std::to_string(serving.fingerprint) == fingerprint) return;
  throw InputError(
      fmt::format("a worker read {} than the batch did; give it the batch's inputs",
                  serving.last_path.empty() ? "fewer files" : "another copy of " + in_quotes(serving.last_path)));
}

}  // namespace nimber::detail
